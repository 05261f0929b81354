import { InterruptedError } from '../errors';
import { Subject } from '../libraries/rx';
import { AbortScope } from '../time/scope';
import { type Election, type Hold, refuseWrite } from './election';

/** Whether this process may act. A host that runs its own election passes one to `createManager`. */
export interface Leadership {
  /** Asked just before every write, so it should check the time and not only a flag. */
  isLeader(): boolean;
  /** Calls the listener whenever `isLeader` changes. Returns a function that stops doing so. */
  onChange(listener: () => void): () => void;
}

/** For the only replica. */
export const ALWAYS_LEADER: Leadership = { isLeader: () => true, onChange: () => () => undefined };

/** Goes by the election of the program that hosts the manager, until the signal aborts. */
export class HostElection implements Election {
  holds: readonly Hold[] = [];
  readonly changes = new Subject<void>();
  private leading: AbortScope | undefined;

  constructor(
    private readonly leadership: Leadership,
    signal: AbortSignal,
  ) {
    signal.addEventListener(
      'abort',
      leadership.onChange(() => this.follow()),
    );
    this.follow();
  }

  holdOn(): Hold | undefined {
    return this.holds[0];
  }

  private follow(): void {
    const { leadership, leading } = this;
    if (leadership.isLeader() === (leading !== undefined)) return;
    this.leading = leading ? undefined : new AbortScope();
    this.holds = this.leading ? [this.holdUntil(this.leading.signal)] : [];
    leading?.abort(new InterruptedError('the lease is lost'));
    this.changes.next();
  }

  /** It is never handed over, though it may be lost. */
  private holdUntil(signal: AbortSignal): Hold {
    const assertValid = (): boolean => (!signal.aborted && this.leadership.isLeader()) || refuseWrite();
    return { signal, isOpen: true, assertValid, track: (work) => work };
  }
}
