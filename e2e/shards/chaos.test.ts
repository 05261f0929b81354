import { ConfigMap, defineView } from '@evenkeel/runtime';
import { NAMESPACES, type Replica, Simulation } from './simulation';

const SHARDS = 8;
const seeds = (process.env.SHARD_SEEDS ?? '1,2').split(',').map(Number);
const STEPS = Number(process.env.SHARD_STEPS ?? 30);

/** Joins, stops, kills, pauses and partitions at random, with orders arriving throughout. Then all is healed. */
async function survive(seed: number, counts: (number | undefined)[]) {
  const simulation = await Simulation.create(seed);
  simulation.view = defineView(ConfigMap, { shardLocal: seed % 2 === 1 });
  const { random, clock } = simulation;
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const replicas = new Set([simulation.join(SHARDS), simulation.join(SHARDS), simulation.join(SHARDS)]);
  const forAWhile = (undo: () => void) => clock.setTimer(1000 * Math.ceil(random() * 30), undo);
  const join = () => replicas.size < 5 && replicas.add(simulation.join(pick(counts)));
  const mishaps: ((replica: Replica) => unknown)[] = [
    join,
    join,
    (replica) => replicas.delete(replica) && replica.kill(),
    // A signal reaches a stopped process only once it runs again.
    (replica) => replicas.delete(replica) && replica.host.setTimer(0, () => void replica.manager.stop()),
    ({ host }) => (host.pause(), forAWhile(() => host.thaw())),
    ({ host }) => (host.cut('both ways'), forAWhile(() => host.cut('none'))),
    ({ host }) => (host.cut('answers only'), forAWhile(() => host.cut('none'))),
    ({ host }) => (host.cut('leases only'), forAWhile(() => host.cut('none'))),
    ({ host }) => host.stallWatches(),
  ];

  for (let step = 0; step < STEPS; step++) {
    (replicas.size < 2 ? join : pick(mishaps))(pick([...replicas]));
    for (let seconds = Math.ceil(random() * 10); seconds > 0; seconds--) {
      await simulation.order(NAMESPACES.filter(() => random() < 0.15));
      await simulation.advance(1000);
    }
  }
  for (const replica of replicas) if (replica.shards !== SHARDS && replicas.delete(replica)) replica.kill();
  replicas.add(simulation.join(SHARDS));
  await simulation.advance(100_000);

  expect(simulation.violations).toEqual([]);
  expect(await simulation.unfilled()).toEqual([]);
  const holders = await simulation.holders(SHARDS);
  const shares = [...replicas].map(({ identity }) => holders.filter((holder) => holder === identity).length);
  expect(shares.reduce((sum, share) => sum + share)).toBe(SHARDS);
  expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
  // Or the chaos would have proved little.
  expect(new Set(simulation.writes.map(({ replica }) => replica)).size).toBeGreaterThan(2);
}

describe.each(seeds)('seed %d: one writer for each key, and none left unreconciled', (seed) => {
  test('among replicas that agree', () => survive(seed, [SHARDS]));
  test('with other numbers of shards, and unsharded replicas', () => survive(seed, [SHARDS, 5, undefined]));
});
