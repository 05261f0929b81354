import type { Logger } from '../log/logger';
import { keyOf, type KubeObject, type ObjectName } from '../object/object';
import type { Clock } from '../time/clock';

/** Something to tell the administrator, as an Event and a log line. */
export interface Notice {
  readonly type: 'normal' | 'warning';
  readonly reason: string;
  readonly message: string;
}

export const normal = (reason: string, message: string): Notice => ({ type: 'normal', reason, message });
export const warning = (reason: string, message: string): Notice => ({ type: 'warning', reason, message });

/** Events expire after an hour, so one that still holds is renewed. */
const RENEW_MS = 30 * 60_000;

interface Audience {
  readonly events: Record<Notice['type'], (object: KubeObject, reason: string, message: string) => void>;
  readonly log: Logger;
  readonly clock: Clock;
}

export function announce(
  object: KubeObject,
  { type, reason, message }: Notice,
  { events, log }: Audience,
): void {
  events[type](object, reason, message);
  log[type === 'normal' ? 'info' : 'warn'](message, { reason });
}

/** What was last said about each object, so that a reconcile which finds the same again stays quiet. */
export class Noticeboard {
  private readonly posted = new Map<string, { readonly text: string; readonly at: number }>();

  /** Replaces the object's notices, and announces them if they are news. True if that cleared the last of them. */
  post(object: KubeObject, notices: readonly Notice[], audience: Audience): boolean {
    if (notices.length === 0) return this.posted.delete(keyOf(object));
    if (this.isNews(object, notices, audience.clock.now()))
      for (const notice of notices) announce(object, notice, audience);
    return false;
  }

  /** Notes what is about to be said, for a caller that says it in its own way. Without `now`, it is never renewed. */
  isNews(object: KubeObject, content: unknown, now = 0): boolean {
    const text = JSON.stringify([object.metadata.uid, content]);
    const last = this.posted.get(keyOf(object));
    if (last?.text === text && now - last.at < RENEW_MS) return false;
    this.posted.set(keyOf(object), { text, at: now });
    return true;
  }

  forget(name: ObjectName): void {
    this.posted.delete(keyOf(name));
  }
}
