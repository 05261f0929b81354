import { isList, isRecord, keyOf, type KubeObject } from '@evenkeel/runtime';
import { isHashAnnotation, mapValues } from '@evenkeel/runtime/internal';
import { withMetadata, withStatus } from '../server/edits';

const TIMES_OF_CHANGE = new Set(['lastTransitionTime', 'lastUpdateTime']);
const UID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const SUFFIX_LENGTH = 5;
/** Where a check starts its versions, so that one can be told from any other number. */
export const FIRST_REVISION = 7_351_000_000;
const VERSION = /\b7351\d{6}\b/g;

export function titleOf(object: KubeObject): string {
  return `${object.kind} ${keyOf(object)}`;
}

/** Leaves out what tells how an object came about, and not what it is. */
export function withoutHistory(object: KubeObject): KubeObject {
  const { generation, ownerReferences, annotations = {} } = object.metadata;
  const kept = Object.entries(annotations).filter(([key]) => !isHashAnnotation(key));
  const timeless = (value: unknown, key = ''): unknown => {
    if (TIMES_OF_CHANGE.has(key)) return '';
    if (key === 'observedGeneration') return value === generation ? 'current' : 'outdated';
    if (isList(value)) return value.map((item) => timeless(item));
    return isRecord(value) ? mapValues(value, timeless) : value;
  };
  return withMetadata('status' in object ? withStatus(object, timeless(object.status)) : object, {
    ...{ uid: '', resourceVersion: '', creationTimestamp: '' },
    ...{ generation: undefined, managedFields: undefined },
    annotations: kept.length > 0 ? Object.fromEntries(kept) : undefined,
    ownerReferences: ownerReferences?.map((owner) => ({ ...owner, uid: '' })),
  });
}

function generatedPrefixOf({ metadata: { name, generateName } }: KubeObject): string | undefined {
  const prefix = name.slice(0, -SUFFIX_LENGTH);
  return prefix !== '' && generateName?.slice(0, 58) === prefix ? prefix : undefined;
}

function replacing(names: ReadonlyMap<string, string>, text: string): string {
  return [...names].reduce((result, [name, standIn]) => result.replaceAll(name, standIn), text);
}

/**
 * Returns a function that replaces, in any string, the uids, versions and generated names of these objects by
 * stand-ins. The server picks them, so they depend on what came and went before, and in which order.
 */
export function anonymizer(objects: readonly KubeObject[]): (text: string) => string {
  const generated = objects.flatMap((object) => {
    const prefix = generatedPrefixOf(object);
    return prefix === undefined ? [] : { object, prefix, name: object.metadata.name };
  });
  const prefixes = new Map(generated.map(({ name, prefix }) => [name, prefix]));
  const byContent = generated
    .map((one) => ({ ...one, content: replacing(prefixes, JSON.stringify(withoutHistory(one.object))) }))
    .sort((a, b) => a.content.replace(UID, '').localeCompare(b.content.replace(UID, '')));
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const { name, prefix } of byContent) {
    const count = (counts.get(prefix) ?? 0) + 1;
    counts.set(prefix, count);
    names.set(name, prefix + String(count).padStart(SUFFIX_LENGTH, 'x'));
  }
  const standIns = (field: 'uid' | 'resourceVersion'): Map<string, string> =>
    new Map(objects.map((one) => [one.metadata[field], `the ${field} of ${titleOf(one)}`]));
  const [uids, versions] = [standIns('uid'), standIns('resourceVersion')];
  return (text) => {
    const withoutUids = text.replace(UID, (uid) => uids.get(uid) ?? uid);
    const unversioned = withoutUids.replace(VERSION, (one) => versions.get(one) ?? 'an old resourceVersion');
    return replacing(names, unversioned);
  };
}
