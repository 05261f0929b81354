import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const SCRIPT = join(__dirname, '../../scripts/folders.js');

function check(project: string, files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'folders-'));
  try {
    for (const group of ['packages', 'apps']) mkdirSync(join(root, group));
    for (const [name, text] of Object.entries(files)) {
      const path = join(root, project, 'src', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    const { status, stderr } = spawnSync(process.execPath, [SCRIPT, root], { encoding: 'utf8' });
    return { status, stderr };
  } finally {
    rmSync(root, { recursive: true });
  }
}

test('imports in one direction pass, whatever the tests import', () => {
  const result = check('packages/runtime', {
    'index.ts': "export * from './cache/a'; export * from './errors';",
    'cache/a.ts': "import '../client/b'; import '../errors';",
    'client/b.ts': "// import '../cache/a';",
    'client/b.test.ts': "import '../cache/a';",
    'errors.ts': '',
  });
  expect(result).toEqual({ status: 0, stderr: '' });
});

test.each([
  ['types alone', 'a/one.ts', 'b/one.ts', 'b/two.ts', 'a/two.ts'],
  ['the files directly in src', 'top.ts', 'a/one.ts', 'a/two.ts', 'bottom.ts'],
  ['a folder and its sub-folder', 'a/one.ts', 'a/b/one.ts', 'a/b/two.ts', 'a/two.ts'],
  ['a sub-folder of each', 'a/x/one.ts', 'b/one.ts', 'b/y/two.ts', 'a/two.ts'],
])('a circle through %s is named', (_, first, second, third, fourth) => {
  const path = (from: string, to: string) =>
    `./${'../'.repeat(from.split('/').length - 1)}${to.slice(0, -3)}`;
  const { status, stderr } = check('apps/tool', {
    [first]: `import type { A } from '${path(first, second)}';`,
    [second]: '',
    [third]: `export type { B } from '${path(third, fourth)}';`,
    [fourth]: '',
  });
  expect(status).toBe(1);
  expect(stderr).toContain(`${first} imports ${second}`);
  expect(stderr).toContain(`${third} imports ${fourth}`);
});

test("an import against the runtime's rows is named, and so is a folder that has no row", () => {
  const { status, stderr } = check('packages/runtime', {
    'cache/a.ts': '',
    'client/b.ts': "export type B = import('../cache/a').A;",
    'utils/c.ts': '',
  });
  expect(status).toBe(1);
  expect(stderr).toContain('client/b.ts imports cache/a.ts, which is in a row above it');
  expect(stderr).toContain('utils has no row');
});
