import { execFile, execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { version } from '../../apps/manager/package.json';
import { ensureTool } from '../support';
import { NODE_FOLDER } from './environment';

export const BUSYBOX_IMAGE = 'localhost/busybox:1';
// The chart's defaults.
export const MANAGER_IMAGE = `localhost/evenkeel:${version}`;
export const PROJECT_CLONE_IMAGE = `localhost/evenkeel-project-clone:${version}`;

const BASE_IMAGE = 'localhost/node-base:1';
const ORAS_IMAGE = 'localhost/oras:1';
const REPOSITORY = join(__dirname, '../..');

const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: 'utf8' }).trim();
const which = (name: string) => output('sh', '-c', 'command -v "$1"', 'sh', name);

function copy(root: string, from: string, to = from) {
  fs.mkdirSync(dirname(join(root, to)), { recursive: true });
  fs.rmSync(join(root, to), { force: true });
  fs.copyFileSync(from, join(root, to));
}

/** Node finds conda's libraries in the `lib` beside its `bin`. They must not replace the system's, which git needs. */
const placeOf = (library: string) => resolve(library).replace(/^.*\/nodejs-[^/]+\/lib\//, '/opt/node/lib/');

/** Copies a program and the shared libraries that it needs. */
function addProgram(root: string, path: string, to = path) {
  copy(root, path, to);
  const libraries = output('sh', '-c', 'ldd "$1" 2>/dev/null || true', 'sh', path).match(/\/\S+/g) ?? [];
  for (const library of libraries) copy(root, library, placeOf(library));
}

function addBusybox(root: string) {
  addProgram(root, which('busybox'), '/bin/busybox');
  for (const applet of output('busybox', '--list').split('\n'))
    if (applet !== 'busybox') fs.symlinkSync('busybox', join(root, 'bin', applet));
  fs.mkdirSync(join(root, 'tmp'));
  fs.chmodSync(join(root, 'tmp'), 0o1777);
}

/** With no registry in reach, this stands in for Node's own image. */
function addNodeAndGit(root: string, node: string) {
  addBusybox(root);
  addProgram(root, node, '/opt/node/bin/node');
  addProgram(root, which('git'), '/bin/git');
  addProgram(root, which('tar'), '/bin/tar');
  const helpers = output('git', '--exec-path');
  addProgram(root, join(helpers, 'git-remote-http'));
  for (const script of ['git-submodule', 'git-sh-setup', 'git-sh-i18n']) copy(root, join(helpers, script));
  fs.mkdirSync(join(root, 'etc'));
  fs.writeFileSync(join(root, 'etc/passwd'), 'root:x:0:0::/root:/bin/sh\n');
}

const run = promisify(execFile);
const storage = [
  `--root=${NODE_FOLDER}/images`,
  `--runroot=${NODE_FOLDER}/images-run`,
  '--storage-driver=overlay',
];
const buildah = (...args: string[]) => run('buildah', [...storage, ...args]);
const build = (tag: string, ...args: string[]) =>
  buildah('build', '--pull=never', '--isolation=chroot', `--tag=${tag}`, ...args);

async function assemble(tag: string, fill: (root: string) => void) {
  const context = fs.mkdtempSync(join(NODE_FOLDER, 'context-'));
  fill(join(context, 'root'));
  output('chmod', '-R', 'a+rX', context);
  const steps = [
    'FROM scratch',
    'COPY root /',
    'ENV PATH=/usr/local/bin:/bin:/opt/node/bin',
    'CMD ["sh", "-c", "trap exit TERM; sleep 86400 & wait"]',
  ];
  fs.writeFileSync(join(context, 'Containerfile'), steps.join('\n'));
  await build(tag, context);
}

/** Builds the sandbox's image, and the one that `addImage` builds on. */
export async function buildBaseImages() {
  const node = await ensureTool('node');
  await assemble(BUSYBOX_IMAGE, addBusybox);
  await assemble(BASE_IMAGE, (root) => addNodeAndGit(root, node));
}

/** Gives the node an image that has been built. */
export async function loadImage(tag: string) {
  const archive = join(fs.mkdtempSync(join(NODE_FOLDER, 'archive-')), 'image.tar');
  await buildah('push', tag, `docker-archive:${archive}:${tag}`);
  await run('ctr', ['-n', 'k8s.io', 'images', 'import', archive]);
  fs.rmSync(archive);
}

/** Builds a Containerfile that takes `BASE_IMAGE`, and gives the node the result. */
export async function addImage(tag: string, context: string, ...flags: string[]) {
  await build(tag, `--build-arg=BASE_IMAGE=${BASE_IMAGE}`, ...flags, context);
  await loadImage(tag);
}

/** Both targets of the manager's Containerfile. */
export async function addChartImages() {
  const oras = await ensureTool('oras');
  await assemble(ORAS_IMAGE, (root) => copy(root, oras, '/bin/oras'));
  const recipe = [`--file=${REPOSITORY}/apps/manager/Containerfile`, `--build-arg=ORAS_IMAGE=${ORAS_IMAGE}`];
  await addImage(MANAGER_IMAGE, REPOSITORY, ...recipe, '--target=manager');
  await addImage(PROJECT_CLONE_IMAGE, REPOSITORY, ...recipe, '--target=project-clone');
}
