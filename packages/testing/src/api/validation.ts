import { isLabelValue, jsonEqual, type KubeObject, type ManifestMeta, valueAt } from '@evenkeel/runtime';
import { DNS_SUBDOMAIN, isLabelKey } from '@evenkeel/runtime/internal';
import type { Resource } from './resource';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** A problem for each value that fails the test. */
export function each<T>(
  values: readonly T[],
  isValid: (value: T) => boolean,
  path: string,
  rule: string,
): string[] {
  return values
    .filter((value) => !isValid(value))
    .map((value) => `${path}: Invalid value: ${JSON.stringify(value)}: ${rule}`);
}

export function labelProblems(labels: ManifestMeta['labels'] = {}, path: string): string[] {
  return [
    ...each(Object.keys(labels), isLabelKey, path, 'must be a qualified name'),
    ...each(Object.values(labels), isLabelValue, path, "must be at most 63 letters, digits, '-', '_' or '.'"),
  ];
}

function metadataProblems(
  { kind, namePattern = DNS_SUBDOMAIN }: Resource,
  { metadata }: KubeObject,
): string[] {
  const { name, labels, annotations = {}, finalizers = [], ownerReferences = [] } = metadata;
  const isFinalizer = (text: string): boolean =>
    isLabelKey(text) && (!kind.builtIn || text.includes('/') || STANDARD_FINALIZERS.includes(text));
  const isTooLong = Buffer.byteLength(Object.entries(annotations).flat().join('')) > MAX_ANNOTATION_BYTES;
  const controllers = ownerReferences.filter(({ controller }) => controller);
  return [
    ...each([name], (text) => namePattern.test(text), 'metadata.name', `must match ${namePattern.source}`),
    ...labelProblems(labels, 'metadata.labels'),
    ...each(
      Object.keys(annotations),
      (key) => isLabelKey(key.toLowerCase()),
      'metadata.annotations',
      'must be a qualified name',
    ),
    ...(isTooLong
      ? [`metadata.annotations: Too long: may not be more than ${MAX_ANNOTATION_BYTES} bytes`]
      : []),
    ...each(finalizers, isFinalizer, 'metadata.finalizers', 'must be a name qualified by a domain'),
    ...each(
      ownerReferences,
      (owner) => [owner.apiVersion, owner.kind, owner.name, owner.uid].every(Boolean),
      'metadata.ownerReferences',
      'needs apiVersion, kind, name and uid',
    ),
    ...(controllers.length > 1
      ? ['metadata.ownerReferences: Only one reference can have Controller set to true']
      : []),
  ];
}

function transitionProblems(resource: Resource, object: KubeObject, old: KubeObject): string[] {
  const fixed = ['metadata.uid', 'metadata.deletionTimestamp', ...(resource.immutable?.(old) ?? [])];
  const changed = fixed.filter(
    (path) => !jsonEqual(valueAt(object, ...path.split('.')), valueAt(old, ...path.split('.'))),
  );
  const gainsFinalizer = object.metadata.finalizers?.some((name) => !old.metadata.finalizers?.includes(name));
  return [
    ...changed.map((path) => `${path}: field is immutable`),
    ...(old.metadata.deletionTimestamp && gainsFinalizer
      ? ['metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted']
      : []),
  ];
}

/** Each as `path: cause`. An update is not blamed for a problem that the stored object already has. */
export function problemsOf(resource: Resource, object: KubeObject, old: KubeObject | undefined): string[] {
  const inspect = (subject: KubeObject): string[] => [
    ...metadataProblems(resource, subject),
    ...(resource.validate?.(subject) ?? []),
  ];
  const problems = inspect(object);
  if (!old) return problems;
  const inherited = problems.length > 0 ? inspect(old) : [];
  return [
    ...problems.filter((problem) => !inherited.includes(problem)),
    ...transitionProblems(resource, object, old),
  ];
}
