import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

// With no registry in reach, images are made from this machine's own programs.
export const BUSYBOX_IMAGE = 'localhost/busybox:1';
export const PROJECT_CLONE_IMAGE = 'localhost/project-clone:1';

const PROJECT_CLONE = join(__dirname, '../../apps/project-clone');
/** Only bootstrapping loads it, and it is most of the size. */
const LEFT_OUT = '@kubernetes/client-node';

const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: 'utf8' }).trim();
const which = (name: string) => output('sh', '-c', 'command -v "$1"', 'sh', name);

function copy(root: string, from: string, to = from) {
  fs.mkdirSync(dirname(join(root, to)), { recursive: true });
  fs.rmSync(join(root, to), { force: true });
  fs.copyFileSync(from, join(root, to));
}

/** Copies a program and the shared libraries that it needs. */
function addProgram(root: string, path: string, to = path) {
  copy(root, path, to);
  const libraries = output('sh', '-c', 'ldd "$1" 2>/dev/null || true', 'sh', path).match(/\/\S+/g) ?? [];
  for (const library of libraries) copy(root, library);
}

function addBusybox(root: string) {
  addProgram(root, which('busybox'), '/bin/busybox');
  for (const applet of output('busybox', '--list').split('\n'))
    if (applet !== 'busybox') fs.symlinkSync('busybox', join(root, 'bin', applet));
  fs.mkdirSync(join(root, 'tmp'));
  fs.chmodSync(join(root, 'tmp'), 0o1777);
}

/** Copies a package and its dependencies to the paths that they have here, with pnpm's links between them. */
function addPackage(root: string, folder: string) {
  if (fs.existsSync(join(root, folder, 'package.json'))) return;
  fs.cpSync(folder, join(root, folder), {
    recursive: true,
    filter: (path) => path !== join(folder, 'node_modules'),
  });
  const { dependencies = {} } = JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies).filter((name) => name !== LEFT_OUT)) {
    let parent = folder;
    while (parent !== '/' && !fs.existsSync(join(parent, 'node_modules', name))) parent = dirname(parent);
    const target = fs.realpathSync(join(parent, 'node_modules', name));
    const link = join(root, folder, 'node_modules', name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(target, link);
    addPackage(root, target);
  }
}

function addProjectClone(root: string) {
  addBusybox(root);
  addProgram(root, process.execPath, '/bin/node');
  addProgram(root, which('git'), '/bin/git');
  const helpers = output('git', '--exec-path');
  addProgram(root, join(helpers, 'git-remote-http'));
  for (const script of ['git-submodule', 'git-sh-setup', 'git-sh-i18n']) copy(root, join(helpers, script));
  addPackage(root, PROJECT_CLONE);
}

/** Writes a one-layer image in the format of `docker save`, and returns its path. */
function archive(parent: string, tag: string, fill: (root: string) => void, command: string[]) {
  const folder = fs.mkdtempSync(join(parent, 'image-'));
  const root = join(folder, 'root');
  fs.mkdirSync(root);
  fill(root);
  output('tar', '-cf', join(folder, 'layer.tar'), '--mode=a+rX', '-C', root, '.');
  const digest = createHash('sha256')
    .update(fs.readFileSync(join(folder, 'layer.tar')))
    .digest('hex');
  const config = {
    os: 'linux',
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    config: { Env: ['PATH=/bin'], Cmd: command },
    rootfs: { type: 'layers', diff_ids: [`sha256:${digest}`] },
  };
  fs.writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const manifest = [{ Config: 'config.json', RepoTags: [tag], Layers: ['layer.tar'] }];
  fs.writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  output('tar', '-cf', join(folder, 'image.tar'), '-C', folder, 'manifest.json', 'config.json', 'layer.tar');
  return join(folder, 'image.tar');
}

export function buildImages(folder: string): string[] {
  return [
    archive(folder, BUSYBOX_IMAGE, addBusybox, ['sh', '-c', 'trap exit TERM; sleep 86400 & wait']),
    archive(folder, PROJECT_CLONE_IMAGE, addProjectClone, [
      'node',
      join(PROJECT_CLONE, 'bin/project-clone.js'),
    ]),
  ];
}
