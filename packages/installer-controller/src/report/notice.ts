import { keyOf, type KubeObject, type ObjectName, type ReconcileContext } from '@evenkeel/runtime';

/** Something to tell the administrator, as an Event and a log line. */
export interface Notice {
  readonly type: 'Normal' | 'Warning';
  readonly reason: string;
  readonly message: string;
}

export const normal = (reason: string, message: string): Notice => ({ type: 'Normal', reason, message });
export const warning = (reason: string, message: string): Notice => ({ type: 'Warning', reason, message });

/** Events expire after an hour, so one that still holds is renewed. */
const RENEW_MS = 30 * 60_000;

type Context = Pick<ReconcileContext, 'events' | 'log' | 'clock'>;

export function announce(
  object: KubeObject,
  { type, reason, message }: Notice,
  { events, log }: Context,
): void {
  events[type === 'Normal' ? 'normal' : 'warning'](object, reason, message);
  log[type === 'Normal' ? 'info' : 'warn'](message, { reason });
}

/** What stands in each object's way, so that a pass which finds the same again stays quiet. */
export class Noticeboard {
  private readonly posted = new Map<string, { readonly text: string; readonly at: number }>();

  /** Replaces the object's notices. True if that cleared the last of them. */
  post(object: KubeObject, notices: readonly Notice[], context: Context): boolean {
    const key = keyOf(object);
    if (notices.length === 0) return this.posted.delete(key);
    const [text, at] = [JSON.stringify([object.metadata.uid, notices]), context.clock.now()];
    const last = this.posted.get(key);
    if (last?.text === text && at - last.at < RENEW_MS) return false;
    this.posted.set(key, { text, at });
    for (const notice of notices) announce(object, notice, context);
    return false;
  }

  forget(name: ObjectName): void {
    this.posted.delete(keyOf(name));
  }
}
