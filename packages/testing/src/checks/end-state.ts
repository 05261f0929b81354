import { Event, isList, isRecord, jsonEqual, keyOf, type KubeObject } from '@evenkeel/runtime';
import { ownValue, tryParseJson } from '@evenkeel/runtime/internal';
import type { Store } from '../storage/store';
import { withMetadata } from '../server/edits';

/** Maps an object to what should be compared of it; undefined leaves it out. */
export type Normalize = (object: KubeObject) => unknown;

/** Values by the name that a failure gives them. */
export type EndState = ReadonlyMap<string, unknown>;

/** These tell how an object came about, not what it is. */
function withoutHistory(object: KubeObject): KubeObject {
  return withMetadata(object, {
    ...{ uid: '', resourceVersion: '', generation: undefined, managedFields: undefined },
    ownerReferences: object.metadata.ownerReferences?.map((owner) => ({ ...owner, uid: '' })),
  });
}

function asJson(value: unknown): unknown {
  const spellOut = (_key: string, child: unknown): unknown => {
    if (child instanceof Map) return Object.fromEntries(child);
    if (!(child instanceof Set)) return child;
    // A crash may change the order in which the members were added.
    return [...child]
      .map((member) => JSON.stringify(member, spellOut))
      .sort()
      .map(tryParseJson);
  };
  return value === undefined ? undefined : tryParseJson(JSON.stringify(value, spellOut));
}

export function endStateOf(store: Store, outside: unknown, normalize: Normalize): EndState {
  const objects = store.all().filter(({ object }) => !Event.is(object));
  return new Map([
    ...objects.map(({ object }): [string, unknown] => [
      `${object.kind} ${keyOf(object)}`,
      normalize(withoutHistory(object)),
    ]),
    ['the value that the scenario returned', asJson(outside)],
  ]);
}

export function differences(expected: unknown, actual: unknown, path: string): string[] {
  if (jsonEqual(expected, actual)) return [];
  if (isRecord(expected) && isRecord(actual)) {
    return Object.keys({ ...expected, ...actual }).flatMap((key) =>
      differences(ownValue(expected, key), ownValue(actual, key), `${path}.${key}`),
    );
  }
  if (isList(expected) && isList(actual) && expected.length === actual.length)
    return expected.flatMap((item, i) => differences(item, actual[i], `${path}[${i}]`));
  const show = (value: unknown): string => (value === undefined ? 'absent' : JSON.stringify(value));
  return [`${path && `${path} `}is ${show(actual)}, not ${show(expected)}`];
}

/** One line for each difference. */
export function compareEndStates(expected: EndState, actual: EndState): string[] {
  return [...new Set([...expected.keys(), ...actual.keys()])].flatMap((name) => {
    const [wanted, found] = [expected.get(name), actual.get(name)];
    if (wanted !== undefined && found === undefined) return `${name} is missing`;
    if (wanted === undefined && found !== undefined) return `${name} is left over`;
    return differences(wanted, found, '').map((difference) => `${name}: ${difference}`);
  });
}
