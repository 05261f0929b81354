import { LRUCache } from 'lru-cache';
import type { DefinedController } from '../definition/controller';
import type { Environment } from '../environment';
import type { Kind } from '../kind/kind';
import { isRecord, tryParseJson } from '../object/json';
import type { ReconcileCall, ReconcileHook, ReconcileReport } from '../reconcile/hook';
import { type Account, accountOf } from './account';
import type { ExplainedReconcile } from './explanation';

/** For the keys that fail or fight, and as much again for all others. */
export const BUDGET_BYTES = 2 * 1024 * 1024;
/** What V8 needs around an entry and around each of its runs, rounded up. */
const [ENTRY_BYTES, RUN_BYTES] = [400, 120];
const MAX_RUNS = 8;
/** The last that wrote made the object what it is, so they outlast the idle ones that follow. */
const KEPT_WRITERS = 2;
/** Beyond so many keys, those that neither write nor fail are taken in slowly. A flood would only evict itself. */
const FREE_KEYS = 500;
const QUIET_KEY_INTERVAL_MS = 20;
const WINDOW_MS = 5 * 60_000;

/** Reconciles in a row that went alike. */
interface Run {
  /** An `Account`. As JSON its size is known, and no slice of a string can keep a body alive. */
  readonly text: string;
  readonly endedAt: number;
  readonly durationMs: number;
  readonly times: number;
  readonly wrote: boolean;
}

/** What is remembered of one object under one controller. */
export interface Entry {
  readonly controller: string;
  readonly key: string;
  readonly uid: string;
  /** Newest first. */
  readonly runs: readonly Run[];
  /** Its last reconcile failed, or else one of its last two undid another's write. */
  readonly trouble: 'failing' | 'fighting' | undefined;
  readonly undid: boolean;
  /** The number of a span of time, and the reconciles in it and in the one before. */
  readonly counts: readonly [window: number, current: number, previous: number];
}

function sizeOf({ key, runs }: Entry): number {
  const bytesOf = (text: string): number => text.length * (Buffer.byteLength(text) > text.length ? 2 : 1);
  return runs.reduce((sum, { text }) => sum + RUN_BYTES + bytesOf(text), ENTRY_BYTES + key.length);
}

function trimmed(runs: readonly Run[]): readonly Run[] {
  if (runs.length <= MAX_RUNS) return runs;
  const kept = runs.filter(({ wrote }) => wrote).slice(0, KEPT_WRITERS);
  const dropped = runs.findLast((run) => !kept.includes(run));
  return runs.filter((run) => run !== dropped);
}

function countsAt(now: number, entry: Entry | undefined): Entry['counts'] {
  const window = Math.floor(now / WINDOW_MS);
  const [last, current, previous] = entry?.counts ?? [NaN, 0, 0];
  return last === window ? [window, current, previous] : [window, 0, last === window - 1 ? current : 0];
}

export function recentRunsOf(entry: Entry | undefined, now: number): number {
  const [, current, previous] = countsAt(now, entry);
  return current + previous;
}

export function accountsOf(entry: Entry | undefined): (Account & ExplainedReconcile)[] {
  const isAccount = (value: unknown): value is Account => isRecord(value);
  return (entry?.runs ?? []).flatMap(({ text, endedAt, durationMs, times }) => {
    const account = tryParseJson(text);
    return isAccount(account)
      ? { endedAt: new Date(endedAt).toISOString(), durationMs, times, ...account }
      : [];
  });
}

/** The last few reconciles of each key, within a fixed budget of memory. */
export class History {
  /** Apart, so that no number of healthy keys can push out one that fails. */
  private readonly troubled = new LRUCache<string, Entry>({ maxSize: BUDGET_BYTES, sizeCalculation: sizeOf });
  private readonly calm = new LRUCache<string, Entry>({ maxSize: BUDGET_BYTES, sizeCalculation: sizeOf });
  private readonly kinds: ReadonlyMap<string, Kind>;
  private nextQuietKeyAt = -Infinity;

  constructor(
    controllers: readonly DefinedController[],
    private readonly env: Pick<Environment, 'clock' | 'log'>,
  ) {
    this.kinds = new Map(controllers.map(({ name, declarations }) => [name, declarations.primary.kind]));
  }

  readonly hook: ReconcileHook = (call, next) =>
    next(call).then((report) => {
      try {
        this.record(call, report);
      } catch (error) {
        this.env.log.debug('Cannot remember a reconcile', { key: call.key, error });
      }
      return report;
    });

  /** By its uid, so that an object inherits nothing from an earlier one of its name. */
  get(controller: string, uid: string): Entry | undefined {
    const id = `${uid} ${controller}`;
    return this.troubled.peek(id) ?? this.calm.peek(id);
  }

  entries(): Entry[] {
    return [...this.troubled.values(), ...this.calm.values()];
  }

  private record(call: ReconcileCall, report: ReconcileReport): void {
    const { controller, key } = call;
    const { uid } = call.object.metadata;
    const hasFailed = report.outcome === 'error' || report.outcome === 'requeue';
    const known = this.get(controller, uid);
    if (!known && !hasFailed && report.writes.length === 0 && !this.admitsQuietKey()) return;
    const kind = this.kinds.get(controller);
    if (!kind) return;

    const endedAt = this.env.clock.now();
    const account = accountOf(kind, call, report, endedAt);
    const text = JSON.stringify(account);
    const [latest, ...earlier] = known?.runs ?? [];
    const durationMs = Math.round(report.durationMs * 10) / 10;
    const run = { text, endedAt, durationMs, times: 1, wrote: account.writes.length > 0 };
    const runs =
      latest?.text === text
        ? [{ ...run, times: latest.times + 1 }, ...earlier]
        : trimmed([run, ...(known?.runs ?? [])]);
    const undid = account.writes.some(({ undoes }) => undoes);
    const trouble = hasFailed ? 'failing' : undid || known?.undid ? 'fighting' : undefined;
    const [window, current, previous] = countsAt(endedAt, known);
    const [into, outOf] = trouble ? [this.troubled, this.calm] : [this.calm, this.troubled];
    const id = `${uid} ${controller}`;
    outOf.delete(id);
    into.set(id, { controller, key, uid, runs, trouble, undid, counts: [window, current + 1, previous] });
  }

  private admitsQuietKey(): boolean {
    if (this.calm.size < FREE_KEYS && this.calm.calculatedSize < BUDGET_BYTES / 2) return true;
    const now = this.env.clock.monotonic();
    if (now < this.nextQuietKeyAt) return false;
    this.nextQuietKeyAt = now + QUIET_KEY_INTERVAL_MS;
    return true;
  }
}
