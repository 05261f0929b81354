import { EventEmitter, once } from 'node:events';
import type { ObjectName } from '@evenkeel/runtime';

/** The state that a sample is meant to reach, and a part of the message that goes with it. */
export interface Expectation {
  /** As kubectl takes it: `dw/healthy`. */
  readonly name: string;
  readonly state: string;
  readonly message: string;
}

export function rowName(type: string, { name, namespace = 'default' }: ObjectName): string {
  return namespace === 'default' ? `${type}/${name}` : `${type}/${name} -n ${namespace}`;
}

/** One object as the terminal shows it. */
export interface Row extends Expectation {
  /** It will stay so unless somebody acts. */
  readonly isFinal: boolean;
}

/** The latest state of every object that `dev` shows. */
export class Board {
  private readonly rows = new Map<string, Row>();
  private readonly changes = new EventEmitter();

  constructor(private readonly onChange: (row: Row) => void) {}

  update(row: Row): void {
    const { state, message } = this.rowOf(row.name);
    this.rows.set(row.name, row);
    if (state !== row.state || message !== row.message) this.onChange(row);
    this.changes.emit('change');
  }

  rowOf(name: string): Row {
    return this.rows.get(name) ?? { name, state: 'Pending', message: '', isFinal: false };
  }

  meets(expected: Expectation): boolean {
    const { state, message } = this.rowOf(expected.name);
    return state === expected.state && message.includes(expected.message);
  }

  /** Resolves when all of them are final, or the signal aborts. */
  async settled(samples: readonly Expectation[], signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !samples.every(({ name }) => this.rowOf(name).isFinal))
      await once(this.changes, 'change', { signal }).catch(() => undefined);
  }
}
