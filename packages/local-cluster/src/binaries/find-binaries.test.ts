import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { waitUntil } from '../process/wait';
import { BINARY_NAMES } from './binaries';
import { findBinaries } from './find-binaries';
import { releaseInstaller } from './releases';

const NEEDED = ['etcd', 'kube-apiserver'] as const;
let root: string;
let env: Record<string, string>;
let progress: string[];

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'evenkeel binaries '));
  env = {
    EVENKEEL_CACHE_DIR: join(root, 'cache'),
    EVENKEEL_RELEASE_MIRROR: 'off',
    PATH: join(root, 'tools'),
  };
  progress = [];
});
afterEach(() => fs.rmSync(root, { recursive: true }));

const find = (signal?: AbortSignal) =>
  findBinaries(NEEDED, { env, signal, onProgress: (line) => progress.push(line) });
const cacheEntries = () => fs.readdirSync(env.EVENKEEL_CACHE_DIR);
const read = (...path: string[]) => fs.readFileSync(join(root, ...path), 'utf8');

function script(folder: string, name: string, body = '') {
  fs.mkdirSync(join(root, folder), { recursive: true });
  fs.writeFileSync(join(root, folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

function fakeConda(name: string, before = '') {
  const install = `mkdir -p "$4/bin"; cd "$4/bin"; touch ${BINARY_NAMES.join(' ')}; chmod +x *`;
  script('tools', name, `echo "${name} $*" >> "${root}/calls"\n${before}\n${install}`);
}

describe('the order of look-up', () => {
  test('KUBEBUILDER_ASSETS comes first', async () => {
    fakeConda('micromamba');
    NEEDED.forEach((name) => script('assets', name));
    env.KUBEBUILDER_ASSETS = join(root, 'assets');
    expect((await find()).pathOf('etcd')).toBe(join(root, 'assets/etcd'));
    expect(fs.existsSync(join(root, 'calls'))).toBe(false);
  });

  test('a KUBEBUILDER_ASSETS that lacks a program is passed over, aloud', async () => {
    fakeConda('conda');
    script('assets', 'etcd');
    env.KUBEBUILDER_ASSETS = join(root, 'assets');
    expect((await find()).folder).toContain(env.EVENKEEL_CACHE_DIR);
    expect(progress[0]).toContain('has no kube-apiserver');
  });

  test('micromamba is preferred, uses only conda-forge, and runs once', async () => {
    ['conda', 'mamba', 'micromamba'].forEach((name) => fakeConda(name));
    expect((await find()).folder).toBe((await find()).folder);
    expect(read('calls')).toMatch(
      /^micromamba create .* --override-channels --channel conda-forge kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16\n$/,
    );
  });

  test('when every way fails, one line says why and what to install', async () => {
    script('tools', 'mamba', 'echo "error libmamba: no network"; echo bye; exit 3');
    await expect(find()).rejects.toThrow(
      'cannot get Kubernetes 1.34.3: install micromamba, or set KUBEBUILDER_ASSETS to a folder that holds ' +
        'etcd, kube-apiserver (conda-forge: mamba ended with code 3: error libmamba: no network)',
    );
    expect(cacheEntries()).toEqual([]);
  });
});

describe('the cache', () => {
  test('concurrent installs all end with the one complete folder', async () => {
    fakeConda('micromamba');
    const found = await Promise.all([find(), find(), find()]);
    expect(found.map((binaries) => binaries.missing(BINARY_NAMES))).toEqual([[], [], []]);
    expect(cacheEntries()).toHaveLength(1);
  });

  test('an interrupted install leaves nothing, and the next one works', async () => {
    fakeConda('micromamba', `mkdir -p "$4/bin"; touch "$4/bin/etcd" "${root}/begun"; sleep 600`);
    const abort = new AbortController();
    const interrupted = find(abort.signal);
    await waitUntil(async () => fs.existsSync(join(root, 'begun')), String, { timeoutMs: 30_000 });
    abort.abort(new Error('enough'));
    await expect(interrupted).rejects.toThrow('enough');
    expect(cacheEntries()).toEqual([]);
    fakeConda('micromamba');
    expect((await find()).missing(BINARY_NAMES)).toEqual([]);
  });

  test('a damaged installation is replaced', async () => {
    fakeConda('micromamba');
    fs.rmSync((await find()).pathOf('etcd'));
    expect((await find()).missing(BINARY_NAMES)).toEqual([]);
  });
});

describe('official releases', () => {
  const sha256 = (data: Buffer) => createHash('sha256').update(data).digest('hex');
  const apiServer = '/kubernetes/v1.34.3/bin/linux/arm64/kube-apiserver';
  let files: Map<string, Buffer | string>;
  let server: Server;
  let base: string;

  beforeEach(async () => {
    files = new Map();
    for (const name of BINARY_NAMES) {
      const content = Buffer.from(name.padEnd(name === 'kubectl' ? 2 ** 21 : 0));
      files.set(`/kubernetes/v1.34.3/bin/linux/arm64/${name}`, content);
      files.set(`/kubernetes/v1.34.3/bin/linux/arm64/${name}.sha256`, sha256(content));
    }
    const etcd = 'etcd-v3.6.5-linux-arm64';
    script(etcd, 'etcd', 'the real etcd');
    const archive = execFileSync('tar', ['-czf', '-', '-C', root, etcd]);
    files.set(`/etcd/v3.6.5/${etcd}.tar.gz`, archive);
    files.set(
      '/etcd/v3.6.5/SHA256SUMS',
      `${'0'.repeat(64)}  other.zip\n${sha256(archive)}  ${etcd}.tar.gz\n`,
    );
    server = createServer(({ url = '' }, response) => {
      response.statusCode = files.has(url) ? 200 : 404;
      response.end(files.get(url));
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  afterEach(() => server.close().closeAllConnections());

  const install = (platform = 'linux') =>
    releaseInstaller({ kubernetes: `${base}/kubernetes`, etcd: `${base}/etcd` }, platform, 'arm64').install({
      target: join(root, 'target'),
      scratch: root,
      onProgress: (line) => progress.push(line),
      signal: undefined,
    });

  test('are downloaded with progress, unpacked and made executable', async () => {
    await install();
    expect(read('target/bin/kube-apiserver')).toBe('kube-apiserver');
    expect(read('target/bin/etcd')).toContain('the real etcd');
    for (const name of BINARY_NAMES) fs.accessSync(join(root, 'target/bin', name), fs.constants.X_OK);
    expect(progress).toContain('Downloading kubectl: 100% of 2 MiB');
  });

  test.each([apiServer, '/etcd/v3.6.5/etcd-v3.6.5-linux-arm64.tar.gz'])(
    'a changed %s is refused',
    async (path) => {
      files.set(path, 'tampered');
      await expect(install()).rejects.toThrow(`${path} has SHA-256 ${sha256(Buffer.from('tampered'))}, but`);
    },
  );

  test('a file without a published checksum is refused', async () => {
    files.set(`${apiServer}.sha256`, '<html>Log in to the Wi-Fi</html>');
    await expect(install()).rejects.toThrow('has no SHA-256 for kube-apiserver');
  });

  test('a platform without an API server is told so', async () => {
    await expect(install('darwin')).rejects.toThrow('there is no API server for darwin-arm64');
  });

  test('they come after conda-forge, and a failure caches nothing', async () => {
    env.EVENKEEL_RELEASE_MIRROR = `${base}/elsewhere/`;
    await expect(find()).rejects.toThrow(/conda-forge: .* not on PATH; official releases: /);
    expect(cacheEntries()).toEqual([]);
  });
});
