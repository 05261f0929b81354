import * as fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { createTestCluster } from '@evenkeel/testing';
import { ZipFile } from 'yazl';
import { backUp } from '../backup/back-up';
import { UNPACKED } from '../backup/contents';
import { commit, Container, git, writeFiles } from '../container.fixture';
import { extract } from '../zip/extract';

jest.setTimeout(60_000);

const upstream = new Container();
let origin: string;
let container: Container;

beforeAll(() => {
  const files = { 'docs/a': '', 'my src/b': '', 'lib/c': '', 'devfile.yaml': DEVFILE };
  origin = upstream.repository('origin', { version: 'tagged', ...files });
  git(origin, 'tag', 'v1');
  git(origin, 'checkout', '-b', 'docs');
  commit(origin, { version: 'branch' });
  git(origin, 'checkout', 'main');
  fs.symlinkSync(upstream.home, join(origin, 'way-out'));
  commit(origin, { version: 'main' });
});
afterAll(() => upstream.remove());
beforeEach(() => (container = new Container()));
afterEach(() => container.remove());

const DEVFILE = `
schemaVersion: 2.2.0
attributes: { colour: devfile, size: devfile }
projects: [{ name: app, zip: { location: other } }, { name: extra, zip: { location: extra } }]
components: [{ name: tools, container: { image: from-devfile } }]`;

const project = (fields = {}, source = {}) => ({
  name: 'app',
  git: { remotes: { origin }, ...source },
  ...fields,
});
const cloneOne = (fields = {}, source = {}) => container.run({ projects: [project(fields, source)] });

describe('beside backups', () => {
  test('a restore that was cut off is completed, and no clone takes its place', async () => {
    git(upstream.home, 'clone', origin, join(container.root, UNPACKED, 'app'));
    writeFiles(container.root, { 'moved/a': '', [`${UNPACKED}/app/version`]: 'unsaved' });
    await cloneOne();
    expect([container.list(), container.read('app/version')]).toEqual([['app', 'moved'], 'unsaved']);
  });

  test('projects that cannot be read do not pass for empty', async () => {
    fs.symlinkSync('loop', join(container.home, 'loop'));
    const env = {
      ...{ DEVWORKSPACE_ID: 'id', DEVWORKSPACE_NAME: 'app', DEVWORKSPACE_NAMESPACE: 'team' },
      BACKUP_SOURCE_PATH: join(container.home, 'loop/projects'),
    };
    await expect(backUp({ env })).rejects.toMatchObject({ code: 'ELOOP' });
  });
});

describe('git', () => {
  test('projects, dependent projects and the chosen starter arrive, and nothing else', async () => {
    const exitCode = await container.run({
      attributes: { 'controller.devfile.io/use-starter-project': 'starter' },
      projects: [project({ clonePath: 'deep/er' })],
      dependentProjects: [project({ name: 'library' })],
      starterProjects: [project({ name: 'unused' }), project({ name: 'starter', subDir: 'docs' })],
    });
    expect([exitCode, container.list()]).toEqual([0, ['deep', 'library', 'starter']]);
    expect(container.read('deep/er/version')).toBe('main');
    expect(container.list('starter')).toEqual(['a']);
  });

  test('a clonePath with a leading slash is under the root, where PROJECT_SOURCE points', async () => {
    await cloneOne({ clonePath: '/src/app' });
    expect([container.list(), container.read('src/app/version')]).toEqual([['src'], 'main']);
  });

  test('a branch tracks the chosen remote, though a directory has its name, and all remotes are fetched', async () => {
    await cloneOne(
      {},
      { remotes: { a: origin, b: origin }, checkoutFrom: { remote: 'b', revision: 'docs' } },
    );
    expect(container.git('app', 'rev-parse', '--abbrev-ref', '@{upstream}')).toBe('b/docs');
    expect(container.git('app', 'show', 'a/docs:version')).toBe(container.read('app/version'));
  });

  test.each([
    ['a tag', () => 'v1', 'tagged'],
    ['a commit', () => git(origin, 'rev-parse', '--short', 'refs/heads/docs'), 'branch'],
    ['unknown', () => 'nothing', 'main'],
    ['like an option', () => '--orphan=x', 'main'],
  ])('a revision that is %s', async (_, revision, version) => {
    await cloneOne({}, { checkoutFrom: { revision: revision() } });
    expect([container.list(), container.read('app/version')]).toEqual([['app'], version]);
  });

  test.each([
    ['docs lib', ['docs', 'lib']],
    ['my src', ['my src']],
  ])('sparseCheckout "%s"', async (sparseCheckout, kept) => {
    await cloneOne({ attributes: { sparseCheckout } });
    expect(container.list('app').filter((name) => ['docs', 'lib', 'my src'].includes(name))).toEqual(kept);
  });

  test('submodules come too, and one that is gone is tolerated', async () => {
    const parent = container.repository('parent', { a: '' });
    git(parent, 'submodule', 'add', container.repository('child', { b: 'child' }), 'child');
    commit(parent, {});
    await cloneOne({}, { remotes: { parent } });
    expect(container.read('app/child/b')).toBe('child');
    fs.rmSync(join(container.home, 'child'), { recursive: true });
    await cloneOne({ name: 'again' }, { remotes: { parent } });
    expect(container.list()).toEqual(['again', 'app']);
  });

  test('an existing repository gains remotes, and keeps its URLs and unsaved work', async () => {
    await cloneOne();
    writeFiles(container.root, { 'app/version': 'unsaved' });
    await cloneOne({}, { remotes: { origin: '/moved', fork: origin }, checkoutFrom: { revision: 'v1' } });
    expect(container.read('app/version')).toBe('unsaved');
    expect(container.git('app', 'remote', 'get-url', 'origin')).toBe(origin);
    expect(container.git('app', 'show', 'fork/main:version')).toBe('main');
  });

  test("a devfile's strings are never options or commands", async () => {
    const touch = `touch ${container.home}/touched`;
    const remotes = [
      { o: `--upload-pack=${touch}` },
      { '--bare': origin },
      { o: `ext::${touch}` },
      { o: `$(${touch})` },
    ];
    const projects = remotes.map((one, index) => project({ name: `p${index}` }, { remotes: one }));
    await container.run({ projects }, { env: { PROJECT_CLONE_RETRIES: '0' } });
    expect(container.errors().match(/^Error/gm)).toHaveLength(4);
    expect(fs.existsSync(join(container.home, 'touched'))).toBe(false);
  });
});

describe('failures', () => {
  test.each([
    [undefined, [1000, 2000, 4000]],
    ['99', [1, 2, 4, 8, 16, 32, 64, 128, 256, 512].map((seconds) => seconds * 1000)],
  ])('with PROJECT_CLONE_RETRIES=%s the delays double', async (PROJECT_CLONE_RETRIES, sleeps) => {
    const projects = [project({}, { remotes: { origin: join(container.home, 'absent') } })];
    await container.run({ projects }, { env: { PROJECT_CLONE_RETRIES } });
    expect(container.sleeps).toEqual(sleeps);
  });

  test.each([
    [{ clonePath: '../out' }, 'leads out of its folder'],
    [{ clonePath: 'first/way-out/out' }, 'leads out of its folder'],
    [{ attributes: { subDir: 'way-out' } }, 'leads out of its folder'],
    [{ attributes: { subDir: 'version' } }, 'it has no directory "version"'],
    [{ clonePath: 'first/docs' }, 'holds files but no git repository'],
    [{ git: { remotes: { a: 'a', b: 'b' } } }, 'needs checkoutFrom.remote'],
    [
      { git: undefined, custom: { projectSourceClass: 'x', embeddedResource: {} } },
      'neither a git nor a zip',
    ],
    [
      { git: undefined, zip: { location: 'ftp://me:secret@example.test/a?token=t' } },
      '"ftp://***@example.test/a?***',
    ],
  ])('%j fails alone, with exit code 0', async (fields, cause) => {
    const projects = [project({ name: 'first' }), project(fields), project({ name: 'last' })];
    expect(await container.run({ projects })).toBe(0);
    expect(container.list()).toEqual(['first', 'last', 'project-clone-errors.log']);
    expect(container.errors()).toContain(cause);
  });

  test('a good run clears the old log and unfinished work, but not a project with a like name', async () => {
    const left = { 'project-clone-errors.log': '', 'project-clone-abc/.unfinished-project-clone': '' };
    writeFiles(container.root, { ...left, 'project-clone-mine/work': '' });
    await container.run({});
    expect(container.list()).toEqual(['project-clone-mine']);
  });

  test.each(['PROJECTS_ROOT', 'DEVWORKSPACE_FLATTENED_DEVFILE'])('without %s it exits 1', async (name) => {
    expect(await container.run({}, { env: { [name]: undefined } })).toBe(1);
    expect(container.log).toEqual([`Error: ${name} is not set`]);
  });
});

describe('zip', () => {
  const LINK = 0o120777;
  let served: Buffer | undefined;
  const server = createServer((_, response) => response.writeHead(served ? 200 : 404).end(served));
  beforeAll(() => new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve)));
  afterAll(() => server.close());

  function zipOf(...entries: [name: string, content: string, mode?: number][]) {
    const zip = new ZipFile();
    for (const [name, content, mode] of entries) zip.addBuffer(Buffer.from(content), name, { mode });
    zip.end();
    return buffer(zip.outputStream);
  }

  function fetchZip(archive: Buffer | undefined) {
    served = archive;
    const location = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.zip`;
    return container.run({ projects: [{ name: 'app', zip: { location } }] });
  }

  test('a lone directory is unwrapped, with modes and links, and a second run leaves it alone', async () => {
    await fetchZip(await zipOf(['top/link', 'bin/run', LINK], ['top/bin/run', 'script', 0o100755]));
    await fetchZip(await zipOf(['other', '']));
    expect([container.list('app'), container.read('app/link')]).toEqual([['bin', 'link'], 'script']);
    expect(fs.statSync(join(container.root, 'app/bin/run')).mode & 0o100).toBe(0o100);
  });

  const renamed = async (name: string) =>
    Buffer.from(
      (await zipOf(['xxxxxxxxxx', ''])).toString('latin1').replaceAll('xxxxxxxxxx', name),
      'latin1',
    );
  test.each([
    ['status 404', async () => undefined],
    ['signature not found', async () => Buffer.from('<html>This is no archive at all</html>')],
    ['invalid relative path', () => renamed('../../evil')],
    ['absolute path', () => renamed('/tmp/evil1')],
    ['leads out of its folder', () => zipOf(['link', '../..', LINK])],
    [
      'leads out of its folder',
      () => zipOf(['here', '.', LINK], ['up', 'here/..', LINK], ['up/evil', '.', LINK]),
    ],
  ])('refused: %s', async (cause, archive) => {
    await fetchZip(await archive());
    expect(container.list()).toEqual(['project-clone-errors.log']);
    expect(container.errors()).toContain(cause);
  });

  test('the limits hold before anything is written', async () => {
    const [archive, a, b] = ['a.zip', 'a', 'b'].map((name) => join(container.home, name));
    fs.writeFileSync(archive, await zipOf(['one', '12345'], ['two', '67890']));
    await expect(extract(archive, a, { entries: 1, bytes: 10 })).rejects.toThrow('more than 1 entries');
    await expect(extract(archive, b, { entries: 2, bytes: 9 })).rejects.toThrow('more than 9 bytes');
    expect(fs.readdirSync(b)).toEqual([]);
  });
});

test("bootstrap takes the project's devfile, under the workspace's own attributes and projects", async () => {
  const attributes = { 'controller.devfile.io/bootstrap-devworkspace': true, colour: 'workspace' };
  const template = { attributes, projects: [project()], components: [{ name: 'old', volume: {} }] };
  const cluster = createTestCluster({ controllers: [], kinds: [DevWorkspace] });
  const metadata = { name: 'w', namespace: 'default' };
  await cluster.create(DevWorkspace.manifest({ metadata, spec: { started: true, template } }));
  const env = { DEVWORKSPACE_NAME: 'w', DEVWORKSPACE_NAMESPACE: 'default' };
  await container.run(template, { env, connect: async () => cluster.client });

  const result = cluster.get(DevWorkspace, metadata)?.spec?.template;
  expect(result?.attributes).toEqual({ colour: 'workspace', size: 'devfile' });
  expect(result).toMatchObject({ projects: [project(), { name: 'extra' }], components: [{ name: 'tools' }] });
});
