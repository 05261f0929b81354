import type { Informer } from '../cache/informer';
import type { Change } from '../cache/mirror';
import type { Topic } from '../cache/subscriptions';
import { type Kind, kindId } from '../kind/kind';
import type { KubeObject } from '../object/object';

export interface Wakeup {
  readonly kind: Kind;
  readonly change: Change;
  /** Set where the change's objects have been let go. */
  readonly event?: 'added' | 'changed' | 'deleted';
}

export function eventOf({ event, change: { before, after } }: Wakeup): NonNullable<Wakeup['event']> {
  return event ?? (Boolean(before) === Boolean(after) ? 'changed' : after ? 'added' : 'deleted');
}

export function describeWakeup(wakeup: Wakeup): string {
  return `${wakeup.kind.kind} ${wakeup.change.key} ${eventOf(wakeup)}`;
}

/** One subscription to the cache. */
export interface Read {
  readonly informer: Informer;
  readonly topic: Topic;
  /** The namespace that a list or a lookup kept to. */
  readonly within: string | undefined;
  readonly cancel: () => void;
}

/** A key counts as under way for so many reconciles after a write, since what it waits for may not wake it first. */
export const UNDERWAY_RECONCILES = 4;

const NO_READS: readonly Read[] = [];

/**
 * What one reconcile has read, for as long as it is the key's latest. While it runs, wake-ups are
 * held back: the echo of a write can arrive before its response says that the write was ours.
 */
export class ReadSet {
  /** One is kept for each object, so it has no list or set before it has something to put there. */
  private subscriptions: Read[] | undefined;
  private cancellations: (() => void)[] | undefined;
  private running: { held?: Wakeup[]; ownWrites?: Set<string> } | undefined = {};

  constructor(
    readonly key: string,
    private readonly wake: (readSet: ReadSet, wakeup: Wakeup) => void,
    /** How many reconciles ago the key last wrote. */
    public sinceWrite = UNDERWAY_RECONCILES,
  ) {}

  get reads(): readonly Read[] {
    return this.subscriptions ?? NO_READS;
  }

  add(informer: Informer, topic: Topic, within?: string): void {
    if (!this.running) return;
    const { kind } = informer.view;
    const cancel = informer.subscriptions.add(topic, (change) => this.notify({ kind, change }));
    (this.subscriptions ??= []).push({ informer, topic, within, cancel });
  }

  /** For a source outside the cache. `start` returns what ends it. */
  follow(start: (notify: (wakeup: Wakeup) => void) => () => void): void {
    if (this.running) (this.cancellations ??= []).push(start((wakeup) => this.notify(wakeup)));
  }

  notify(wakeup: Wakeup): void {
    if (this.running) (this.running.held ??= []).push(wakeup);
    else this.wake(this, wakeup);
  }

  wrote(kind: Kind, { metadata }: KubeObject): void {
    this.noteWrite(`${kindId(kind)}@${metadata.resourceVersion}`);
  }

  deleted(uid: string): void {
    this.noteWrite(uid);
  }

  /** Delivers the wake-ups that the reconcile did not cause itself. */
  end(): void {
    if (!this.running) return;
    const { held, ownWrites } = this.running;
    this.running = undefined;
    if (!held) return;
    const isOwn = ({ kind, change: { before, after, version } }: Wakeup): boolean =>
      ownWrites !== undefined &&
      (ownWrites.has(`${kindId(kind)}@${version ?? ''}`) ||
        (before !== undefined && !after && ownWrites.has(before.metadata.uid)));
    for (const wakeup of held) if (!isOwn(wakeup)) this.wake(this, wakeup);
  }

  cancel(): void {
    this.running = undefined;
    for (const { cancel } of this.subscriptions?.splice(0) ?? NO_READS) cancel();
    for (const cancel of this.cancellations?.splice(0) ?? []) cancel();
  }

  private noteWrite(id: string): void {
    if (!this.running) return;
    this.sinceWrite = 0;
    (this.running.ownWrites ??= new Set()).add(id);
  }
}
