import type { Observable } from 'rxjs';
import type { Environment } from '../environment';
import type { Logger } from '../log/logger';
import { isRecord, stringAt } from '../object/json';
import type { ObjectRef } from '../object/object';
import { filter, retry } from '../libraries/rx';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';

/** Subscribes again after an error, which would otherwise end the triggers for good. */
export function followTriggers(
  triggers: Observable<ObjectRef>,
  env: Environment,
  log: Logger,
  signal: AbortSignal,
): Observable<ObjectRef> {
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
  return triggers.pipe(retry({ delay }), filter(isRef));
}
