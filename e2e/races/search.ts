import { checkRaces, type RaceOptions, type Scenario, type TestCluster } from '@evenkeel/testing';

const { RACE_BUDGET, RACE_SEED, RACE_REPLAY } = process.env;

/** `budget` is what CI can afford. Where that is less than all single deviations, the seed picks among them. */
export function testRaces(
  name: string,
  budget: number,
  scenario: Scenario,
  normalize?: RaceOptions['normalize'],
): void {
  const options = {
    normalize,
    budget: Number(RACE_BUDGET ?? budget),
    seed: Number(RACE_SEED ?? 1),
    replay: RACE_REPLAY,
  };
  test(
    name,
    async () => {
      const { runs, discarded, summary } = await checkRaces(scenario, options);
      if (RACE_BUDGET) process.stdout.write(`${name}: ${summary}\n`);
      expect(discarded).toBeLessThan(runs / 2);
    },
    120_000 + options.budget * 5000,
  );
}

/** Leaves out the fields that have one of these names, at any depth. */
export const without =
  (names: RegExp): RaceOptions['normalize'] =>
  (object) =>
    JSON.parse(JSON.stringify(object, (key, value: unknown) => (names.test(key) ? undefined : value)));

/** Reads nothing in between, so that any of the states may go unseen. */
export async function settleEach(cluster: TestCluster, ...writes: (() => unknown)[]): Promise<void> {
  for (const write of writes) {
    await write();
    await cluster.settle();
  }
}
