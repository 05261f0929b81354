import { Annotation, DevWorkspace, DevWorkspaceRouting, devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  Deployment,
  Ingress,
  PersistentVolumeClaim,
  RoleBinding,
  Service,
  ServiceAccount,
} from '@evenkeel/runtime';
import { workspaceController } from '@evenkeel/workspace-controller';
import { claimId } from '../../packages/workspace-controller/src/cluster/identity';
import { auditLog, eventually, leastPrivilege, type Spawned, spawnManager } from '../support';
import { allRunning, configure, createBurst, workspace } from './set-up';

// The manager is a process of its own here, and the API server's audit log says what it did.

const { flags, writes, remove } = auditLog();
const managers: Spawned[] = [];
let cluster: LocalCluster;
let kubeconfigPath: string;

beforeAll(async () => {
  cluster = await startLocalCluster({ crds: devWorkspaceCrds(), apiServer: { flags } });
  await configure(cluster.client);
  ({ kubeconfigPath } = await leastPrivilege(cluster, [workspaceController()]));
}, 600_000);

afterAll(async () => {
  await Promise.all(managers.map((manager) => manager.stop('SIGKILL')));
  await cluster?.stop();
  remove();
});

function startManager() {
  const args = ['--controllers', 'workspace', '--log-level', 'debug', '--log-format', 'json'];
  managers.push(spawnManager(['run', '--kubeconfig', kubeconfigPath, ...args]));
  return managers.at(-1);
}

test('a workspace costs at most 15 writes, and next to no conflicts', async () => {
  const manager = startManager();
  await createBurst(cluster.client, ['calm-1', 'calm-2']);
  await allRunning(cluster.client);
  await manager.stop();
  expect(writes().length / 10).toBeLessThanOrEqual(15);
  expect(writes().filter(({ code }) => code >= 400).length).toBeLessThanOrEqual(1);
});

test('a manager killed in a burst finishes it after a restart, and makes nothing twice', async () => {
  const namespaces = ['burst-1', 'burst-2', 'burst-3', 'burst-4'];
  await createBurst(cluster.client, namespaces);
  for (const more of [40, 80]) {
    const [before, manager] = [writes().length, startManager()];
    await eventually(() => expect(writes().length).toBeGreaterThan(before + more), { intervalMs: 10 });
    await manager.stop('SIGKILL');
  }
  expect(
    (await cluster.client.list(DevWorkspace)).filter(({ status }) => status?.phase === 'Running'),
  ).toHaveLength(10);

  const manager = startManager();
  await allRunning(cluster.client);
  await manager.stop();
  for (const namespace of namespaces) {
    const count = async (kind) => (await cluster.client.list(kind, { namespace })).length;
    const kinds = [Deployment, DevWorkspaceRouting, Service, Ingress, ServiceAccount, PersistentVolumeClaim];
    expect(await Promise.all(kinds.map(count))).toEqual([5, 5, 5, 5, 5, 1]);
    expect((await cluster.client.list(RoleBinding, { namespace }))[0].subjects).toHaveLength(5);
  }
  const made = writes().flatMap(({ code, target }) => (code === 201 ? target : []));
  expect(made).toEqual([...new Set(made)]);
  expect((await cluster.client.list(Deployment)).filter(({ metadata }) => metadata.generation > 1)).toEqual(
    [],
  );
});

test('a manager restarted with nothing to do makes no write', async () => {
  const [before, manager] = [writes().length, startManager()];
  await eventually(() => {
    const reconciles = manager.log().filter(({ message }) => message === 'Reconciled');
    const reconciled = new Set(reconciles.map(({ namespace, name }) => `${namespace}/${name}`));
    // Thirty workspaces and their routings.
    expect(reconciled.size).toBe(60);
  });
  expect(await manager.stop()).toEqual({ code: 0, signal: null });
  expect(writes().slice(before)).toEqual([]);
});

test.each([
  ['for the first time', undefined],
  ['again, after a refusal', 'Failed'],
])('of replicas that share no memory and ask for one id at once, %s, one gets it', async (_, phase) => {
  const { client } = cluster;
  const replica = { client, cache: { lookup: () => [] }, watchedNamespaces: () => undefined };
  const setPhase = (ref, phase) =>
    client.patch(DevWorkspace, ref, { status: { devworkspaceId: '', phase } }, { subresource: 'status' });
  async function ask(namespace, id) {
    const manifest = workspace(namespace, id);
    const annotations = { [Annotation.idOverride]: id };
    const ref = await client.create({ ...manifest, metadata: { ...manifest.metadata, annotations } });
    if (phase) await setPhase(ref, phase);
    await eventually(async () => {
      const { refusal, retryAfter } = await claimId(await client.get(DevWorkspace, ref), replica);
      if (refusal) await setPhase(ref, 'Failed');
      expect(retryAfter).toBeUndefined();
    });
    return (await client.get(DevWorkspace, ref)).status.devworkspaceId;
  }
  for (let round = 0; round < 5; round++) {
    const id = `${phase ? 'again' : 'first'}-${round}`;
    const ids = await Promise.all(['burst-3', 'burst-2', 'burst-1'].map((namespace) => ask(namespace, id)));
    expect(ids.filter(Boolean)).toEqual([id]);
  }
});
