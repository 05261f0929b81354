import {
  Event,
  isList,
  isRecord,
  jsonEqual,
  type JsonRecord,
  type KubeObject,
  listAt,
  valueAt,
} from '@evenkeel/runtime';
import { ownValue, tryParseJson } from '@evenkeel/runtime/internal';
import type { Store } from '../storage/store';
import { anonymizer, titleOf, withoutHistory } from './without-history';

/** Maps an object to what should be compared of it; undefined leaves it out. */
export type Normalize = (object: KubeObject) => unknown;

/** Values by the name that a failure gives them. */
export type EndState = ReadonlyMap<string, unknown>;

const RETURNED = 'the value that the scenario returned';

function spellOut(_key: string, child: unknown): unknown {
  if (child instanceof Map) return Object.fromEntries(child);
  if (!(child instanceof Set)) return child;
  // A crash may change the order in which the members were added.
  return [...child]
    .map((member) => JSON.stringify(member, spellOut))
    .sort()
    .map(tryParseJson);
}

export function endStateOf(store: Store, outside: unknown, normalize: Normalize = (same) => same): EndState {
  const objects = store.all().flatMap(({ object }) => (Event.is(object) ? [] : object));
  const anonymous = anonymizer(objects);
  const anonymize = (value: unknown): unknown => {
    if (typeof value === 'string') return anonymous(value);
    if (isList(value)) return value.map(anonymize);
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [anonymous(key), anonymize(child)]),
    );
  };
  const entry = (name: string, value: unknown): [string, unknown] => [
    anonymous(name),
    value === undefined ? undefined : anonymize(tryParseJson(JSON.stringify(value, spellOut))),
  ];
  return new Map([
    ...objects.map((object) => entry(titleOf(object), normalize(withoutHistory(object)))),
    entry(RETURNED, outside),
  ]);
}

/**
 * Among several writers, the order of a list tells only who came first. But one author decides what a controlled
 * object holds, and in a pod's spec another order is another command, or at least a rollout.
 */
function hasOrder(record: JsonRecord, field: string): boolean {
  if (isList(record.containers)) return true;
  const owners = listAt(record, 'metadata', 'ownerReferences');
  return !['metadata', 'status'].includes(field) && owners.some((owner) => valueAt(owner, 'controller'));
}

function isAlike(a: unknown, b: unknown, isOrdered: boolean): boolean {
  if (isOrdered) return jsonEqual(a, b);
  if (isRecord(a) && isRecord(b))
    return Object.keys({ ...a, ...b }).every((key) =>
      isAlike(ownValue(a, key), ownValue(b, key), hasOrder(a, key)),
    );
  if (!isList(a) || !isList(b) || a.length !== b.length) return jsonEqual(a, b);
  const unmatched = [...b];
  return a.every((item) => {
    const index = unmatched.findIndex((other) => isAlike(item, other, false));
    return index >= 0 && unmatched.splice(index, 1).length > 0;
  });
}

export function differences(expected: unknown, actual: unknown, path: string, isOrdered = true): string[] {
  const isSame = (a: unknown, b: unknown): boolean => isAlike(a, b, isOrdered);
  if (isSame(expected, actual)) return [];
  if (isRecord(expected) && isRecord(actual)) {
    return Object.keys({ ...expected, ...actual }).flatMap((key) => {
      const below = isOrdered || hasOrder(expected, key);
      return differences(ownValue(expected, key), ownValue(actual, key), `${path}.${key}`, below);
    });
  }
  if (isList(expected) && isList(actual) && expected.length === actual.length)
    return expected.flatMap((item, i) => differences(item, actual[i], `${path}[${i}]`, isOrdered));
  if (isList(expected) && isList(actual) && [...expected, ...actual].every(isRecord)) {
    // Whole lists of objects would be cut off before the difference.
    const only = (these: readonly unknown[], those: readonly unknown[], verb: string): string[] =>
      these
        .filter((item) => !those.some((other) => isSame(item, other)))
        .map((item) => `${path && `${path} `}${verb} ${JSON.stringify(item)}`);
    const lines = [...only(expected, actual, 'lacks'), ...only(actual, expected, 'also has')];
    if (lines.length > 0) return lines;
  }
  const show = (value: unknown): string => (value === undefined ? 'absent' : JSON.stringify(value));
  return [`${path && `${path} `}is ${show(actual)}, not ${show(expected)}`];
}

/** One line for each difference. */
export function compareEndStates(expected: EndState, actual: EndState): string[] {
  return [...new Set([...expected.keys(), ...actual.keys()])].flatMap((name) => {
    const [wanted, found] = [expected.get(name), actual.get(name)];
    if (wanted !== undefined && found === undefined) return `${name} is missing`;
    if (wanted === undefined && found !== undefined) return `${name} is left over`;
    return differences(wanted, found, '', name === RETURNED).map((difference) => `${name}: ${difference}`);
  });
}
