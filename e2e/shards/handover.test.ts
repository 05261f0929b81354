import { ConfigMap, defineController, defineView, Lease, Namespace } from '@evenkeel/runtime';
import { shardOf } from '../../packages/runtime/src/election/shards/shard-key';
import { NAMESPACES, orders, Simulation } from './simulation';

const SHARDS = 12;
let simulation: Simulation;
beforeEach(async () => {
  simulation = await Simulation.create();
  simulation.workMs = () => 200;
});
afterEach(() => expect(simulation.violations).toEqual([]));

async function settled(replicas: number, others = () => []) {
  const all = Array.from({ length: replicas }, () => simulation.join(SHARDS, others()));
  await simulation.advance(10_000);
  return all;
}

const held = (replicas) => Promise.all(replicas.map(({ metric }) => metric('evenkeel_shards_held')));
const handovers = (replica, type) => replica.metric('evenkeel_shard_handovers_total', { type });
const writers = (since = 0) =>
  [...new Set(simulation.writes.slice(since).map(({ replica }) => replica))].sort();
const leaseNames = async () => (await simulation.client.list(Lease)).map(({ metadata }) => metadata.name);
const detail = ({ manager }, check) => manager.readiness().checks.find(({ name }) => name === check).detail;

/** Orders are placed at once, so the time also covers the new holder's relist and first reconcile. */
async function movesWithin(limitMs: number, change: () => void) {
  const before = await simulation.holders(SHARDS);
  change();
  await simulation.order();
  await simulation.advance(limitMs);
  expect(await simulation.unfilled()).toEqual([]);
  return (await simulation.holders(SHARDS)).filter((holder, shard) => holder !== before[shard]).length;
}

test('a newcomer has its share within 10 s, and nothing else moves', async () => {
  const replicas = await settled(3);
  expect(await held(replicas)).toEqual([4, 4, 4]);
  expect(await movesWithin(10_000, () => replicas.push(simulation.join(SHARDS)))).toBe(3);
  expect(await held(replicas)).toEqual([3, 3, 3, 3]);
  expect(await handovers(replicas[3], 'acquired')).toBe(3);
});

test.each([0, 1, 2])(
  'a clean stop of replica %d hands over within 5 s, and leaves no Lease of its own',
  async (index) => {
    const replicas = await settled(3);
    const [leaver] = replicas.splice(index, 1);
    expect(await movesWithin(5000, () => void leaver.manager.stop())).toBe(4);
    expect([await held(replicas), await handovers(replicas[0], 'lost')]).toEqual([[6, 6], 0]);
    expect((await leaseNames()).filter((name) => name.includes('member'))).toHaveLength(2);
  },
);

test.each([0, 1, 2])(
  'the shards of killed replica %d move within 20 s, and no other pauses',
  async (index) => {
    const replicas = await settled(3);
    const [victim] = replicas.splice(index, 1);
    expect(await movesWithin(20_000, victim.kill)).toBe(4);
    expect([await held(replicas), await handovers(replicas[0], 'lost')]).toEqual([[6, 6], 0]);
    expect((await leaseNames()).filter((name) => name.includes('member'))).toHaveLength(2);
  },
);

test('a replacement that never saw the killed replica alive does not prolong the wait', async () => {
  const [victim, ...replicas] = await settled(3);
  await movesWithin(20_000, () => {
    victim.kill();
    simulation.clock.setTimer(12_000, () => replicas.push(simulation.join(SHARDS)));
  });
  expect(await held(replicas)).toEqual([4, 4, 4]);
});

test('a frozen replica writes nothing for the shards that it lost, and gets a share again', async () => {
  const replicas = await settled(2);
  simulation.workMs = () => 2000;
  await simulation.order();
  await simulation.advance(1000);
  replicas[1].host.pause();
  await simulation.advance(25_000);
  const seen = simulation.writes.length;
  replicas[1].host.thaw();
  await simulation.advance(10_000);
  expect([writers(seen), await handovers(replicas[1], 'lost'), await held(replicas)]).toEqual([
    [],
    6,
    [6, 6],
  ]);
});

test('a shard whose reconcile ignores its signal moves only when its Lease has expired', async () => {
  const [first] = await settled(1);
  simulation.workMs = () => 3_600_000;
  await simulation.order();
  await simulation.advance(1000);
  simulation.workMs = () => 200;
  const second = simulation.join(SHARDS);
  await simulation.advance(12_000);
  const busy = new Set(NAMESPACES.map((namespace) => shardOf(namespace, SHARDS)));
  const holders = await simulation.holders(SHARDS);
  expect(holders.filter((holder, shard) => busy.has(shard) && holder !== first.identity)).toEqual([]);
  await simulation.advance(10_000);
  expect(await held([first, second])).toEqual([6, 6]);
});

test('the new holder acts on what the last one wrote, though its own watch has gone silent', async () => {
  simulation.view = defineView(ConfigMap);
  const [first, second] = await settled(2);
  simulation.workMs = () => 3000;
  const holders = await simulation.holders(SHARDS);
  await simulation.order(NAMESPACES.filter((name) => holders[shardOf(name, SHARDS)] === first.identity));
  await simulation.advance(1000);
  second.host.stallWatches();
  await simulation.advance(5000);
  const seen = simulation.writes.length;
  void first.manager.stop();
  await simulation.advance(10_000);
  expect([await held([second]), writers(seen)]).toEqual([[SHARDS], []]);
});

test('a handover waits for the answer to a slow write', async () => {
  const [first] = await settled(1);
  simulation.writeMs = 6000;
  await simulation.order();
  const second = simulation.join(SHARDS);
  await simulation.advance(30_000);
  expect([await held([first, second]), await simulation.unfilled()]).toEqual([[6, 6], []]);
});

test('a new leader without shards waits out a replica that cannot see that it has come', async () => {
  const [leader] = await settled(1);
  const [blind] = await settled(1);
  const newcomer = simulation.join(undefined);
  await simulation.advance(2000);
  simulation.workMs = () => 8000;
  const holders = await simulation.holders(SHARDS);
  await simulation.order(NAMESPACES.filter((name) => holders[shardOf(name, SHARDS)] === blind.identity));
  blind.host.cut('leases only');
  void leader.manager.stop();
  await simulation.advance(40_000);
  expect(await simulation.unfilled()).toEqual([]);
  expect(newcomer.log).toContain('Holding the lease, and waiting 15s for 12 shards to stop');
});

test('a replica caches only the objects of its shards, unless a controller needs them all', async () => {
  const cached = ({ metric }) => metric('evenkeel_cache_objects', { resource: 'configmaps' });
  const [first] = await settled(1);
  expect(await cached(first)).toBe(NAMESPACES.length);

  const second = simulation.join(SHARDS);
  const third = simulation.join(SHARDS, [
    defineController({ name: 'global', for: ConfigMap, reconcile() {} }),
  ]);
  await simulation.advance(10_000);
  const holders = await simulation.holders(SHARDS);
  const shareOf = ({ identity }) =>
    NAMESPACES.filter((name) => holders[shardOf(name, SHARDS)] === identity).length;
  expect([await cached(first), await cached(second), await cached(third)]).toEqual([
    shareOf(first),
    shareOf(second),
    NAMESPACES.length,
  ]);
});

test('other controllers and leader-only tasks run on the leader alone; shards forget what they lose', async () => {
  const runs = { plain: 0, task: 0 };
  const remembered = [];
  const others = () => {
    const names = new Set();
    remembered.push(names);
    return [
      defineController({ name: 'plain', for: Namespace, reconcile: () => void runs.plain++ }),
      defineController({
        name: 'spread',
        for: orders,
        shardable: true,
        tasks: [{ name: 'once', run: async () => void runs.task++ }],
        reconcile: ({ metadata }) => void names.add(metadata.namespace),
        forget: ({ namespace }) => void names.delete(namespace),
      }),
    ];
  };
  await settled(1, others);
  await settled(2, others);
  expect(runs).toEqual({ plain: (await simulation.client.list(Namespace)).length, task: 1 });
  expect(remembered.flatMap((names) => [...names]).sort()).toEqual(NAMESPACES.toSorted());
});

describe.each([
  ['another number of shards', 5, 'waiting: the main Lease says 12 shards, and this replica has 5', 'shards'],
  ['no shards', undefined, 'standby; waiting for the replicas with 12 shards to go', 'leader-election'],
])('a newcomer with %s', (_, shards, why, check) => {
  test('waits and says why while any of the others is left, and then takes over', async () => {
    const [first, second] = await settled(2);
    const newcomer = simulation.join(shards);
    const leader = await simulation.holderOf('main');
    const [leaver, last] = leader === first.identity ? [first, second] : [second, first];
    await simulation.advance(5000);
    await movesWithin(30_000, () => void leaver.manager.stop());
    expect([writers(), detail(newcomer, check), newcomer.manager.readiness().ok]).toEqual([
      [first.identity, second.identity],
      why,
      true,
    ]);
    expect(newcomer.log).toContain('Standing by until the replicas with 12 shards have gone');

    await movesWithin(30_000, () => void last.manager.stop());
    expect(writers()).toContain(newcomer.identity);
    if (shards) expect((await leaseNames()).filter((name) => name.includes('shard'))).toHaveLength(shards);
  });
});

test('shards wait under an unsharded leader, and start when it stops', async () => {
  const plain = simulation.join(undefined);
  await simulation.advance(3000);
  const [sharded] = await settled(1);
  expect([writers(), detail(sharded, 'shards')]).toEqual([
    [plain.identity],
    expect.stringMatching(/unsharded/),
  ]);
  expect(await movesWithin(6000, () => void plain.manager.stop())).toBe(SHARDS);
});

test('shards stop when a program that knows nothing of them takes the main Lease', async () => {
  const replicas = await settled(2);
  const spec = { holderIdentity: 'stranger', leaseDurationSeconds: 3600 };
  await simulation.client.patch(Lease, { name: 'main', namespace: 'operator' }, { spec });
  await simulation.advance(3000);
  expect(await held(replicas)).toEqual([0, 0]);
  expect(replicas[0].log).toContain('Shards wait: stranger holds the main Lease, and does not run 12 shards');
});
