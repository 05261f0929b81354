import { defineController, Lease } from '@evenkeel/runtime';
import { shardOf } from '../../packages/runtime/src/election/shards/shard-key';
import { NAMESPACES, orders, Simulation } from './simulation';

const SHARDS = 4;
const HOUR = 3_600_000;
let simulation: Simulation;
beforeEach(async () => {
  simulation = await Simulation.create();
  simulation.workMs = () => 200;
});
afterEach(() => expect(simulation.violations).toEqual([]));

async function settled(others = []) {
  const replica = simulation.join(SHARDS, others);
  await simulation.advance(8000);
  return replica;
}

test('a reconcile that outlives its shard gets an error from the cache, and not "not found"', async () => {
  const outcomes = new Set();
  const slow = defineController({
    name: 'slow',
    for: orders,
    shardable: true,
    workers: NAMESPACES.length,
    async reconcile(order, { cache, clock }) {
      await new Promise<void>((resolve) => clock.setTimer(15_000, resolve));
      try {
        outcomes.add(cache.get(orders, order) ? 'found' : 'not found');
      } catch (error) {
        outcomes.add(error.message.replace(/\d+/, 'I'));
      }
    },
  });
  await settled([slow]);
  simulation.join(SHARDS);
  await simulation.advance(15_000);
  expect(outcomes).toEqual(new Set(['found', 'shard I is no longer held: it is being handed over']));
});

test('a reconcile from before a shard was lost and regained still keeps its Lease from being released', async () => {
  const first = await settled();
  simulation.workMs = () => HOUR;
  await simulation.order();
  await simulation.advance(1000);
  first.host.cut('leases only');
  await simulation.advance(11_000);
  first.host.cut('none');
  await simulation.advance(8000);
  expect(await first.metric('evenkeel_shard_handovers_total', { type: 'acquired' })).toBe(2 * SHARDS);

  const second = await settled();
  expect(await simulation.holders(SHARDS)).toEqual(Array(SHARDS).fill(first.identity));
  await simulation.advance(15_000);
  expect(await second.metric('evenkeel_shards_held')).toBe(SHARDS / 2);
});

test.each([403, 500])('a watched namespace that answers %d holds up no other', async (status) => {
  const [broken] = NAMESPACES;
  simulation.watchNamespaces = NAMESPACES;
  const first = await settled();
  const second = await settled();
  const holder = (await simulation.holders(SHARDS))[shardOf(broken, SHARDS)];
  simulation.refusal = ({ path }) => (path.includes(`/${broken}/configmaps?`) ? status : undefined);
  void (holder === first.identity ? first : second).manager.stop();
  await simulation.advance(3000);
  await simulation.order();
  await simulation.advance(5000);
  expect(await simulation.unfilled()).toEqual([broken]);

  simulation.refusal = () => undefined;
  await simulation.advance(60_000);
  expect(await simulation.unfilled()).toEqual([]);
});

test('a replica that may not list Leases says so once, and starts when it may', async () => {
  simulation.refusal = ({ method, path }) =>
    method === 'GET' && path.includes('/leases?') ? 403 : undefined;
  const { log, manager } = await settled();
  expect(log.filter((line) => line.includes('Leases of the shards'))).toHaveLength(1);
  expect(manager.readiness().checks.find(({ name }) => name === 'shards').detail).toMatch(/leases.* 403/);

  simulation.refusal = () => undefined;
  await simulation.advance(5000);
  expect(await simulation.unfilled()).toEqual([]);
});

describe.each(['none', 'both ways'] as const)('with the network cut: %s', (partition) => {
  test.each([0, 1100, 2100, 8000])('a stop %d ms after the start ends, and leaves no timer', async (ms) => {
    const { host, manager } = simulation.join(SHARDS);
    await simulation.advance(ms);
    host.cut(partition);
    const stopped = jest.fn();
    void manager.stop().then(stopped);
    await simulation.advance(partition === 'none' ? 3000 : 20_000);
    expect([stopped.mock.calls.length, host.timers.size]).toEqual([1, 0]);
  });
});

test('a Lease that has lost its label is still renewed', async () => {
  const replica = await settled();
  const lease = { name: 'main-shard-0', namespace: 'operator' };
  await simulation.client.patch(Lease, lease, { metadata: { labels: null } });
  await simulation.advance(30_000);
  expect(await replica.metric('evenkeel_shards_held')).toBe(SHARDS);
});
