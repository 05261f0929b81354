import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBinaries, LocalClusterError, startLocalCluster } from '@evenkeel/local-cluster';
import { ConfigMap, ConnectionError, Pod } from '@evenkeel/runtime';
import { eventually, processesMentioning, request, spawnNode } from '../support';

const NOBODY = 65534;
const BUILT_PACKAGE = join(__dirname, '../../packages/local-cluster');
const scratch = fs.mkdtempSync(join(tmpdir(), 'evenkeel-lifecycle-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** A temporary folder that only one child uses, so that whatever it leaves can be found. */
function privateTmp(name: string) {
  const folder = join(scratch, name);
  fs.mkdirSync(folder);
  [scratch, folder].forEach((path) => fs.chmodSync(path, 0o777));
  return folder;
}

const isSpotless = (tmp: string) =>
  eventually(() => expect([...processesMentioning(tmp), ...fs.readdirSync(tmp)]).toEqual([]));

test('it restarts its API server in place, reports a crash, and leaves nothing after stop', async () => {
  const cluster = await startLocalCluster();
  try {
    const { client, server, ca, folder } = cluster;
    const programs = processesMentioning(folder).filter(({ command }) => !command.startsWith('/bin/sh'));
    const etcd = programs.find(({ command }) => command.includes('--data-dir'));
    expect(programs).toHaveLength(2);
    expect((await request(`${server}/api/v1/pods`, { ca })).status).toBe(403);

    const metadata = { name: 'kept', namespace: 'default' };
    await client.create(Pod.manifest({ metadata, spec: { containers: [{ name: 'c', image: 'i' }] } }));
    const kept = await client.create(ConfigMap.manifest({ metadata }));
    await cluster.restartApiServer(() =>
      expect(client.delete(ConfigMap, kept)).rejects.toThrow(ConnectionError),
    );
    expect(await client.get(ConfigMap, kept)).toEqual(kept);

    process.kill(etcd?.pid ?? NaN, 'SIGKILL');
    expect((await cluster.crashed).message).toMatch(/^etcd ended with SIGKILL/);
  } finally {
    await cluster.stop();
  }
  expect(fs.existsSync(cluster.folder)).toBe(false);
  await eventually(() => expect(processesMentioning(cluster.folder)).toEqual([]));
}, 600_000);

test('a flag that the API server refuses is reported in its words', async () => {
  const starting = startLocalCluster({ apiServer: { flags: { 'no-such-flag': 1 } } });
  await expect(starting).rejects.toThrow(LocalClusterError);
  await expect(starting).rejects.toThrow(
    'kube-apiserver ended with code 1: Error: unknown flag: --no-such-flag',
  );
});

test.each(['SIGINT', 'SIGKILL'] as const)('%s in the middle of a start leaves nothing', async (signal) => {
  const tmp = privateTmp(signal);
  const script = `require(${JSON.stringify(BUILT_PACKAGE)}).startLocalCluster()`;
  const child = spawnNode(['-e', script], { env: { TMPDIR: tmp } });
  await eventually(() => expect(processesMentioning(`--cert-dir=${tmp}`)).not.toEqual([]));
  expect(await child.stop(signal)).toMatchObject({ signal });
  await isSpotless(tmp);
});

test('a whole cluster runs without privileges, and dies with a parent that is killed', async () => {
  const tmp = privateTmp('unprivileged');
  // Root's cache is in a home that nobody else may enter.
  const assets = await ensureBinaries();
  const bin = privateTmp('bin');
  for (const name of ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'])
    fs.copyFileSync(join(assets, name), join(bin, name));
  const script = `
    const { startLocalCluster } = require(${JSON.stringify(BUILT_PACKAGE)});
    if (process.getuid() === 0) process.setgid(${NOBODY}), process.setuid(${NOBODY});
    startLocalCluster({ node: true }).then(() => console.log('ready as', process.getuid()));`;
  const child = spawnNode(['-e', script], { env: { TMPDIR: tmp, HOME: tmp, KUBEBUILDER_ASSETS: bin } });
  try {
    await child.waitFor(/ready as [1-9]/, { timeoutMs: 100_000 });
    expect(processesMentioning(tmp).filter(({ command }) => command.startsWith(bin))).toHaveLength(4);
  } finally {
    await child.stop('SIGKILL');
  }
  await isSpotless(tmp);
});
