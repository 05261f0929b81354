import { jsonHash } from '@evenkeel/runtime';

/** One option at one point of a run. Points have names, so a deviation keeps its meaning when another is dropped. */
export interface Deviation {
  readonly point: string;
  readonly option: number;
}

/** How a run departs from the usual order, earliest first. */
export type Plan = readonly Deviation[];

/** `sequel` only says how an earlier deviation goes on. `overlap` begins another while that one is felt. */
export type Relation = 'sequel' | 'overlap' | 'apart';

export interface Alternative extends Deviation {
  readonly relation: Relation;
}

const POINT_LENGTH = 8;
const TOKEN = /^[\da-f]{8}\d{1,4}(-[\da-f]{8}\d{1,4})*$/;

export function tokenOf(plan: Plan): string {
  return plan.map(({ point, option }) => `${point}${option}`).join('-');
}

export function planOf(token: string): Plan {
  if (!TOKEN.test(token)) throw new TypeError(`"${token}" is not a token from a failure of checkRaces`);
  return token
    .split('-')
    .map((part) => ({ point: part.slice(0, POINT_LENGTH), option: Number(part.slice(POINT_LENGTH)) }));
}

/** Makes every choice of one run, by a plan. */
export class Choices {
  /** What the run has reached of its plan. */
  readonly taken: Deviation[] = [];
  /** What it could have done otherwise since. Leaving out the earlier ones gives each plan one way to be found. */
  readonly alternatives: Alternative[] = [];
  private readonly visits = new Map<string, number>();

  constructor(private readonly plan: Plan) {}

  /** The first option is the usual order. */
  choose<T>(name: string, options: readonly [T, ...T[]], relation: Relation): T {
    if (options.length === 1) return options[0];
    const visit = (this.visits.get(name) ?? 0) + 1;
    this.visits.set(name, visit);
    const point = jsonHash([name, visit]).slice(0, POINT_LENGTH);
    const deviation = this.plan.find((planned) => planned.point === point);
    const chosen = deviation && options[deviation.option];
    if (deviation && chosen !== undefined) {
      this.taken.push(deviation);
      this.alternatives.length = 0;
      return chosen;
    }
    for (let option = 1; option < options.length; option++)
      this.alternatives.push({ point, option, relation });
    return options[0];
  }
}
