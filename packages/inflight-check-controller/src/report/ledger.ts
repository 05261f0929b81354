import type { CheckFinding, Inspection } from '../check/inspect';

const REPEAT_MS = 600_000;
/** With the count of the rest, this stays under the ten messages at which Events are folded into one. */
const MAX_EVENTS = 8;

/** What to say about a node after one look. */
export interface Announcements {
  /** New findings that get an Event each. */
  readonly fresh: readonly CheckFinding[];
  /** New findings beyond the cap. */
  readonly overflow: readonly CheckFinding[];
  /** Whether the overflow gets an Event with its count, which it does once in a period. */
  readonly countsOverflow: boolean;
  /** Lasting findings that are due again. They share one Event. */
  readonly repeated: readonly CheckFinding[];
  readonly hasRecovered: boolean;
}

function identify({ check, reason, subject }: CheckFinding): string {
  return JSON.stringify([check, reason, subject]);
}

/** What has been said about one node, and so what is worth saying next. Times are from a monotonic clock. */
export class Ledger {
  private current = new Map<string, CheckFinding>();
  /** Outlives a finding by one period, so that one which flaps is not new each time. */
  private readonly announcedAt = new Map<string, number>();
  private repeatedAt = -Infinity;
  private period = { startedAt: -Infinity, events: 0, hasOverflowed: false };
  private owesRecovery = false;

  get findings(): CheckFinding[] {
    return [...this.current.values()];
  }

  /** When a lasting finding is next due. `Infinity` if there is none. */
  get repeatsAt(): number {
    let oldest = Infinity;
    for (const id of this.current.keys()) oldest = Math.min(oldest, this.announcedAt.get(id) ?? Infinity);
    return Math.max(oldest, this.repeatedAt) + REPEAT_MS;
  }

  record({ findings, failures }: Inspection, now: number): Announcements {
    // A check that failed has not shown that its earlier findings are gone.
    const unverified = this.findings.filter(({ check }) =>
      failures.some((failure) => failure.check === check),
    );
    this.current = new Map([...unverified, ...findings].map((finding) => [identify(finding), finding]));
    for (const [id, time] of this.announcedAt)
      if (!this.current.has(id) && now - time >= REPEAT_MS) this.announcedAt.delete(id);

    const repeated = now >= this.repeatsAt ? this.announce((time) => time <= now - REPEAT_MS, now) : [];
    if (repeated.length > 0) this.repeatedAt = now;
    const capped = this.cap(
      this.announce((time) => time === Infinity, now),
      now,
    );
    this.owesRecovery ||= repeated.length > 0 || capped.fresh.length > 0 || capped.countsOverflow;

    const hasRecovered = this.owesRecovery && this.current.size === 0;
    if (hasRecovered) {
      // The last word is now "recovered", so a relapse is news.
      this.announcedAt.clear();
      this.owesRecovery = false;
    }
    return { ...capped, repeated, hasRecovered };
  }

  /** Marks the findings that are due by when they were last announced, which is `Infinity` for never. */
  private announce(isDue: (lastTime: number) => boolean, now: number): CheckFinding[] {
    const due = [...this.current].filter(([id]) => isDue(this.announcedAt.get(id) ?? Infinity));
    for (const [id] of due) this.announcedAt.set(id, now);
    return due.map(([, finding]) => finding);
  }

  private cap(news: readonly CheckFinding[], now: number): Omit<Announcements, 'repeated' | 'hasRecovered'> {
    if (news.length > 0 && now - this.period.startedAt >= REPEAT_MS)
      this.period = { startedAt: now, events: 0, hasOverflowed: false };
    const fresh = news.slice(0, MAX_EVENTS - this.period.events);
    const overflow = news.slice(fresh.length);
    const countsOverflow = overflow.length > 0 && !this.period.hasOverflowed;
    this.period.events += fresh.length;
    this.period.hasOverflowed ||= countsOverflow;
    return { fresh, overflow, countsOverflow };
  }
}
