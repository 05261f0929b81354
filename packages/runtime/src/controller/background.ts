import { filter, type Observable, retry, type Subscription } from 'rxjs';
import type { Environment } from '../environment';
import type { Logger } from '../log/logger';
import { isRecord, stringAt } from '../object/json';
import type { ObjectRef } from '../object/object';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';
import { AbortScope, untilAborted } from '../time/scope';
import { Activity } from './activity';
import type { Task } from './controller';
import { InterruptedError } from './errors';
import type { Workplace } from './workplace';

/** Runs a task until the signal aborts, and again whenever it or one of its subscriptions fails. */
export async function superviseTask(task: Task, workplace: Workplace, signal: AbortSignal): Promise<void> {
  const { env } = workplace.connection;
  const log = workplace.log.child({ task: task.name });
  const backoff = new Backoff(env);
  const isStopped = (): boolean => signal.aborted;
  while (!isStopped()) {
    const attempt = new AbortScope(signal);
    try {
      let fail: (error: unknown) => void = () => undefined;
      const failure = new Promise<never>((_, reject) => (fail = reject));
      const running = async (): Promise<void> =>
        task.run(new Activity(workplace, attempt.signal).context(log, fail));
      await Promise.race([running(), failure]);
      // Its subscriptions outlive its return.
      await untilAborted(signal, failure);
    } catch (error) {
      // What it subscribed to or started must not go on beside the next attempt.
      attempt.abort(new InterruptedError('the task has failed'));
      if (!isStopped()) log.error('Task failed; restarting it', { error });
      await sleep(env.clock, backoff.next(), signal);
    }
  }
}

/** Subscribes again after an error, which would otherwise end the triggers for good. */
export function followTriggers(
  triggers: Observable<ObjectRef>,
  { env, log, signal }: { env: Environment; log: Logger; signal: AbortSignal },
  onTrigger: (ref: ObjectRef) => void,
): Subscription {
  const backoff = new Backoff(env);
  const delay = (error: unknown): Promise<void> => {
    log.error('External triggers failed; subscribing again', { error });
    return sleep(env.clock, backoff.next(), signal);
  };
  // A JavaScript caller may emit anything, and a throw in a subscriber would end the process.
  const isRef = (value: unknown): value is ObjectRef => {
    const name =
      isRecord(value) && 'metadata' in value ? stringAt(value.metadata, 'name') : stringAt(value, 'name');
    if (!name) log.warn('Ignoring a trigger that names no object');
    return Boolean(name);
  };
  return triggers.pipe(retry({ delay }), filter(isRef)).subscribe(onTrigger);
}
