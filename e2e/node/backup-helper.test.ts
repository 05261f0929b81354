import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { backUp } from '../../apps/project-clone/src/backup/back-up';
import { STAGING, UNPACKED } from '../../apps/project-clone/src/backup/contents';
import { restore } from '../../apps/project-clone/src/backup/restore';
import { ensureTool } from '../support';
import { startRegistry } from './registry';

// The helper image's program against a real registry. It needs no node, only what this suite installs.

const ARCHIVE = 'devworkspace-backup.tar.gz';
const TYPE = 'application/vnd.devworkspace.backup.artifact.v1+json';
let registry: Awaited<ReturnType<typeof startRegistry>>;
let env: Record<string, string>;

beforeAll(async () => {
  registry = await startRegistry('127.0.0.1');
  const REGISTRY_AUTH_FILE = join(registry.folder, 'auth.json');
  fs.writeFileSync(REGISTRY_AUTH_FILE, registry.dockerConfig);
  const PATH = `${dirname(await ensureTool('oras'))}:${process.env.PATH}`;
  env = { PATH, REGISTRY_AUTH_FILE, ORAS_EXTRA_ARGS: ' --plain-http  --concurrency 2' };
});
afterAll(() => registry?.stop());

const sh = (cwd: string, script: string, ...args: string[]) =>
  execFileSync('sh', ['-ec', script, 'sh', ...args], { cwd, env, encoding: 'latin1', stdio: 'pipe' });
const oras = (cwd: string, ...args: string[]) =>
  sh(cwd, 'oras "$@" --plain-http --registry-config "$REGISTRY_AUTH_FILE"', ...args);
function folder(script = '') {
  const path = fs.mkdtempSync(join(tmpdir(), 'projects-'));
  sh(path, script);
  return path;
}
const listing = (root: string) =>
  sh(root, 'find . -mindepth 1 -printf "%p %y %m %l %n\\n" | sort; find . -type f -exec cksum {} + | sort');
const image = (name: string, tag = 'latest') => `${registry.host}/team/${name}:${tag}`;
const tagsOf = (name: string) =>
  oras('/', 'repo', 'tags', `${registry.host}/team/${name}`).trim().split('\n');

const save = (name: string, root: string, id = 'ws1') =>
  backUp({
    env: {
      ...env,
      ...{ DEVWORKSPACE_NAME: name, DEVWORKSPACE_NAMESPACE: 'team', DEVWORKSPACE_ID: id },
      ...{ BACKUP_SOURCE_PATH: root, BACKUP_IMAGE: image(name) },
    },
  });
async function restored(reference: string, root = folder(), more = {}) {
  await restore({ env: { ...env, PROJECTS_ROOT: root, BACKUP_IMAGE: reference, ...more } });
  return root;
}
/** Pushes as the DevWorkspace Operator does, whatever archive the script leaves in `$1`. */
function pushed(name: string, script: string, ...args: string[]) {
  const out = folder();
  sh(folder(), script, join(out, ARCHIVE), ...args);
  oras(
    out,
    'push',
    image(name),
    `--artifact-type=${TYPE}`,
    `--annotation=devworkspace.name=${name}`,
    ARCHIVE,
  );
  return image(name);
}

test("every kind of file comes back as it was, from the DevWorkspace Operator's format", async () => {
  const root = folder(String.raw`
    mkdir -p app/.git app/empty locked; echo a > .dot; echo b > app/run; echo c > locked/file; echo d > ./-dash
    echo e > "$(printf 'caf\351')"; ln app/run app/hard; ln -s /usr/bin/python3 app/python; ln -s ../../up app/up
    chmod 777 app/run; chmod 600 .dot; chmod 555 locked`);
  await save('all', root);
  expect(listing(await restored(image('all')))).toBe(listing(root));

  expect(JSON.parse(oras('/', 'manifest', 'fetch', image('all')))).toMatchObject({
    artifactType: TYPE,
    annotations: { 'devworkspace.name': 'all', 'devworkspace.namespace': 'team' },
  });
  const pulled = folder();
  oras(pulled, 'pull', image('all'));
  expect(fs.readdirSync(pulled)).toEqual([ARCHIVE]);
  expect(listing(folder(`tar -xpzf ${pulled}/${ARCHIVE}`))).toBe(listing(root));
});

test("a namesake's backup survives: an empty workspace saves nothing, and any other leaves it a tag", async () => {
  pushed('twin', 'echo first > .work; tar -czf "$1" .');
  await save('twin', folder(`mkdir ${STAGING}; touch project-clone-errors.log`), 'ws2');
  await save('twin', join(folder(), 'absent'), 'ws2');
  expect(tagsOf('twin')).toEqual(['latest']);

  await save('twin', folder('echo second > .work'), 'ws2');
  await save('twin', folder('echo third > .work'), 'ws3');
  const works = [];
  for (const tag of tagsOf('twin').sort())
    works.push(`${tag.replace(/-\d+T\d+Z$/, '')} ${sh(await restored(image('twin', tag)), 'cat .work')}`);
  expect(works).toEqual(['before-ws2 first\n', 'latest third\n', 'ws2 second\n', 'ws3 third\n']);
});

test('an empty backup restores', async () => {
  expect(listing(await restored(pushed('empty', 'tar -czf "$1" .')))).toBe('');
});

test('with any file there, nothing is touched and no registry is asked', async () => {
  const root = folder('echo mine > .only');
  const before = listing(root);
  expect(listing(await restored('not a reference', root))).toBe(before);
});

test.each([
  ['dots', 'echo x > f; tar -czPf "$1" --transform "s,^f,../../../${2##*/}/planted," f'],
  ['absolute-link', 'ln -s "$2" l; echo x > f; tar -czf "$1" --transform "s,^f,l/planted," l f'],
  [
    'relative-link',
    'ln -s "../../../${2##*/}" l; echo x > f; tar -czf "$1" --transform "s,^f,l/planted," l f',
  ],
  ['hard-link', 'echo x > f; ln f g; tar -czPf "$1" --transform "s,^f,$2/kept,RS" f g'],
  ['truncated', 'echo a > a; head -c 200000 /dev/urandom > b; tar -cz a b | head -c 100000 > "$1"'],
])('a bad archive (%s) fails, and leaves nothing inside or outside', async (name, script) => {
  const [outside, root] = [folder('echo kept > kept'), folder()];
  const before = listing(outside);
  await expect(restored(pushed(name, script, outside), root)).rejects.toThrow('tar failed');
  expect([listing(root), listing(outside)]).toEqual(['', before]);
});

test('an archive that was altered in the registry is refused', async () => {
  const reference = pushed('altered', 'echo altered > a; tar -czf "$1" a');
  const [, hex] = JSON.parse(oras('/', 'manifest', 'fetch', reference)).layers[0].digest.split(':');
  const file = join(registry.folder, 'data/docker/registry/v2/blobs/sha256', hex.slice(0, 2), hex, 'data');
  // The time in gzip's header, which tar would not notice.
  fs.writeFileSync(file, fs.readFileSync(file).fill(7, 4, 8));
  const root = folder();
  await expect(restored(reference, root)).rejects.toThrow('oras failed');
  expect(listing(root)).toBe('');
});

test('a restore that was cut off starts over while it unpacks, and is completed once it moves files', async () => {
  const reference = pushed('cut', 'echo whole > a; tar -czf "$1" .');
  const early = await restored(
    reference,
    folder(`mkdir -p ${STAGING}/partial; echo who > ${STAGING}/partial/b`),
  );
  expect(sh(early, 'ls -A; cat a')).toBe('a\nwhole\n');

  const late = folder(`mkdir -p ${UNPACKED}; echo mine > a; echo theirs | tee ${UNPACKED}/a > ${UNPACKED}/b`);
  await expect(save('cut', late)).rejects.toThrow('a restore was cut off');
  expect(sh(await restored('', late), 'ls -A; cat a b')).toBe('a\nb\nmine\ntheirs\n');
});

test('a failure names its cause', async () => {
  await expect(restored(image('absent'))).rejects.toThrow('not found');
  await expect(restored('--debug')).rejects.toThrow('is not of the form');
  const stranger = { REGISTRY_AUTH_FILE: '', HOME: folder(), REGISTRY_TOKEN_HOST: 'another.test' };
  await expect(restored(image('all'), folder(), stranger)).rejects.toThrow(/credential/);
});
