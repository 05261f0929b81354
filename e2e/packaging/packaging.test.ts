import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { examplesOf } from '../docs/examples';
import { createStrangersProject, run } from './stranger.fixture';

const JEST = 'node_modules/jest/bin/jest.js';

let project: string;
const node = (...args: string[]) => run(project, process.execPath, ...args);

beforeAll(async () => {
  project = await createStrangersProject();
});
afterAll(() => project && rmSync(project, { recursive: true }));

describe("the packed packages, in a stranger's project", () => {
  test('work under default jest, with no configuration, transform or flag', async () => {
    expect(await node(JEST)).toMatch(/Tests: +2 passed, 2 total/);
  });

  test('work under ESM jest', async () => {
    const config = JSON.stringify({ transform: {}, testMatch: ['**/jest-esm.mjs'] });
    expect(await node('--experimental-vm-modules', JEST, '--config', config)).toMatch(
      /Tests: +1 passed, 1 total/,
    );
  });

  test('work under Vitest', async () => {
    expect(await node('node_modules/vitest/vitest.mjs', 'run')).toMatch(/Tests +1 passed \(1\)/);
  });

  test('work under node:test, and leave nothing that keeps the process alive', async () => {
    expect(await node('--test-reporter=tap', 'node-test.mjs')).toMatch(/# pass 1\n# fail 0/);
  });

  test('give the same exports to require and to import, and do not load client-node', async () => {
    expect(JSON.parse(await node('exports.mjs'))).toEqual({ missingFromImport: [], loadsClientNode: false });
  });

  test("have types for the guide's examples, and for matchers under @types/jest and @jest/globals", async () => {
    writeFileSync(join(project, 'guide.ts'), examplesOf('docs/testing.md')[0].source);
    const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'node20', '--types', 'node,jest'];
    expect(await node('node_modules/typescript/bin/tsc', ...options, 'guide.ts', 'jest-globals.ts')).toBe('');
  });
});
