import { KubeClient } from '../client/kube-client';
import { pass, scriptedConnection, status, useFakeTimers } from '../client/scripted-transport.fixture';
import { resolveLeaseSettings } from './lease-settings';
import { LeaderElection } from './leader-election';

useFakeTimers();

const lease = (spec) => ({
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  metadata: { name: 'lock', namespace: 'ns', resourceVersion: '1' },
  spec: { leaseDurationSeconds: 15, ...spec },
});

let elector;
afterEach(() => elector.stop({ release: false }));

async function campaign() {
  const script = scriptedConnection();
  const settings = resolveLeaseSettings({ name: 'lock', namespace: 'ns', identity: 'us' });
  elector = new LeaderElection(settings, new KubeClient(script.connection, 'test'), script.connection.env);
  const changes = [];
  elector.changes.subscribe(() => changes.push(elector.holds.length > 0));
  elector.start();
  await pass();
  return { ...script, changes, accept: () => script.last().reply(script.last().json) };
}

async function leading() {
  const script = await campaign();
  await script.last().reply({ ...status(404, 'NotFound'), details: { name: 'lock', kind: 'leases' } });
  await script.accept();
  return script;
}

it("measures expiry on its own clock, whatever the record's times say", async () => {
  const { last } = await campaign();
  const start = performance.now();
  while (last().method === 'GET') {
    await last().reply(lease({ holderIdentity: 'them', renewTime: '2001-01-01T00:00:00.000000Z' }));
    if (!last().isOpen) await pass(1000);
  }
  expect([last().at - start, last().json.spec.holderIdentity]).toEqual([15_000, 'us']);
});

it('waits out the holder of a Lease that someone deleted', async () => {
  const { last } = await campaign();
  await last().reply(lease({ holderIdentity: 'them' }));
  await pass(1000);
  await last().reply(status(404, 'NotFound'));
  expect(last().method).toBe('GET');
});

it('steps down at the renew deadline when renewals hang, and campaigns again', async () => {
  const { last, changes, accept } = await leading();
  await pass(9999);
  expect(changes).toEqual([true]);
  await pass(1);
  expect(changes).toEqual([true, false]);

  await pass(5000);
  await last().reply(lease({ holderIdentity: 'us' }));
  await accept();
  expect(changes).toEqual([true, false, true]);
});

it('steps down at once when another has taken the Lease', async () => {
  const { last, changes } = await leading();
  await pass(2000);
  await last().reply(status(409, 'Conflict'));
  await last().reply(lease({ holderIdentity: 'them' }));
  expect(changes).toEqual([true, false]);
});

it('does not release a Lease that has passed to another', async () => {
  const { last } = await leading();
  const stopped = elector.stop({ release: true });
  await pass();
  await last().reply(lease({ holderIdentity: 'them' }));
  await stopped;
  expect(last().method).toBe('GET');
});

it('releases the Lease even though a renewal that it gave up on lands in between', async () => {
  const { last, accept } = await leading();
  const stopped = elector.stop({ release: true });
  await pass();
  await last().reply(lease({ holderIdentity: 'us' }));
  await last().reply(status(409, 'Conflict'));
  expect(last().method).toBe('GET');
  await last().reply(lease({ holderIdentity: 'us' }));
  await accept();
  await stopped;
  expect(last().json.spec.holderIdentity).toBe('');
});

it('refuses timings under which two could lead at once', async () => {
  await campaign();
  expect(() => resolveLeaseSettings({ name: 'a', namespace: 'b', leaseDuration: '10s' })).toThrow(
    'leaseDuration > renewDeadline',
  );
});
