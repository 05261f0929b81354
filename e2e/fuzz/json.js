// Looks for bytes on which our parser and `JSON.parse` differ: node e2e/fuzz/json.js [RUNS] [SEED]
const { join } = require('node:path');
const { fuzz } = require('./fuzzer');

// Most inputs are refused, and a stack costs more than a parse.
Error.stackTraceLimit = 0;

const [runs = '200000', seed = '1'] = process.argv.slice(2);
const corpus = fuzz(join(__dirname, '../../packages/runtime/src/codec/json/oracle.fixture.ts'), {
  seed,
  runs: Number(runs),
  inputs: [
    '\x05{"metadata":{"continue":"x"},"items":[{"a":[1,-2.5e3]},{"a":[1,-2.5e3]},"\\u00e9\\n",null]}',
    '\x01{"a":{"__proto__":[true,false],"b":{}}}\x1e{"a":{"__proto__":[true,false],"b":"\xc3\xa9"}}',
    '\x10{"a":{"name":"a name of some length","list":["abcdefgh","abcdefgh",2147483648]},"items":[1],"items":["ab"]}',
    `\x40${'['.repeat(40)}1${']'.repeat(40)}`,
  ],
  words: [
    ...'{}[]",:\\ \n\x1e019-+.e',
    '"items":',
    '"a":',
    '"__proto__"',
    '\\u',
    '\\ud83d',
    'null',
    '1073741824',
  ],
});
console.log(`No difference in ${runs} runs; ${corpus.length} inputs reached something new`);
