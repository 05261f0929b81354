// kubectl is the judge of what YAML means. With `--local` it asks no server.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureBinaries } from '@evenkeel/local-cluster';
import { readYaml, toYaml } from '@evenkeel/runtime';
import fc from 'fast-check';

const seed = Number(process.env.SEED ?? 1);
const HEAD = 'apiVersion: example.dev/v1\nkind: Thing\nmetadata: { name: a }\n';
let kubectl;

beforeAll(async () => {
  kubectl = join(await ensureBinaries(), 'kubectl');
}, 600_000);

function ofKubectl(text) {
  const args = ['label', '--local', '--filename=-', '--output=json', 'a=b'];
  const options = { input: HEAD + text, env: { KUBECONFIG: '/dev/null' }, maxBuffer: 2 ** 26 };
  return JSON.parse(execFileSync(kubectl, args, options).toString()).spec;
}

/** Through JSON, which has no negative zero. */
const ofUs = (text) => JSON.parse(JSON.stringify(readYaml(HEAD + text)[0].spec));

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength });
const WORDS = `y Y yes Yes YES yEs n N no NO on On oN off OFF true True TRUE tRUE false ~ null Null NULL nULL
  0644 -0644 +0644 0o644 0O644 089 0x1F 0X1f -0x1F 0b101 0B1 -0b1 0b2 1_000 _1 1_ 0_7 1:30 190:20:30 1.10 1. .5 -.5 ._5 .5_0
  1e3 1E+3 1e e3 1e400 0x 0xFFFFFFFFFFFFFFFFF 1,000 2021-08-01 2021-08-01T10:00:00Z = .iNf 1Gi 500m`.split(
  /\s+/,
);
const numberLike = textOf([...'0011789_.+-exXobE:'], 6).filter(
  (text) => !/^-$|:$|^0b[-+]|^---|^\.\.\./.test(text),
);

it('reads unquoted values as kubectl does', () => {
  const values = [...WORDS, ...fc.sample(numberLike, { seed, numRuns: 3000 })];
  const text = `spec:\n${values.map((value) => `  - - '${value}'\n    - ${value}\n`).join('')}`;
  expect(ofUs(text)).toEqual(ofKubectl(text));
});

it('reads keys, tags, merges and blocks as kubectl does', () => {
  const text = `spec:
  keys: { yes: 1, 0644: 2, "no": 3, 1.10: 4, __proto__: 5 }
  tags: [!!str 1, !!str yes, !!int "12", !!float 1, !!bool "yes", !!null "", !!binary aGk=, !mine 1]
  base: &base { a: 1, b: 2 }
  merged: { <<: [*base, { a: 3, c: 4 }], b: 5 }
  quoted: { "<<": 1 }
  empty:
  literal: |+
    one

  folded: >-
    one
    two
`;
  expect(ofUs(text)).toEqual(ofKubectl(text));
});

it('writes what kubectl and we read back the same', () => {
  const awkward = textOf(
    [...'ab \n\n\t\r#:-\'"\\|>&*!%@`{[,?<é😀\0\x1B\x7F\x80\x85\xA0\u2028\u2029\uFEFF\uFFFE', '---'],
    8,
  );
  const lines = textOf([...'a \n\t#:', '---', 'x'.repeat(40)], 8);
  const text = fc.oneof(awkward, lines, numberLike, fc.constantFrom('', '<<', '.inf', ...WORDS));
  const entry = fc.tuple(
    text,
    fc.oneof(text, fc.array(text, { maxLength: 2 }), fc.float({ noNaN: true, noDefaultInfinity: true })),
  );
  const entries = fc.sample(entry, { seed, numRuns: 2000 }).map(([key, value]) => ({ [key]: value }));
  const spec = JSON.parse(JSON.stringify(entries));
  const written = toYaml({ spec });
  expect(ofUs(written)).toEqual(spec);
  expect(ofKubectl(written)).toEqual(spec);
});
