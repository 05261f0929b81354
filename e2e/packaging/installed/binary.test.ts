import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { devDependencies, version } from '../../../package.json';
import { root } from '../libraries';
import { checkout, scratchFolder, Shell } from './shell.fixture';

const scratch = scratchFolder();
const clone = new Shell(join(scratch, 'clone'));

// The work tree as a repository of its own, with nothing installed or built.
beforeAll(async () => {
  const filter = (path: string) => !['.git', 'node_modules', 'dist'].includes(basename(path));
  cpSync(root, clone.folder, { recursive: true, filter });
  await clone.run('git', 'init');
  await clone.run('git', 'add', '.');
  await clone.run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '-m', 'All');
});

async function expectWorkingBinary(name: string, spec: string) {
  const project = new Shell(join(scratch, name));
  await project.install(spec);
  const installed = readdirSync(join(project.folder, 'node_modules'));
  expect(installed.filter((entry) => !entry.startsWith('.'))).toEqual(['evenkeel']);

  const evenkeel = join(project.folder, 'node_modules/.bin/evenkeel');
  expect(await project.run(evenkeel, '--version')).toBe(`${version}\n`);
  const screen = await project.run(evenkeel, 'dev', '--once');
  expect(screen).toMatch(/\bRunning\b/);
  expect(screen).toMatch(/\bFailed\b/);
}

test.concurrent('`npm install git+file://` gives a working `evenkeel dev --once`', async () => {
  await expectWorkingBinary('from-git', `git+${pathToFileURL(clone.folder)}`);
});

test.concurrent('so does the archive that `npx pnpm pack` makes in a fresh clone', async () => {
  await clone.run('npx', '--yes', `pnpm@${devDependencies.pnpm}`, 'pack');
  const archive = join(clone.folder, `evenkeel-${version}.tgz`);
  await checkout.run('e2e/node_modules/.bin/publint', '--strict', archive);
  expect((await clone.run('tar', '-tf', archive)).split('\n')).toEqual(
    expect.arrayContaining(['package/LICENSE', 'package/apps/manager/dist/bundle/THIRD-PARTY-NOTICES']),
  );
  await expectWorkingBinary('from-archive', archive);
});
