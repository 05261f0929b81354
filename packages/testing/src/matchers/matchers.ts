import { inspect } from 'node:util';
import {
  Event,
  isManifest,
  jsonEqual,
  keyOf,
  listAt,
  type LogLevel,
  type ObjectRef,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { listing } from '../history/listing';
import { describeRequest, matchesRequest, type RequestPattern } from '../history/request-pattern';
import { TestCluster } from '../test-cluster';

/** A string must be equal; a regular expression must match somewhere. */
export type TextPattern = string | RegExp;

/** What `toHaveCondition` matches beyond type and status. */
export interface ConditionPattern {
  readonly reason?: TextPattern;
  readonly message?: TextPattern;
}

/** What `toHaveEvent` matches. A field that is left out matches anything. */
export interface EventPattern extends ConditionPattern {
  readonly type?: 'Normal' | 'Warning';
  /** The object that the Event is about. */
  readonly object?: ObjectRef;
}

/** What `toHaveLogged` matches. A field that is left out matches anything. */
export interface LogPattern {
  readonly level?: LogLevel;
  readonly message?: TextPattern;
  /** Those not listed may be anything. */
  readonly fields?: Readonly<Record<string, unknown>>;
}

interface MatcherResult {
  readonly pass: boolean;
  message(): string;
}

function fits(pattern: object, actual: unknown): boolean {
  return Object.entries(pattern).every(([field, wanted]: [string, unknown]) => {
    const value = valueAt(actual, field);
    if (wanted instanceof RegExp) return typeof value === 'string' && value.search(wanted) >= 0;
    return wanted === undefined || jsonEqual(wanted, value);
  });
}

function show(value: unknown): string {
  return inspect(value, { breakLength: Infinity });
}

/** A miss lists all that there is; an unwanted match lists the matches. */
function search<T>(
  wanted: string,
  all: readonly T[],
  matches: (item: T) => boolean,
  describe: (item: T) => string,
): MatcherResult {
  const found = all.filter(matches);
  const pass = found.length > 0;
  return {
    pass,
    message: () =>
      `Expected ${pass ? 'no' : 'a'} ${wanted}, but found:\n${listing((pass ? found : all).map(describe))}`,
  };
}

function asCluster(received: unknown, matcher: string): TestCluster {
  if (received instanceof TestCluster) return received;
  throw new TypeError(`${matcher} is for a test cluster, as in expect(cluster).${matcher}()`);
}

function describeCondition(condition: unknown): string {
  const [type, status, reason, message] = ['type', 'status', 'reason', 'message'].map((field) =>
    stringAt(condition, field),
  );
  return [[type, status].join('='), reason, message && JSON.stringify(message)].filter(Boolean).join(' ');
}

function isAbout({ involvedObject }: Event, ref: ObjectRef): boolean {
  const { name, namespace } = 'metadata' in ref ? ref.metadata : ref;
  return fits({ name, namespace, kind: valueAt(ref, 'kind') }, involvedObject);
}

/** For `expect.extend`. Importing the package registers them wherever `expect` is a global. */
export const matchers = {
  toHaveCondition(
    received: unknown,
    type: string,
    status?: string,
    details: ConditionPattern = {},
  ): MatcherResult {
    // Thrown, so that `.not` does not pass on an object that is missing.
    if (!isManifest(received))
      throw new TypeError(`Expected an object with the condition ${type}, but got ${show(received)}`);
    const wanted = [
      status ? `${type}=${status}` : type,
      ...(Object.keys(details).length > 0 ? [show(details)] : []),
    ];
    return search(
      `condition ${wanted.join(' ')} on ${received.kind} ${keyOf(received)}`,
      listAt(received, 'status', 'conditions'),
      (condition) => fits({ type, status, ...details }, condition),
      describeCondition,
    );
  },

  toHaveEvent(received: unknown, { object, ...pattern }: EventPattern = {}): MatcherResult {
    return search(
      `recorded Event like ${show(pattern)}${object ? ` about ${keyOf(object)}` : ''}`,
      asCluster(received, 'toHaveEvent').list(Event),
      (event) => fits(pattern, event) && (!object || isAbout(event, object)),
      ({ type, reason, message, involvedObject: { kind, name = '', namespace } }) =>
        [type, reason, kind, keyOf({ name, namespace }), JSON.stringify(message)].join(' '),
    );
  },

  toHaveLogged(received: unknown, wanted: LogPattern | TextPattern = {}): MatcherResult {
    const { fields = {}, ...pattern }: LogPattern =
      typeof wanted === 'string' || wanted instanceof RegExp ? { message: wanted } : wanted;
    return search(
      `log line like ${show(wanted)}`,
      asCluster(received, 'toHaveLogged').logs,
      (entry) => fits(pattern, entry) && fits(fields, entry.fields),
      (entry) => `${entry.level} ${entry.message} ${JSON.stringify(entry.fields)}`,
    );
  },

  toHaveWritten(received: unknown, pattern: RequestPattern = {}): MatcherResult {
    const description = describeRequest(pattern);
    return search(
      description ? `write like "${description}"` : 'write',
      asCluster(received, 'toHaveWritten').writes,
      (write) => write.refusedWith === undefined && matchesRequest(pattern, write),
      (write) => describeRequest(write) + (write.refusedWith ? ` (refused with ${write.refusedWith})` : ''),
    );
  },
};
