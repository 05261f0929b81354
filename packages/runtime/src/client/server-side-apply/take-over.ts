import type { Kind } from '../../kind/kind';
import { type FieldSet, fieldSetAt, unionOf, withoutSubtree } from '../../object/field-set';
import { isRecord, stringAt, valueAt } from '../../object/json';
import type { KubeObject, Manifest } from '../../object/object';
import type { InvalidError } from '../../errors';

// Apply removes a field only when its manager was the sole owner. These give the `managedFields` in which it is.

export type Entries = NonNullable<KubeObject['metadata']['managedFields']>;
type Entry = Entries[number];

function fieldsOf({ fieldsV1 }: Entry): FieldSet {
  return isRecord(fieldsV1) ? fieldsV1 : {};
}

function isAppliedBy(fieldManager: string, { manager, operation, subresource }: Entry): boolean {
  return operation === 'Apply' && manager === fieldManager && !subresource;
}

function appliedEntry({ apiVersion }: Kind, manager: string, sets: readonly FieldSet[]): Entry {
  return { manager, operation: 'Apply', apiVersion, fieldsType: 'FieldsV1', fieldsV1: unionOf(sets) };
}

/** What these managers set by create, update or patch counts as applied by us. Undefined if they set nothing. */
export function takingOver(
  kind: Kind,
  { metadata: { managedFields = [] } }: KubeObject,
  fieldManager: string,
  managers: true | readonly string[],
): Entries | undefined {
  const taken = managedFields.filter(
    ({ manager = '', operation, subresource }) =>
      !subresource && operation !== 'Apply' && (managers === true || managers.includes(manager)),
  );
  if (taken.length === 0) return undefined;
  const merged = [...managedFields.filter((entry) => isAppliedBy(fieldManager, entry)), ...taken];
  return [
    appliedEntry(kind, fieldManager, merged.map(fieldsOf)),
    ...managedFields.filter((entry) => !merged.includes(entry)),
  ];
}

/** The fields that the server refused, if the manifest has none of them and sets a `type` beside each. */
export function refusedBesideType(manifest: Manifest, { causes }: InvalidError): string[][] {
  const paths = causes.map(({ field = '' }) => field.split('.'));
  const isBesideType = (path: readonly string[]): boolean =>
    valueAt(manifest, ...path) === undefined && typeBeside(manifest, path) !== undefined;
  return paths.every(isBesideType) ? paths : [];
}

function typeBeside(object: unknown, path: readonly string[]): string | undefined {
  return stringAt(object, ...path.slice(0, -1), 'type');
}

/**
 * A change of `type` leaves the old type's settings behind, such as the default `rollingUpdate` of a strategy
 * that becomes `Recreate`. They count as applied by us. Undefined unless that is what these paths are.
 */
export function takingLeftovers(
  kind: Kind,
  live: KubeObject,
  fieldManager: string,
  { manifest, paths }: { readonly manifest: Manifest; readonly paths: readonly string[][] },
): Entries | undefined {
  const isLeftover = (path: readonly string[]): boolean =>
    valueAt(live, ...path) !== undefined && typeBeside(live, path) !== typeBeside(manifest, path);
  if (!paths.every(isLeftover)) return undefined;
  const { managedFields = [] } = live.metadata;
  const ours = managedFields.filter((entry) => isAppliedBy(fieldManager, entry));
  const others = managedFields.flatMap((entry) => {
    const rest = paths.reduce<FieldSet | undefined>(
      (fields, path) => fields && withoutSubtree(fields, path),
      fieldsOf(entry),
    );
    return rest && !ours.includes(entry) ? { ...entry, fieldsV1: rest } : [];
  });
  return [appliedEntry(kind, fieldManager, [...ours.map(fieldsOf), ...paths.map(fieldSetAt)]), ...others];
}
