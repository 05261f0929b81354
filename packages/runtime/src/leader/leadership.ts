import { InterruptedError } from '../controller/errors';

/** Whether this process may act. A host that runs its own election passes one to `createManager`. */
export interface Leadership {
  /** Asked just before every write, so it should check the time and not only a flag. */
  isLeader(): boolean;
  /** Calls the listener whenever `isLeader` changes. Returns a function that stops doing so. */
  onChange(listener: () => void): () => void;
}

export const soleLeader: Leadership = { isLeader: () => true, onChange: () => () => undefined };

/** What gives the right to write: the leadership, or the tenure of a shard. */
export type Authority = Pick<Leadership, 'isLeader'>;

export function assertLeader(authority: Authority): void {
  if (!authority.isLeader()) throw new InterruptedError('refusing to write without the lease');
}
