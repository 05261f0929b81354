import { messageOf } from '@evenkeel/runtime';
import type { Driver } from '../driver/driver';
import { listing } from '../history/listing';
import { describeRequest } from '../history/request-pattern';
import { assemble, type TestClusterOptions } from '../setup/assemble';
import { TestCluster } from '../test-cluster';
import { compareEndStates, type EndState, endStateOf, type Normalize } from './end-state';

/** What a scenario builds its world from, anew in each replay. */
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

/** How `checkCrashSafety` compares the outcomes of its runs. */
export interface CrashSafetyOptions {
  /** Drops what may rightly differ between two runs, such as a random password. */
  readonly normalize?: Normalize;
}

/** The points at which `checkCrashSafety` crashed the manager. */
export interface CrashSafetyReport {
  /** The writes and outside calls after which a crash was tried. */
  readonly crashPoints: readonly string[];
}

/** A crash changed how the scenario ends. */
export class NotCrashSafeError extends Error {
  override readonly name = 'NotCrashSafeError';
}

/** A killed process does not get to its `catch` blocks. */
function never(): Promise<never> {
  return new Promise(() => undefined);
}

/** One run of the scenario, with at most one crash. */
class Replay implements ScenarioTools {
  readonly points: string[] = [];
  private driver: Driver | undefined;

  constructor(private readonly crashAfter?: number) {}

  readonly createCluster: ScenarioTools['createCluster'] = (options) => {
    if (this.driver) throw new Error('A scenario makes one cluster, not two');
    this.driver = assemble(options);
    this.driver.afterWrite = (write) => {
      if (write.refusedWith === undefined) this.reach(describeRequest(write));
    };
    return new TestCluster(this.driver);
  };

  readonly crashPoint: ScenarioTools['crashPoint'] =
    (name, call) =>
    async (...args) => {
      const life = this.driver?.life;
      const isKilled = (): boolean => life?.isAlive === false;
      if (isKilled()) return never();
      const result = await call(...args);
      if (life?.isAlive) this.reach(name);
      return isKilled() ? never() : result;
    };

  async run(scenario: Scenario, normalize: Normalize): Promise<EndState> {
    const outside = await scenario(this);
    if (!this.driver)
      throw new Error('The scenario must make its cluster with the createCluster that it is given');
    return endStateOf(this.driver.server.store, outside, normalize);
  }

  private reach(point: string): void {
    if (this.points.push(point) === this.crashAfter) this.driver?.kill();
  }
}

/**
 * Runs the scenario undisturbed, then once more for each write that the controllers made, killing and
 * restarting the manager just after that write. Rejects unless every run ends in the same state.
 */
export async function checkCrashSafety(
  scenario: Scenario,
  options: CrashSafetyOptions = {},
): Promise<CrashSafetyReport> {
  const normalize: Normalize = options.normalize ?? ((object) => object);
  const reference = new Replay();
  const expected = await reference.run(scenario, normalize);
  const { points } = reference;
  if (points.length === 0)
    throw new Error('The controllers wrote nothing, so there is no crash to try; does the scenario settle?');

  const noise = compareEndStates(expected, await new Replay().run(scenario, normalize));
  if (noise.length > 0)
    throw new Error(
      `The scenario ends differently each time, even with no crash. Leave this out with \`normalize\`:\n${listing(noise)}`,
    );

  for (const [index, point] of points.entries()) {
    const crash = `After a crash at step ${index + 1} of ${points.length} (${point})`;
    const actual = await new Replay(index + 1).run(scenario, normalize).catch((cause: unknown) => {
      throw new NotCrashSafeError(`${crash}, the scenario failed: ${messageOf(cause)}`, { cause });
    });
    const differences = compareEndStates(expected, actual);
    if (differences.length > 0)
      throw new NotCrashSafeError(`${crash}, the end state differs:\n${listing(differences)}`);
  }
  return { crashPoints: points };
}
