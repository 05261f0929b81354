import { isRecord, type JsonRecord, stringAt, valueAt } from '@evenkeel/runtime';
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

// Most writes leave most owners as they were, so each tree is read or built once.
const pathsOfTree = new WeakMap<object, ReadonlySet<FieldPath>>();
const treeOfPaths = new WeakMap<ReadonlySet<FieldPath>, JsonRecord>();

function treeOf(paths: ReadonlySet<FieldPath>): JsonRecord {
  const tree = treeOfPaths.get(paths) ?? formatFieldsV1(paths);
  treeOfPaths.set(paths, tree);
  pathsOfTree.set(tree, paths);
  return tree;
}

const pathsOf = (tree: unknown): ReadonlySet<FieldPath> =>
  (isRecord(tree) ? pathsOfTree.get(tree) : undefined) ?? new Set(parseFieldsV1(tree));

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
    paths: pathsOf(valueAt(entry, 'fieldsV1')),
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
      fieldsV1: treeOf(paths),
    }));
}

/** Everyone loses what a write changed or removed. */
export function dispossess(
  owners: readonly Owner[],
  differenceIn: (apiVersion: string) => Difference,
): Owner[] {
  return owners.map((owner) => {
    const { changed, removed } = differenceIn(owner.apiVersion);
    const kept = [...owner.paths].filter((path) => !changed.has(path) && !removed.has(path));
    return kept.length === owner.paths.size ? owner : { ...owner, paths: new Set(kept) };
  });
}

/** Any write but an apply takes what it changes, and never conflicts. */
export function ownersAfterUpdate(
  owners: readonly Owner[],
  differenceIn: (apiVersion: string) => Difference,
  writer: Writer,
  hasStatus: boolean,
): Owner[] {
  const rest = dispossess(owners, differenceIn);
  const taken = [...differenceIn(writer.apiVersion).changed].filter((path) =>
    isOwnable(path, writer, hasStatus),
  );
  if (taken.length === 0) return rest;
  const earlier = rest.find((owner) => isSameWriter(owner, writer));
  return [
    ...rest.filter((owner) => owner !== earlier),
    { ...writer, paths: new Set([...(earlier?.paths ?? []), ...taken]) },
  ];
}
