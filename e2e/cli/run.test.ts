import { X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { type ClusterAccess, type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Lease } from '@evenkeel/runtime';
import { eventually, kubectl, request, type Spawned, spawnManager } from '../support';

const namespace = 'devworkspace-controller';
// As in the DevWorkspace Operator's Deployment, but on loopback.
const FLAGS = [
  '--enable-leader-election',
  '--metrics-addr=127.0.0.1:0',
  '--health-probe-bind-address=127.0.0.1:0',
];

let cluster: LocalCluster;
let account: ClusterAccess;
let manager: Spawned;

async function applyManifests(...flags: string[]) {
  const manifests = spawnManager(['manifests', ...flags]);
  await manifests.exited;
  await kubectl(cluster.kubeconfigPath, ['apply', '--server-side', '-f', '-'], manifests.stdout());
}

const portOf = (purpose: string) =>
  eventually(() => {
    const line = manager.log().find(({ message }) => message === `Serving ${purpose}`);
    expect(line).toBeDefined();
    return Number(line?.port);
  });

beforeAll(async () => {
  cluster = await startLocalCluster();
  await applyManifests('--only=rbac', '--controllers=workspace', ...FLAGS);
  account = await cluster.serviceAccount({ namespace, name: 'evenkeel' });
  manager = spawnManager(['run', '--controllers', 'workspace', '--namespace', namespace, ...FLAGS], {
    env: { KUBECONFIG: account.kubeconfigPath },
  });
}, 600_000);

afterAll(async () => {
  await manager?.stop('SIGKILL');
  await cluster?.stop();
});

test('it waits for its CRDs, says how to get them, and then works under the printed RBAC', async () => {
  await manager.waitFor(/Waiting for devworkspaces.workspace.devfile.io/);
  await manager.waitFor(/evenkeel manifests --only crds \| kubectl apply --server-side -f -/);
  await manager.waitFor(/The webhook-config controller is not running/);
  const health = `http://127.0.0.1:${await portOf('health probes')}`;
  expect((await request(`${health}/readyz`)).status).toBe(503);

  await applyManifests('--only=crds');
  await eventually(async () => expect((await request(`${health}/readyz`)).status).toBe(200));
  const metadata = { name: 'empty', namespace: 'default' };
  await eventually(() =>
    cluster.client.apply(DevWorkspace.manifest({ metadata, spec: { started: true, template: {} } })),
  );
  await eventually(async () =>
    expect((await cluster.client.get(DevWorkspace, metadata))?.status?.phase).toBe('Running'),
  );
  expect(manager.log().filter(({ level }) => level === 'error')).toEqual([]);
});

test('its metrics need TLS, a token and the right to read them', async () => {
  const port = await portOf('metrics');
  const ca = await new Promise<string>((resolve, reject) => {
    const socket = connect({ host: '127.0.0.1', port, rejectUnauthorized: false }, () => {
      resolve(String(new X509Certificate(socket.getPeerCertificate(true).issuerCertificate.raw)));
      socket.end();
    }).on('error', reject);
  });
  const scrape = (token?: string) => request(`https://127.0.0.1:${port}/metrics`, { ca, token });
  expect((await scrape()).status).toBe(401);
  expect((await scrape(account.token)).status).toBe(403);
  expect((await scrape(cluster.token)).body).toContain('leader_election_master_status');
});

test.each<[string, () => string[], RegExp]>([
  [
    'an absent kubeconfig',
    () => ['--kubeconfig', join(cluster.folder, 'absent')],
    /cannot read kubeconfig .*absent/,
  ],
  [
    'a damaged kubeconfig',
    () => {
      const path = join(cluster.folder, 'damaged');
      writeFileSync(path, readFileSync(cluster.kubeconfigPath, 'utf8').slice(0, -40));
      return ['--kubeconfig', path];
    },
    /cannot read kubeconfig .*damaged/,
  ],
  ['an unknown context', () => ['--context', 'elsewhere'], /has no context "elsewhere"/],
  [
    'a port in use',
    () => ['--metrics-bind-address', new URL(cluster.server).host],
    /metrics on .*: the port is in use/,
  ],
])('%s gives one line and exit code 1', async (_, flags, cause) => {
  const failing = spawnManager(['run', '--controllers=workspace', ...flags()], {
    env: { KUBECONFIG: account.kubeconfigPath },
  });
  expect(await failing.exited).toMatchObject({ code: 1 });
  expect(failing.stderr()).toMatch(/^evenkeel: [^\n]+\n$/);
  expect(failing.stderr()).toMatch(cause);
  expect(failing.stderr()).not.toContain(cluster.token);
});

test("SIGTERM releases the DevWorkspace Operator's Lease, and exits 0", async () => {
  const holder = async () =>
    (await cluster.client.get(Lease, { namespace, name: '8d217f93.devfile.io' }))?.spec?.holderIdentity;
  await eventually(async () => expect(await holder()).toBeTruthy());
  expect(await manager.stop()).toEqual({ code: 0, signal: null });
  expect(await holder()).toBeFalsy();
});
