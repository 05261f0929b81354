import { messageOf } from '@evenkeel/runtime';
import { assertKnownKeys, type KnownKeys } from '@evenkeel/runtime/internal';
import type { Driver } from '../driver/driver';
import { listing } from '../history/listing';
import { describeRequest } from '../history/request-pattern';
import { TestCluster } from '../test-cluster';
import { compareEndStates, type Normalize } from './end-state';
import { assertRepeatable, type Meddler, play, type Scenario } from './scenario';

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

const OPTIONS: KnownKeys<CrashSafetyOptions> = { normalize: true };

/** Counts the points at which the manager could crash, and crashes it at one of them at most. */
class Crash implements Meddler {
  readonly points: string[] = [];
  private driver: Driver | undefined;

  constructor(private readonly crashAfter?: number) {}

  attach(driver: Driver): TestCluster {
    this.driver = driver;
    driver.afterWrite = (write) => {
      if (write.refusedWith === undefined) this.afterCall(describeRequest(write));
    };
    return new TestCluster(driver);
  }

  afterCall(point: string): void {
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
  assertKnownKeys('checkCrashSafety', options, OPTIONS);
  const { normalize } = options;
  const reference = new Crash();
  const expected = await play(scenario, reference, normalize);
  const { points } = reference;
  if (points.length === 0)
    throw new Error('The controllers wrote nothing, so there is no crash to try; does the scenario settle?');
  assertRepeatable(expected, await play(scenario, new Crash(), normalize), 'crash');

  for (const [index, point] of points.entries()) {
    const crash = `After a crash at step ${index + 1} of ${points.length} (${point})`;
    const actual = await play(scenario, new Crash(index + 1), normalize).catch((cause: unknown) => {
      throw new NotCrashSafeError(`${crash}, the scenario failed: ${messageOf(cause)}`, { cause });
    });
    const differences = compareEndStates(expected, actual);
    if (differences.length > 0)
      throw new NotCrashSafeError(`${crash}, the end state differs:\n${listing(differences)}`);
  }
  return { crashPoints: points };
}
