import { AsyncLocalStorage } from 'node:async_hooks';
import { messageOf } from '@evenkeel/runtime';
import { assertKnownKeys, type KnownKeys } from '@evenkeel/runtime/internal';
import type { CrashSafetyOptions } from '../checks/crash-safety';
import { compareEndStates, type EndState } from '../checks/end-state';
import { assertRepeatable, type Meddler, play, type Scenario } from '../checks/scenario';
import type { Driver } from '../driver/driver';
import { listing } from '../history/listing';
import { TestCluster } from '../test-cluster';
import { Choices, type Plan, planOf, tokenOf } from './choices';
import type { Step } from './journal';
import { type Origin, Race } from './race';
import type { Pause } from './script';
import { type Outcome, Search } from './search';
import { Story } from './story';

/** How far `checkRaces` searches, and how it compares the outcomes of its runs. */
export interface RaceOptions extends CrashSafetyOptions {
  /** The most other orders to try. Default: every single deviation, and then some combinations. */
  readonly budget?: number;
  /** Another seed tries other combinations. Default: 1. */
  readonly seed?: number;
  /** The token of a failure. Only that order is tried. */
  readonly replay?: string;
}

/** How much `checkRaces` has explored. */
export interface RaceReport {
  /** The orders that were tried, besides the usual one. */
  readonly runs: number;
  /** How many of them had one deviation. The others combined several. */
  readonly singles: number;
  /** Above zero if a given `budget` ended before the single deviations did. At least so many are left. */
  readonly untriedSingles: number;
  /** The runs that showed nothing, because the test relied on something that they had delayed. */
  readonly discarded: number;
  /** All this in a sentence. */
  readonly summary: string;
}

/** Another order of events changed how the scenario ends. The message tells how. */
export class RaceError extends Error {
  override readonly name = 'RaceError';

  constructor(
    message: string,
    /** For the option `replay`. */
    readonly token: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const OPTIONS: KnownKeys<RaceOptions> = { normalize: true, budget: true, seed: true, replay: true };
const MAX_SEED = 10_000_000;

/** Brings a race to the cluster that the scenario makes. */
class Run implements Meddler {
  readonly choices: Choices;
  race: Race | undefined;

  constructor(
    plan: Plan,
    private readonly usual: readonly Pause[],
    private readonly origins: AsyncLocalStorage<Origin>,
  ) {
    this.choices = new Choices(plan);
  }

  get steps(): readonly Step[] {
    return this.race?.journal.steps ?? [];
  }

  attach(driver: Driver): TestCluster {
    const cluster = new TestCluster(driver);
    this.race = new Race(driver, this.choices, this.usual, this.origins);
    return this.race.script.follow(cluster);
  }

  beforeCall(name: string): Promise<void> | undefined {
    return this.race?.beforeCall(`the call \`${name}\``);
  }

  afterCall(name: string): void {
    this.race?.afterCall(`the call \`${name}\``);
  }
}

interface Result extends Outcome {
  readonly steps: readonly Step[];
  readonly differences: readonly string[];
  /** Set if the scenario threw. */
  readonly failure?: { readonly cause: unknown };
}

async function judge(run: Run, ending: Promise<EndState>, expected: EndState): Promise<Result> {
  const end = await ending.then(
    (actual) => ({ differences: compareEndStates(expected, actual) }),
    (cause: unknown) => ({ differences: [], failure: { cause } }),
  );
  const { taken, alternatives } = run.choices;
  const differs = 'failure' in end || end.differences.length > 0;
  const verdict = run.race?.isVoid ? 'void' : differs ? 'different' : 'same';
  return { ...end, taken, alternatives, verdict, steps: run.steps };
}

function errorFor({ taken, steps, differences, failure }: Result, usual: readonly Step[]): Error {
  if (taken.length === 0)
    return new Error(
      `The scenario does not always end the same, even with no race:\n${listing(failure ? [messageOf(failure.cause)] : differences)}`,
      failure,
    );
  const story = new Story(steps, differences);
  const contrast = story.contrastWith(usual);
  const token = tokenOf(taken);
  const lines = [
    'In this order of events, the scenario ends differently:',
    listing(story.tell()),
    failure
      ? `The scenario then failed: ${messageOf(failure.cause)}`
      : `In the end:\n${listing(differences)}`,
    ...(contrast.length > 0 ? [`In the usual order:\n${listing(contrast)}`] : []),
    `To run only this order, pass { replay: '${token}' }.`,
  ];
  return new RaceError(lines.join('\n'), token, failure);
}

function reportOf({
  singles,
  combinations,
  untriedSingles,
  discarded,
  isExhausted,
}: Search<Result>): RaceReport {
  const tried =
    untriedSingles > 0
      ? `The budget ended after ${singles} single deviations, with at least ${untriedSingles} untried`
      : `Tried all ${singles} single deviations, and ${isExhausted ? 'all ' : ''}${combinations} combinations`;
  const summary = `${tried}${discarded > 0 ? `; ${discarded} runs showed nothing` : ''}.`;
  return { runs: singles + combinations, singles, untriedSingles, discarded, summary };
}

function reportOfReplay(plan: Plan, { taken, verdict }: Result): RaceReport {
  const summary =
    taken.length === plan.length
      ? 'Replayed one order.'
      : `The scenario has changed: it reached ${taken.length} of the token's ${plan.length} choices.`;
  return { runs: 1, singles: 0, untriedSingles: 0, discarded: Number(verdict === 'void'), summary };
}

function assertCount(name: string, value: number, max: number): void {
  if (!Number.isInteger(value) || value < 1 || value > max)
    throw new RangeError(`The ${name} of checkRaces is a whole number from 1 to ${max}, not ${value}`);
}

/**
 * Runs the scenario in the usual order, and then in others that a real cluster allows: with a watch that lags,
 * a reconcile or a request that comes late, a lost answer, a relist or a restart. Rejects with a `RaceError`
 * unless every run ends in the same state.
 */
export async function checkRaces(scenario: Scenario, options: RaceOptions = {}): Promise<RaceReport> {
  assertKnownKeys('checkRaces', options, OPTIONS);
  const { normalize, budget, seed = 1, replay } = options;
  if (budget !== undefined) assertCount('budget', budget, 1_000_000);
  assertCount('seed', seed, MAX_SEED);
  const replayed = replay === undefined ? undefined : planOf(replay);
  const origins = new AsyncLocalStorage<Origin>();
  try {
    // The first run shows where the test reads, and only then can the second tell which choices there are.
    const first = new Run([], [], origins);
    const expected = await play(scenario, first, normalize);
    const pauses = first.race?.script.pauses ?? [];
    const usual = new Run([], pauses, origins);
    assertRepeatable(expected, await play(scenario, usual, normalize), 'race');
    if (!usual.race?.hasReconciled)
      throw new Error('Nothing was reconciled, so there is no race to try; does the scenario settle?');

    const attempt = (plan: Plan): Promise<Result> => {
      const run = new Run(plan, pauses, origins);
      return judge(run, play(scenario, run, normalize), expected);
    };
    if (replayed) {
      const result = await attempt(replayed);
      if (result.verdict === 'different') throw errorFor(result, usual.steps);
      return reportOfReplay(replayed, result);
    }
    const search = new Search(attempt, usual.choices.alternatives, seed);
    const failure = await search.find(budget);
    if (failure) throw errorFor(failure, usual.steps);
    return reportOf(search);
  } finally {
    // While it is on, every promise of the process is slower.
    origins.disable();
  }
}
