import { seededRandom } from '../time/seeded-random';
import type { Alternative, Plan } from './choices';

/** What the search needs to know of a run. */
export interface Outcome {
  readonly taken: Plan;
  readonly alternatives: readonly Alternative[];
  /** `void` shows nothing: the test relied on what the run had kept from happening. */
  readonly verdict: 'same' | 'different' | 'void';
}

/** A run, and the deviations that could yet be added to it. */
interface Stem {
  readonly plan: Plan;
  readonly isSingle: boolean;
  readonly near: Alternative[];
  readonly far: Alternative[];
}

/** Deviations that overlap in time are the ones most likely to need each other. */
const NEAR_SHARE = 0.8;
/** Of the combinations, so many are pairs. */
const PAIR_SHARE = 0.7;
const MAX_PLAN_LENGTH = 12;
/** With no budget, combinations follow until there have been so many runs, and never fewer than so many of them. */
const [USUAL_RUNS, MIN_COMBINATIONS] = [150, 20];

/** Decides which plans to run: each deviation alone, in each way that it can go on, and then combinations. */
export class Search<T extends Outcome> {
  singles = 0;
  combinations = 0;
  discarded = 0;
  private readonly untried: Plan[];
  private stems: Stem[] = [];
  private readonly random: () => number;

  constructor(
    private readonly run: (plan: Plan) => Promise<T>,
    /** Those of the undisturbed run. */
    alternatives: readonly Alternative[],
    seed: number,
  ) {
    this.untried = alternatives.map((deviation) => [deviation]);
    this.random = seededRandom(seed);
  }

  get untriedSingles(): number {
    return this.untried.length;
  }

  get isExhausted(): boolean {
    return this.untried.length + this.stems.length === 0;
  }

  /** Resolves to the first run that ends differently, shrunk. */
  async find(budget?: number): Promise<T | undefined> {
    for (let left = this.runsLeft(budget); left > 0; left = this.runsLeft(budget)) {
      // A budget that is too small is spread over the whole scenario.
      const single = this.untried.length > left ? this.draw(this.untried) : this.untried.shift();
      const plan = single ?? this.nextCombination();
      if (!plan) break;
      const outcome = await this.run(plan);
      this[single ? 'singles' : 'combinations']++;
      if (outcome.verdict === 'different') return this.shrink(outcome);
      if (outcome.verdict === 'void') this.discarded++;
      this.branch(outcome, single !== undefined);
    }
    return undefined;
  }

  private runsLeft(budget: number | undefined): number {
    const { singles, combinations, untriedSingles } = this;
    const total = budget ?? Math.max(USUAL_RUNS, singles + untriedSingles + MIN_COMBINATIONS);
    return total - singles - combinations;
  }

  private branch({ taken: plan, alternatives, verdict }: Outcome, isSingle: boolean): void {
    const stem: Stem = { plan, isSingle, near: [], far: [] };
    for (const next of alternatives) {
      if (isSingle && next.relation === 'sequel') this.untried.push([...plan, next]);
      else if (verdict === 'same' && plan.length < MAX_PLAN_LENGTH)
        stem[next.relation === 'apart' ? 'far' : 'near'].push(next);
    }
    if (stem.near.length + stem.far.length > 0) this.stems.push(stem);
  }

  private nextCombination(): Plan | undefined {
    const wantsNear = this.random() < NEAR_SHARE;
    const wantsPair = this.random() < PAIR_SHARE;
    const fitting = this.stems.filter(({ near, far }) => (wantsNear ? near : far).length > 0);
    const best = fitting.filter(({ isSingle }) => isSingle === wantsPair);
    const stem = this.draw([best, fitting].find(({ length }) => length > 0) ?? [...this.stems]);
    if (!stem) return undefined;
    const { plan, near, far } = stem;
    const next = wantsNear ? (this.draw(near) ?? this.draw(far)) : (this.draw(far) ?? this.draw(near));
    if (near.length + far.length === 0) this.stems = this.stems.filter((other) => other !== stem);
    return next && [...plan, next];
  }

  /** Takes a random item out of the list. */
  private draw<Item>(items: Item[]): Item | undefined {
    return items.splice(Math.floor(this.random() * items.length), 1)[0];
  }

  /** Drops deviations, one or two at a time, for as long as the run still ends differently. */
  private async shrink(failure: T): Promise<T> {
    const { taken } = failure;
    for (const count of [1, 2].filter((dropped) => dropped < taken.length)) {
      for (let index = 0; index + count <= taken.length; index++) {
        const outcome = await this.run(taken.filter((_, other) => other < index || other >= index + count));
        if (outcome.verdict === 'different') return this.shrink(outcome);
      }
    }
    return failure;
  }
}
