import { filter, type Observable, retry, type Subscription } from 'rxjs';
import type { Environment } from '../environment';
import type { Logger } from '../log/logger';
import type { ObjectRef } from '../object/object';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';
import { Activity } from './activity';
import type { Task } from './controller';
import type { Workplace } from './workplace';

/** Runs a task until it returns or the signal aborts. */
export async function superviseTask(task: Task, workplace: Workplace, signal: AbortSignal): Promise<void> {
  const { env } = workplace.connection;
  const log = workplace.log.child({ task: task.name });
  const backoff = new Backoff(env);
  const isStopped = (): boolean => signal.aborted;
  while (!isStopped()) {
    try {
      await task.run(new Activity(workplace, signal).context(log));
      return;
    } catch (error) {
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
  const isRef = (value: unknown): value is ObjectRef => typeof value === 'object' && value !== null;
  return triggers.pipe(retry({ delay }), filter(isRef)).subscribe(onTrigger);
}
