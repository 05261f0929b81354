import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

/** The admission server has 300 MiB, of which Node gives half to the heap. */
const HEAP_MIB = 96;
const SIZE = 500_000;

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-limits-'));
const program = join(folder, 'read.js');
afterAll(() => rmSync(folder, { recursive: true }));

beforeAll(() => {
  const contents = `
    const { readDevfile, readManifest } = require('./read');
    const text = require('node:fs').readFileSync(0, 'utf8');
    for (const read of [readDevfile, readManifest])
      try { read(text); console.log('read'); } catch (error) { console.log(error.message); }`;
  const stdin = { contents, resolveDir: __dirname };
  buildSync({
    stdin,
    outfile: program,
    bundle: true,
    platform: 'node',
    external: ['@kubernetes/client-node'],
  });
});

const filled = (unit) => unit.repeat(SIZE / unit.length);
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');
const doubling = (use) =>
  `\n  a0: &a0 { x: 1 }${numbered(40, (i) => `\n  a${i + 1}: &a${i + 1} ${use(`[*a${i}, *a${i}]`)}`)}`;

it.each([
  ['opening brackets', filled('['), 'nested deeper than the limit'],
  ['nested block lists', `\n  ${filled('- ')}`, 'nested deeper than the limit'],
  ['a valid list', `{ a: [${filled('1,')}] }`, 'limit of 100000 tokens'],
  ['line ends', filled('\n'), 'limit of 100000 tokens'],
  ['closing brackets', `{}\n${filled(']')}`, 'invalid YAML'],
  ['an error in each token', `[${','.repeat(99_000)}]`, 'invalid YAML'],
  ['aliases', doubling(String), 'aliases expand to more than the limit'],
  ['merges', doubling((aliases) => `{ <<: ${aliases} }`), 'aliases expand to more than the limit'],
  ['a long value', 'x'.repeat(600_000), 'larger than the limit'],
  ['the most maps that are allowed', `{ a: [${'{a},'.repeat(24_900)}] }`, 'read'],
  ['a script of 500 KB', `\n  a: |\n${filled('    echo hello\n')}`, 'read'],
  ['a block of empty lines', `\n  a: |+\n    a${filled('\n')}`, 'read'],
  ['a quoted value of 500 KB', `{ a: "${filled('a\\n')}" }`, 'read'],
])(`in a heap of ${HEAP_MIB} MiB, an import or an inlined object of %s`, (_, attributes, outcome) => {
  const input = `schemaVersion: 2.2.0\napiVersion: v1\nkind: Thing\nattributes: ${attributes}`;
  const output = execFileSync(process.execPath, [`--max-old-space-size=${HEAP_MIB}`, program], { input });
  const expected = outcome === 'read' ? outcome : expect.stringContaining(outcome);
  expect(output.toString().trim().split('\n')).toEqual([expected, expected]);
});
