import type { Choices } from './choices';
import type { Journal } from './journal';

type Ending = () => void;

/** Something that is kept from happening: a delivery, a reconcile, a request or the manager's return. */
export interface Delay {
  readonly name: string;
  /** How many calls of `settle` it may outlive. */
  readonly reach: number;
  /** Whether it changes anything even if nothing overtakes it. */
  readonly mattersAlone?: boolean;
  readonly end: Ending;
  /** Other ways to end, once it has outlived so many calls. */
  otherEndings?(age: number): Ending[];
}

interface OpenDelay {
  readonly delay: Delay;
  age: number;
  isOvertaken: boolean;
  /** Set when it has been chosen to outlive the current round. */
  goesOn: boolean;
}

/** The delays in force. Each lasts until nothing else moves, and may then last into the next round. */
export class Delays {
  private open: OpenDelay[] = [];

  constructor(
    private readonly choices: Choices,
    private readonly journal: Journal,
  ) {}

  get isAnyOpen(): boolean {
    return this.open.length > 0;
  }

  get outlivesRound(): boolean {
    return this.open.some(({ goesOn }) => goesOn);
  }

  add(delay: Delay): void {
    this.open.push({ delay, age: 0, isOvertaken: delay.mattersAlone ?? false, goesOn: false });
  }

  /** Something has happened that would usually have come after them. */
  overtake(): void {
    for (const open of this.open) open.isOvertaken = true;
  }

  beginRound(): void {
    for (const open of this.open) open.goesOn = false;
  }

  /** Decides the fate of one delay. False if there is none to decide. */
  decideNext(mayOutliveRound: boolean): boolean {
    const [first, ...later] = this.open.filter(({ goesOn }) => !goesOn);
    if (!first) return false;
    const open = this.choices.choose('which delay ends', [first, ...later], 'overlap');
    const { delay, age, isOvertaken } = open;
    const ending = (end: Ending) => (): void => {
      this.open = this.open.filter((other) => other !== open);
      end();
    };
    const goOn = (): void => {
      Object.assign(open, { age: age + 1, isOvertaken: true, goesOn: true });
      this.journal.noteOutlived();
    };
    const rest = [
      ...(mayOutliveRound && age < delay.reach ? [goOn] : []),
      ...(delay.otherEndings?.(age) ?? []).map(ending),
    ];
    // To end a delay that nothing has overtaken would only repeat the usual order.
    const [plain = ending(delay.end), ...others] = isOvertaken ? [ending(delay.end), ...rest] : rest;
    this.choices.choose(`the end of ${delay.name}, ${age}`, [plain, ...others], 'sequel')();
    return true;
  }

  endAll(): void {
    for (const { delay } of this.open.splice(0)) delay.end();
  }

  /** For a manager that has died, with its watches, queues and requests. */
  dropAll(): void {
    this.open = [];
  }
}
