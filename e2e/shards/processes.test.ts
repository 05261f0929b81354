import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Deployment, Lease } from '@evenkeel/runtime';
import { workspaceController } from '@evenkeel/workspace-controller';
import { shardOf } from '../../packages/runtime/src/election/shards/shard-key';
import { auditLog, eventually, leastPrivilege, type Spawned, spawnManager } from '../support';
import { allRunning, configure, createBurst } from '../workspace/set-up';

const SHARDS = 4;
const leaderElection = { namespace: 'devworkspace-controller', name: '8d217f93.devfile.io', shards: SHARDS };

/** A namespace in each shard, so that every replica has work. */
function wave(prefix: string) {
  const names = Array.from({ length: 100 }, (_, index) => `${prefix}-${index}`);
  return Array.from({ length: SHARDS }, (_, shard) => names.find((name) => shardOf(name, SHARDS) === shard));
}

const [WAVE_ONE, WAVE_TWO] = [wave('one'), wave('two')];
const audit = auditLog();
const replicas: Spawned[] = [];
let cluster: LocalCluster;
let kubeconfigPath: string;

beforeAll(async () => {
  cluster = await startLocalCluster({ crds: devWorkspaceCrds(), apiServer: { flags: audit.flags } });
  await configure(cluster.client);
  ({ kubeconfigPath } = await leastPrivilege(cluster, [workspaceController()], { leaderElection }));
}, 600_000);

afterAll(async () => {
  await Promise.all(replicas.map((replica) => replica.stop('SIGKILL')));
  await cluster?.stop();
  audit.remove();
});

function startReplica() {
  const args = [
    '--controllers',
    'workspace',
    '--shards',
    `${SHARDS}`,
    '--log-level',
    'debug',
    '--log-format',
    'json',
  ];
  replicas.push(spawnManager(['run', '--kubeconfig', kubeconfigPath, ...args]));
  return replicas.at(-1);
}

const leases = () => cluster.client.list(Lease, { namespace: leaderElection.namespace });

/** Resolves to the holders' identities. */
const sharesBecome = (expected: number[]) =>
  eventually(
    async () => {
      const shards = (await leases()).filter(({ metadata }) => metadata.name.includes('-shard-'));
      const holders = shards.flatMap(({ spec }) => spec.holderIdentity || []);
      const identities = [...new Set(holders)];
      expect(identities.map((identity) => holders.filter((holder) => holder === identity).length)).toEqual(
        expected,
      );
      return identities;
    },
    { intervalMs: 250, timeoutMs: 90_000 },
  );

const hasWritten = (replica: Spawned, namespaces: string[]) =>
  replica.log().some(({ namespace, writes }) => namespaces.includes(namespace) && writes?.length > 0);

/** Starts a wave of workspaces, and acts while the replica is in the middle of it. */
async function duringWave(namespaces: string[], replica: Spawned, act: () => unknown) {
  const created = createBurst(cluster.client, namespaces);
  await eventually(() => expect(hasWritten(replica, namespaces)).toBe(true), { intervalMs: 20 });
  await act();
  await created;
}

test('a burst survives a kill, a freeze and a newcomer, and each Deployment is written once', async () => {
  const [killed, frozen] = [startReplica(), startReplica()];
  const founders = await sharesBecome([2, 2]);
  await duringWave(WAVE_ONE, killed, () => killed.stop('SIGKILL'));
  await duringWave(WAVE_TWO, frozen, () => frozen.kill('SIGSTOP'));

  const newcomer = startReplica();
  await eventually(async () => expect(founders).not.toContain((await sharesBecome([SHARDS]))[0]), {
    timeoutMs: 90_000,
  });
  // It wakes with half-done reconciles and an old cache, while another works on the same workspaces.
  await eventually(() => expect(hasWritten(newcomer, WAVE_TWO)).toBe(true), { intervalMs: 20 });
  frozen.kill('SIGCONT');
  await frozen.waitFor(/Lost a shard/);
  await sharesBecome([2, 2]);
  await allRunning(cluster.client);

  const deployments = await cluster.client.list(Deployment);
  expect(deployments.map(({ metadata }) => metadata.generation)).toEqual(Array(40).fill(1));
  const written = audit
    .writes()
    .filter(({ target, code }) => target.startsWith('deployments ') && code < 300);
  const targets = written.map(({ target }) => target);
  expect(targets.toSorted()).toEqual([...new Set(targets)].sort());
  // A request that lands as its sender dies may be logged as failed.
  expect(targets.length).toBeGreaterThanOrEqual(35);

  expect(await newcomer.stop()).toEqual({ code: 0, signal: null });
  await sharesBecome([SHARDS]);
  expect(await frozen.stop()).toEqual({ code: 0, signal: null });
  expect((await leases()).map(({ spec }) => spec.holderIdentity)).toEqual(Array(SHARDS + 1).fill(''));
}, 300_000);
