import type { Kind } from '../kind/kind';
import { overlap } from '../object/changed-paths';
import { doublingDelay } from '../time/backoff';
import type { Clock } from '../time/clock';
import { formatDuration } from '../value/duration';
import type { Lineage } from './lineage';
import { type Cause, Round } from './round';
import {
  CONTENT,
  goesOn,
  isSameObject,
  pathsOf,
  stageOf,
  type Suspicion,
  suspicionOf,
  type Transition,
  writtenPaths,
} from './suspicion';

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 60_000;
/** A key that is free to run and shows no sign of a loop for this long starts afresh. */
const QUIET_MS = 6000;
/** A shorter `requeueAfter` is no timer. */
export const AT_ONCE_MS = 10;
const MAX_CAUSES = 16;
/** Reconciles in this manager that each woke the next, with no news from outside. */
const MAX_CHAIN = 200;

export interface Hold {
  readonly waitMs: number;
  readonly loop: Suspicion;
  /** True once for each wait. */
  readonly isNews: boolean;
}

/** Watches one key for loops, and says how long it must wait. */
export class Brake {
  /** Set from when the patience has run out until the loop has ended. */
  private loop: Suspicion | undefined;
  /** Since the last reconcile began. Undefined stands for a trigger, or for changes beyond the limit. */
  private causes: (Cause | undefined)[] = [];
  private wokenAt = 0;
  private wroteAt = -Infinity;
  /** The answers to these writes may hold others' changes, which cannot be told from ours. */
  private ownVersions: readonly string[] = [];
  /** A loop is assumed at 1. */
  private score = 0;
  private delays = 0;
  private announced = 0;
  private freeAt = -Infinity;

  constructor(
    private readonly subject: { readonly kind: Kind; readonly key: string },
    private readonly clock: Clock,
    private readonly lineage: Lineage,
  ) {}

  /** Undefined when the key may run. Call it when the key is due. */
  hold(): Hold | undefined {
    const waitMs = this.freeAt - this.clock.monotonic();
    if (waitMs <= 0 || !this.loop) return undefined;
    // A writer that is only busy shows itself within the first two waits.
    const isNews = this.announced < this.delays && (!this.loop.mayBeBusy || this.delays > 2);
    this.announced = this.delays;
    return { waitMs, loop: this.loop, isNews };
  }

  woken(change: Cause | undefined): void {
    // One change arrives once for each way in which the key depends on it.
    const isRepeat = (cause: Cause | undefined): boolean =>
      cause !== undefined &&
      change !== undefined &&
      isSameObject(cause, change) &&
      cause.version === change.version;
    if (this.causes.some(isRepeat)) return;
    const isOwn = change?.version !== undefined && this.ownVersions.includes(change.version);
    const cause = isOwn ? { kind: change.kind, key: change.key, version: change.version } : change;
    if (this.causes.length === 0) this.wokenAt = this.clock.monotonic();
    this.causes[Math.min(this.causes.length, MAX_CAUSES)] =
      this.causes.length < MAX_CAUSES ? cause : undefined;
    if (!this.loop) return;
    if (this.loop.mayBeBusy && this.causes.length > 1) this.reset();
    else if (cause && this.isUsersEdit(cause)) this.release();
  }

  /** Lets the next reconcile run at once. */
  release(): void {
    this.freeAt = Math.min(this.freeAt, this.clock.monotonic());
  }

  /** Call it when a reconcile begins. */
  begin(): Round {
    const round = new Round(this.causes, this.wokenAt - this.wroteAt, this.clock.monotonic(), this.lineage);
    this.causes = [];
    return round;
  }

  /** `deliver` reports the changes that came during the reconcile, which may explain what it wrote. */
  end(round: Round, requeueAfterMs: number, deliver: () => void): void {
    if (round.rewrites.length > 0) {
      this.wroteAt = this.clock.monotonic();
      this.ownVersions = round.rewrites.flatMap(({ after }) => after?.metadata.resourceVersion ?? []);
    }
    deliver();
    if (round.startedAt - this.freeAt > QUIET_MS) this.reset();
    const suspicion = this.suspect(round, requeueAfterMs);
    if (!suspicion) return;
    this.score += 1 / suspicion.patience;
    // Tenths do not quite add up to one.
    if (this.score > 0.999) this.loop = suspicion;
    const delayMs = this.loop ? doublingDelay(this.delays++, FIRST_DELAY_MS, MAX_DELAY_MS) : 0;
    this.freeAt = this.clock.monotonic() + delayMs;
  }

  private suspect(round: Round, requeueAfterMs: number): Suspicion | undefined {
    const { causes, gapMs, rewrites } = round;
    const hasOnlyCause = (isAbout: (change: Transition) => boolean): boolean =>
      [...causes, ...this.causes].every((cause) => cause && isAbout(cause));
    const known = causes.filter((cause) => cause !== undefined);
    const found = suspicionOf({ causes: known, hasOnlyCause, gapMs, rewrites });
    if (found) return found;

    // While a key waits, unrelated causes gather. Its loop goes on all the same.
    if (this.loop && goesOn(this.loop, known, rewrites) && !known.some((cause) => this.isUsersEdit(cause)))
      return this.loop;

    const [rewrite] = rewrites;
    const written = rewrite && { rewrite, paths: writtenPaths(rewrite) };
    if (round.chainLength >= MAX_CHAIN)
      return { ...written, patience: 1, explanation: 'reconciles keep waking each other' };
    if (requeueAfterMs >= AT_ONCE_MS) return undefined;
    return {
      ...written,
      patience: rewrite && requeueAfterMs >= 0 ? 100 : 10,
      explanation: `reconciles keep returning a \`requeueAfter\` of ${formatDuration(Math.max(requeueAfterMs, -Number.MAX_SAFE_INTEGER))}`,
    };
  }

  /** A new spec, or a deletion, does not wait for a loop over something else. */
  private isUsersEdit(cause: Cause): boolean {
    if (!isSameObject(cause, this.subject)) return false;
    if (cause.after?.metadata.deletionTimestamp !== cause.before?.metadata.deletionTimestamp) return true;
    const { rewrite, heard = [], paths = [] } = this.loop ?? {};
    const contested = rewrite && isSameObject(rewrite, this.subject) ? [...paths, ...heard] : [];
    const edited = pathsOf(cause).filter((path) => !contested.some((other) => overlap(path, other)));
    return stageOf(edited) === CONTENT && this.lineage.chainLengthAt(cause) < MAX_CHAIN / 2;
  }

  private reset(): void {
    this.loop = undefined;
    this.score = this.delays = this.announced = 0;
    this.release();
  }
}
