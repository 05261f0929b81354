import type { Kind } from '../../kind/kind';
import { overlap } from '../../object/changed-paths';
import { doublingDelay } from '../../time/backoff';
import type { Clock } from '../../time/clock';
import type { Lineage } from './lineage';
import { type Cause, Footprint } from './footprint';
import { goesOn, replacesSame, SIGNS, type Suspicion, suspicionOf, writesOnlyTime } from './suspicion';
import { CONTENT, isSameObject, pathsOf, stageOf, type Transition, writtenPaths } from './transition';

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 60_000;
/** For what may yet be long work that is getting somewhere. */
const MAX_PACE_MS = 1000;
/** A key that is free to run and shows no sign of a loop for this long starts afresh. */
const QUIET_MS = 6000;
/** A shorter `requeueAfter` is no timer. */
export const AT_ONCE_MS = 10;
const MAX_CAUSES = 16;
/** Reconciles in this manager that each woke the next, with no news from outside. */
const MAX_CHAIN = 200;

export interface Wait {
  readonly waitMs: number;
  readonly loop: Suspicion;
  /** True once for each wait. */
  readonly isNews: boolean;
}

/** Watches one key for loops, and says how long it must wait. */
export class Brake {
  private latest: Suspicion | undefined;
  /** A loop is assumed at 1. */
  private score = 0;
  /** How many waits the loop has earned, and how many were reported. */
  private delays = 0;
  private announced = 0;
  private freeAt = -Infinity;
  /** What a reconcile with no cause showed. `asked` while one is due. */
  private idempotence: 'unknown' | 'asked' | 'holds' | 'fails' = 'unknown';
  /** Since the last reconcile began. Undefined stands for a trigger. */
  private causes: (Cause | undefined)[] = [];
  private wokenAt = 0;
  private wroteAt = -Infinity;
  /** The answers to these writes may hold others' changes, which cannot be told from ours. */
  private ownVersions: readonly string[] = [];

  constructor(
    private readonly subject: { readonly kind: Kind; readonly key: string },
    private readonly clock: Clock,
    private readonly lineage: Lineage,
  ) {}

  /** The one that it is slowed down for. */
  get loop(): Suspicion | undefined {
    return this.delays > 0 ? this.latest : undefined;
  }

  get isOn(): boolean {
    return this.freeAt > this.clock.monotonic();
  }

  /** Undefined when the key may run. Call it when the key is due. */
  wait(): Wait | undefined {
    const { loop } = this;
    const waitMs = this.freeAt - this.clock.monotonic();
    if (waitMs <= 0 || !loop) return undefined;
    // A writer that is only busy shows itself within the first two waits.
    const isNews = this.announced < this.delays && (loop.sign !== 'answered' || this.delays > 2);
    this.announced = this.delays;
    return { waitMs, loop, isNews };
  }

  woken(change: Cause | undefined): void {
    const now = this.clock.monotonic();
    const isOwn = change?.version !== undefined && this.ownVersions.includes(change.version);
    const cause = isOwn ? { kind: change.kind, key: change.key, version: change.version } : change;
    if (this.causes.length === 0) this.wokenAt = now;
    // Beyond the limit, a change counts only if it is the first of its sort.
    const sortOf = (other: Cause | undefined): unknown =>
      other && (isSameObject(other, this.subject) || other.kind);
    if (this.causes.length < MAX_CAUSES || !this.causes.map(sortOf).includes(sortOf(cause)))
      this.causes.push(cause);

    // An answer comes at once. Whoever writes this late is going on without us.
    if (this.loop?.sign === 'answered' && now - this.wroteAt > (this.freeAt - this.wroteAt) / 2) this.reset();
    else if (this.loop && cause && this.isUsersEdit(cause)) this.release();
  }

  /** Lets the next reconcile run at once. */
  private release(): void {
    this.freeAt = Math.min(this.freeAt, this.clock.monotonic());
  }

  /** Call it when a reconcile begins. */
  begin(): Footprint {
    const footprint = new Footprint(
      this.causes,
      this.wokenAt - this.wroteAt,
      this.clock.monotonic(),
      this.lineage,
    );
    this.causes = [];
    return footprint;
  }

  /**
   * `deliver` reports the changes that came during the reconcile, which may explain what it wrote. True asks for
   * another reconcile at once: a key that then writes nothing follows a busy object, and is in no loop of its own.
   */
  end(footprint: Footprint, requeueAfterMs: number, deliver: () => void): boolean {
    const { rewrites, causes, startedAt } = footprint;
    if (rewrites.length > 0) {
      this.wroteAt = this.clock.monotonic();
      this.ownVersions = rewrites.flatMap(({ after }) => after?.metadata.resourceVersion ?? []);
    }
    deliver();
    if (startedAt - this.freeAt > QUIET_MS) this.reset();

    const wasAsked = this.idempotence === 'asked';
    if (wasAsked) this.idempotence = causes.length > 0 ? 'unknown' : rewrites.length > 0 ? 'fails' : 'holds';
    if (wasAsked && this.idempotence === 'holds') this.score = this.delays = this.announced = 0;
    const suspicion =
      wasAsked && this.idempotence !== 'holds' ? this.latest : this.suspect(footprint, requeueAfterMs);
    if (this.startsAfresh(suspicion)) this.reset();
    if (!suspicion) return false;

    this.latest = suspicion;
    this.score += 1 / SIGNS[suspicion.sign].patience;
    this.freeAt = this.clock.monotonic();
    // Tenths do not quite add up to one.
    if (this.score < 0.9999) return false;
    if (suspicion.sign === 'restless' && this.idempotence === 'unknown' && !wasAsked) {
      this.idempotence = 'asked';
      return true;
    }
    const maxMs = suspicion.sign === 'steps' || suspicion.sign === 'chain' ? MAX_PACE_MS : MAX_DELAY_MS;
    this.freeAt += doublingDelay(this.delays++, FIRST_DELAY_MS, maxMs);
    return false;
  }

  private suspect(footprint: Footprint, requeueAfterMs: number): Suspicion | undefined {
    const { gapMs, rewrites, chainLength } = footprint;
    const causes = footprint.causes.filter((cause) => cause !== undefined);
    const hasOnlyCause = (isAbout: (change: Transition) => boolean): boolean =>
      [...footprint.causes, ...this.causes].every((cause) => cause && isAbout(cause));
    const found = suspicionOf({
      causes,
      hasOnlyCause,
      gapMs,
      rewrites,
      isIdempotent: this.idempotence === 'holds',
    });
    if (found) return found;
    // While a key waits, unrelated causes gather. Its loop goes on all the same.
    const { loop } = this;
    if (loop && goesOn(loop, causes, rewrites) && !causes.some((cause) => this.isUsersEdit(cause)))
      return loop;

    if (chainLength < MAX_CHAIN && requeueAfterMs >= AT_ONCE_MS) return undefined;
    const [rewrite] = rewrites;
    const isProgress = requeueAfterMs >= 0 && !rewrites.every((one) => writesOnlyTime(one, this.clock.now()));
    const sign = chainLength >= MAX_CHAIN ? 'chain' : isProgress ? 'steps' : 'spin';
    return { sign, rewrite, paths: rewrite ? writtenPaths(rewrite) : [] };
  }

  /** Work in steps has come to its end, or the key's own spec was changed to something new. */
  private startsAfresh(next: Suspicion | undefined): boolean {
    const { latest } = this;
    if (latest?.sign === 'spin' || latest?.sign === 'steps') return next === undefined;
    const isOwnSpec =
      next?.rewrite && isSameObject(next.rewrite, this.subject) && stageOf(next.paths) === CONTENT;
    return (
      isOwnSpec === true && next.sign === 'undone' && latest !== undefined && !replacesSame(next, latest)
    );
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
    this.latest = undefined;
    this.idempotence = 'unknown';
    this.score = this.delays = this.announced = 0;
    this.release();
  }
}
