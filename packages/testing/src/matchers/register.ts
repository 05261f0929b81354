import type {} from 'expect';
import type { RequestPattern } from '../history/request-pattern';
import {
  type ConditionPattern,
  type EventPattern,
  type LogPattern,
  matchers,
  type TextPattern,
} from './matchers';

/** The matchers' signatures. Jest gets them by itself; for another runner, merge them into its assertions. */
export interface ClusterMatchers<R> {
  /** The object has a condition of this type, and of this status, reason and message if they are given. */
  toHaveCondition(type: string, status?: 'True' | 'False' | 'Unknown', details?: ConditionPattern): R;
  /** The cluster holds such an Event. */
  toHaveEvent(pattern?: EventPattern): R;
  /** The cluster's manager or one of its controllers has logged such a line. */
  toHaveLogged(pattern?: LogPattern | TextPattern): R;
  /** The cluster's controllers have sent such a write, and the server accepted it. */
  toHaveWritten(pattern?: RequestPattern): R;
}

/* eslint-disable @typescript-eslint/no-namespace, @typescript-eslint/no-empty-object-type -- merging into these is how jest learns the types of matchers */
declare global {
  namespace jest {
    interface Matchers<R> extends ClusterMatchers<R> {}
  }
}

declare module 'expect' {
  interface Matchers<R> extends ClusterMatchers<R> {}
}
/* eslint-enable */

function isExtensible(value: unknown): value is { extend(added: typeof matchers): void } {
  return typeof value === 'function' && 'extend' in value && typeof value.extend === 'function';
}

const globalExpect: unknown = Reflect.get(globalThis, 'expect');
if (isExtensible(globalExpect)) globalExpect.extend(matchers);
