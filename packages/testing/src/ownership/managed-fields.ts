import { type JsonRecord, stringAt, valueAt } from '@evenkeel/runtime';
import { type Difference, type FieldPath, SEPARATOR } from './field-paths';
import { formatFieldsV1, parseFieldsV1 } from './fields-v1';

/** Who writes. One name counts as different managers when it applies, updates, or writes the status. */
export interface Writer {
  readonly manager: string;
  readonly operation: string;
  readonly apiVersion: string;
  readonly subresource?: string;
  readonly time?: string;
}

export interface Owner extends Writer {
  readonly paths: ReadonlySet<FieldPath>;
}

const METADATA = `${SEPARATOR}f:metadata`;
const STATUS = `${SEPARATOR}f:status`;
const OWNABLE_METADATA = /^f:(labels|annotations|finalizers|ownerReferences|generateName)/;

/** Nobody owns an object's identity, and where status is a subresource its owners are kept apart. */
export function isOwnable(path: FieldPath, { subresource }: Writer, hasStatus: boolean): boolean {
  const isWithin = (root: FieldPath): boolean => path === root || path.startsWith(root + SEPARATOR);
  if (hasStatus && isWithin(STATUS) !== (subresource === 'status')) return false;
  if (isWithin(METADATA)) return OWNABLE_METADATA.test(path.slice(METADATA.length + 1));
  return path !== `${SEPARATOR}f:apiVersion` && path !== `${SEPARATOR}f:kind`;
}

export function isSameWriter(a: Writer, b: Writer): boolean {
  const isSameVersion = a.operation === 'Apply' || a.apiVersion === b.apiVersion;
  return (
    a.manager === b.manager && a.operation === b.operation && a.subresource === b.subresource && isSameVersion
  );
}

export function parseOwners(managedFields: readonly unknown[]): Owner[] {
  return managedFields.map((entry) => ({
    manager: stringAt(entry, 'manager') ?? '',
    operation: stringAt(entry, 'operation') ?? '',
    apiVersion: stringAt(entry, 'apiVersion') ?? '',
    subresource: stringAt(entry, 'subresource'),
    time: stringAt(entry, 'time'),
    paths: new Set(parseFieldsV1(valueAt(entry, 'fieldsV1'))),
  }));
}

export function formatOwners(owners: readonly Owner[]): JsonRecord[] {
  const rank = ({ operation, time = '', manager, subresource = '' }: Owner): string =>
    [operation, time, manager, subresource].join(SEPARATOR);
  return owners
    .filter(({ paths }) => paths.size > 0)
    .sort((a, b) => (rank(a) < rank(b) ? -1 : 1))
    .map(({ paths, subresource, time, ...writer }) => ({
      ...writer,
      ...(time && { time }),
      ...(subresource && { subresource }),
      fieldsType: 'FieldsV1',
      fieldsV1: formatFieldsV1(paths),
    }));
}

/** Everyone loses what a write changed or removed. */
export function dispossess(owners: readonly Owner[], { changed, removed }: Difference): Owner[] {
  return owners.map((owner) => ({
    ...owner,
    paths: new Set([...owner.paths].filter((path) => !changed.has(path) && !removed.has(path))),
  }));
}

/** Any write but an apply takes what it changes, and never conflicts. */
export function ownersAfterUpdate(
  owners: readonly Owner[],
  difference: Difference,
  writer: Writer,
  hasStatus: boolean,
): Owner[] {
  const rest = dispossess(owners, difference);
  const taken = [...difference.changed].filter((path) => isOwnable(path, writer, hasStatus));
  if (taken.length === 0) return rest;
  const earlier = rest.find((owner) => isSameWriter(owner, writer));
  return [
    ...rest.filter((owner) => owner !== earlier),
    { ...writer, paths: new Set([...(earlier?.paths ?? []), ...taken]) },
  ];
}
