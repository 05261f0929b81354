import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ConfigMap, defineController, Lease } from '@evenkeel/runtime';
import { findBinaries } from '../../packages/local-cluster/src/binaries/find-binaries';
import { eventually, leastPrivilege, spawnNode } from '../support';
import { configMap, useCluster, Widget, widget } from './set-up';

const test = useCluster();
const replicas = [];
afterEach(() => Promise.all(replicas.splice(0).map((replica) => replica.stop('SIGKILL'))));

const QUICK = { leaseDuration: '6s', renewDeadline: '4s', retryPeriod: '1s' };
const timeOf = (replica, message) =>
  Date.parse(replica.log().find((line) => line.message === message).timestamp);

/** A leader and a standby, each a process of its own. */
async function startPair(timing, leaderEnv = {}) {
  const namespace = await test.namespace();
  const lease = { namespace, name: 'election' };
  const rights = defineController({
    name: 'writer',
    for: ConfigMap,
    access: [{ kind: ConfigMap, verbs: ['patch'] }],
    reconcile() {},
  });
  const access = await leastPrivilege(test.cluster, [rights], {
    watchNamespaces: [namespace],
    leaderElection: lease,
    account: { namespace, name: 'replica' },
  });
  const target = await test.cluster.client.create(configMap(namespace, 'target'));
  const start = (identity, env?) => {
    const settings = { access, namespace, leaderElection: { ...lease, ...timing, identity } };
    replicas.push(spawnNode([join(__dirname, 'replica.js'), JSON.stringify(settings)], { env }));
    return replicas.at(-1);
  };
  const leader = start('first', leaderEnv);
  await leader.waitFor(/Became the leader/);
  const standby = start('second');
  await standby.waitFor(/Standing by/);
  const read = () => test.cluster.client.get(ConfigMap, target);
  return { leader, standby, lease, read };
}

it('hands over within 3 s of a clean stop, which exits with 0', async () => {
  const { leader, standby, lease } = await startPair({});
  const { spec } = await test.cluster.client.get(Lease, lease);
  expect(spec).toMatchObject({
    holderIdentity: 'first',
    leaseDurationSeconds: 15,
    renewTime: expect.stringMatching(/\.\d{6}Z$/),
  });

  expect(await leader.stop()).toEqual({ code: 0, signal: null });
  await standby.waitFor(/Controller started/);
  expect(timeOf(standby, 'Controller started') - timeOf(leader, 'Stopping')).toBeLessThan(3000);
  expect(timeOf(leader, 'Write refused')).toBeLessThanOrEqual(timeOf(standby, 'Became the leader'));
});

it('replaces a killed leader within the lease duration plus one retry, and not before', async () => {
  const { leader, standby, lease } = await startPair(QUICK);
  await leader.stop('SIGKILL');
  const killedAt = Date.now();
  const lastRenewal = Date.parse((await test.cluster.client.get(Lease, lease)).spec.renewTime);
  await standby.waitFor(/Became the leader/);
  const { spec } = await test.cluster.client.get(Lease, lease);
  expect(spec).toMatchObject({ holderIdentity: 'second', leaseTransitions: 1 });
  expect(Date.parse(spec.acquireTime) - lastRenewal).toBeGreaterThanOrEqual(6000);
  expect(Date.parse(spec.acquireTime) - killedAt).toBeLessThan(7000);
});

it('starts no further write after being frozen past its lease, and campaigns again', async () => {
  const { leader, standby, read } = await startPair(QUICK, { FREEZE_AFTER: '5' });
  await standby.waitFor(/Became the leader/);
  // With the new leader frozen in turn, any change to the object would be the old one's.
  await eventually(async () => expect((await read()).data.writer).toBe('second'));
  standby.kill('SIGSTOP');

  leader.kill('SIGCONT');
  await leader.waitFor(/Write refused/);
  expect(leader.log()).toContainEqual(
    expect.objectContaining({ error: 'refusing to write without the lease' }),
  );
  expect((await read()).data.writer).toBe('second');

  await eventually(async () => expect((await read()).data.writer).toBe('first'));
  expect(leader.log().filter(({ message }) => message === 'Became the leader')).toHaveLength(2);
});

/** The real thing, electing through client-go, with one harmless controller. */
async function startControllerManager({ namespace, name }) {
  const binaries = await findBinaries(['kube-controller-manager'], {});
  const flags = {
    kubeconfig: test.cluster.kubeconfigPath,
    controllers: 'ttl-controller',
    'secure-port': 0,
    'leader-elect-resource-namespace': namespace,
    'leader-elect-resource-name': name,
    'leader-elect-lease-duration': QUICK.leaseDuration,
    'leader-elect-renew-deadline': QUICK.renewDeadline,
    'leader-elect-retry-period': QUICK.retryPeriod,
  };
  const child = spawn(
    binaries.pathOf('kube-controller-manager'),
    Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
  );
  const closed = once(child, 'close');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const program = { stop: (signal) => (child.kill(signal), closed) };
  replicas.push(program);
  await eventually(() => expect(log).toMatch(/attempting to acquire leader lease/i));
  return program;
}

it("respects kube-controller-manager's lease, with warm caches, and is respected by it", async () => {
  const { client } = test.cluster;
  const namespace = await test.namespace();
  const lease = { namespace, name: 'shared' };
  const spec = async () => (await client.get(Lease, lease)).spec;
  const holderAfterALeaseDuration = async () => {
    const since = Date.now();
    await eventually(async () => expect(Date.parse((await spec()).renewTime) - since).toBeGreaterThan(8000));
    return (await spec()).holderIdentity;
  };

  const first = await startControllerManager(lease);
  const theirs = await eventually(async () => (await spec()).holderIdentity);
  await client.create(widget(namespace, 'a'));
  const controller = defineController({ name: 'follower', for: Widget, reconcile() {} });
  const leaderElection = { ...lease, ...QUICK, identity: 'ours' };
  const { manager, reconciles, metric } = await test.start([controller], {
    watchNamespaces: [namespace],
    leaderElection,
  });
  expect([await holderAfterALeaseDuration(), reconciles(), manager.readiness().ok]).toEqual([
    theirs,
    [],
    true,
  ]);
  expect([await metric('evenkeel_cache_objects'), await metric('leader_election_master_status')]).toEqual([
    1, 0,
  ]);

  await first.stop('SIGKILL');
  await eventually(() => expect(reconciles()).toHaveLength(1));
  await startControllerManager(lease);
  expect([await holderAfterALeaseDuration(), await metric('leader_election_master_status')]).toEqual([
    'ours',
    1,
  ]);

  await manager.stop();
  await eventually(async () =>
    expect(await spec()).toMatchObject({ holderIdentity: expect.stringContaining('_'), leaseTransitions: 2 }),
  );
});
