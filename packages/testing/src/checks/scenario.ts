import type { Driver } from '../driver/driver';
import { listing } from '../history/listing';
import { assemble, type TestClusterOptions } from '../setup/assemble';
import type { TestCluster } from '../test-cluster';
import { compareEndStates, type EndState, endStateOf, type Normalize } from './end-state';
import { FIRST_REVISION } from './without-history';

/** What a scenario builds its world from, anew in each run. */
export interface ScenarioTools {
  /** In place of `createTestCluster`. Call it once. */
  readonly createCluster: (options: TestClusterOptions) => TestCluster;
  /** Wraps a call to an outside service, so that the manager also crashes after the call has taken effect. */
  readonly crashPoint: <Args extends unknown[], Result>(
    name: string,
    call: (...args: Args) => Result | Promise<Result>,
  ) => (...args: Args) => Promise<Result>;
}

/** What it returns, such as the content of a stubbed service, is part of the end state. */
export type Scenario = (tools: ScenarioTools) => Promise<unknown>;

/** What a check does to one run of a scenario. */
export interface Meddler {
  /** Returns the cluster that the scenario gets. */
  attach(driver: Driver): TestCluster;
  /** The outside call waits for a promise that it returns. */
  beforeCall?(name: string): Promise<void> | undefined;
  afterCall(name: string): void;
}

/** A killed process does not get to its `catch` blocks. */
export function never(): Promise<never> {
  return new Promise(() => undefined);
}

export async function play(scenario: Scenario, meddler: Meddler, normalize?: Normalize): Promise<EndState> {
  let driver: Driver | undefined;
  const outside = await scenario({
    createCluster(options) {
      if (driver) throw new Error('A scenario makes one cluster, not two');
      driver = assemble(options);
      driver.server.store.revision += FIRST_REVISION;
      return meddler.attach(driver);
    },
    crashPoint:
      (name, call) =>
      async (...args) => {
        // While no manager runs, the caller is the test.
        const life = driver?.isRunning || driver?.life?.isAlive ? driver.life : undefined;
        const isKilled = (): boolean => life?.isAlive === false;
        if (isKilled()) return never();
        const delay = meddler.beforeCall?.(name);
        if (delay) await delay;
        const result = await call(...args);
        if (life?.isAlive) meddler.afterCall(name);
        return isKilled() ? never() : result;
      },
  });
  if (!driver) throw new Error('The scenario must make its cluster with the createCluster that it is given');
  return endStateOf(driver.server.store, outside, normalize);
}

/** Takes two undisturbed runs. If they differ, no later difference would prove anything. */
export function assertRepeatable(first: EndState, second: EndState, disturbance: 'crash' | 'race'): void {
  const noise = compareEndStates(first, second);
  if (noise.length > 0)
    throw new Error(
      `The scenario ends differently each time, even with no ${disturbance}. Leave this out with \`normalize\`:\n${listing(noise)}`,
    );
}
