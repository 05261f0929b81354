import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { stringify } from 'yaml';

const root = join(__dirname, '../..');
const pnpm = join(root, 'node_modules/.bin/pnpm');
const PACKAGES = [
  'runtime',
  'testing',
  'local-cluster',
  'devworkspace-api',
  'devfile',
  'workspace-controller',
];

const linkTo = (folder: string, name: string) =>
  `link:${realpathSync(join(root, folder, 'node_modules', name))}`;

/** Resolves to all that the command printed. Nothing of this jest or this checkout reaches it through the environment. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, NO_COLOR: '1' };
  const { stdout, stderr } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout + stderr;
}

/**
 * Packs the packages and installs the tarballs in a new project outside the checkout. Other people's
 * packages are linked from this checkout's install, so no registry is needed. A package still sees only what it declares.
 */
export async function createStrangersProject(): Promise<string> {
  const project = mkdtempSync(join(tmpdir(), 'stranger-'));
  cpSync(join(__dirname, 'project'), project, { recursive: true });
  const ours: Record<string, string> = {};
  const theirs: Record<string, string> = {};
  await Promise.all(
    PACKAGES.map(async (name) => {
      const folder = `packages/${name}`;
      await run(join(root, folder), pnpm, 'pack', '--out', join(project, `${name}.tgz`));
      ours[`@evenkeel/${name}`] = `file:${join(project, `${name}.tgz`)}`;
      const { dependencies = {} } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
      for (const dependency of Object.keys(dependencies)) {
        if (!dependency.startsWith('@evenkeel/')) theirs[dependency] = linkTo(folder, dependency);
      }
    }),
  );
  const tools = {
    ...Object.fromEntries(['jest', 'typescript', '@types/node'].map((name) => [name, linkTo('.', name)])),
    ...Object.fromEntries(
      ['vitest', '@types/jest', '@jest/globals'].map((name) => [name, linkTo('e2e', name)]),
    ),
    expect: linkTo('packages/testing', 'expect'),
  };
  writeFileSync(
    join(project, 'package.json'),
    JSON.stringify({ private: true, dependencies: { ...ours, ...tools } }),
  );
  writeFileSync(
    join(project, 'pnpm-workspace.yaml'),
    stringify({ hoist: false, overrides: { ...ours, ...theirs } }),
  );
  await run(
    project,
    pnpm,
    'install',
    '--offline',
    '--no-frozen-lockfile',
    '--store-dir',
    join(project, 'node_modules/.store'),
  );
  return project;
}
