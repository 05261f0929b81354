import { isList, isRecord, type JsonRecord, jsonEqual } from '@evenkeel/runtime';
import { ownValue } from '@evenkeel/runtime/internal';
import { type AsVersion, fieldSchema, isGranular, itemId, itemSchema, type Schema } from '../schema/schema';
import { StatusError } from '../api/status-error';
import {
  claimedPaths,
  describePath,
  type Difference,
  differences,
  type FieldPath,
  partsOf,
  SEPARATOR,
} from './field-paths';
import { dispossess, isOwnable, isSameWriter, type Owner, type Writer } from './managed-fields';

export interface Application {
  readonly live: JsonRecord;
  readonly owners: readonly Owner[];
  readonly manifest: JsonRecord;
  readonly schema: Schema;
  readonly hasStatus: boolean;
  readonly writer: Writer;
  readonly force: boolean;
  readonly asVersion?: AsVersion;
}

/** The manifest's items come in its order. The others keep their place among them as far as they can. */
function mergeItems(live: readonly unknown[], wanted: readonly unknown[], list: Schema): unknown[] {
  const liveById = new Map(live.map((item) => [itemId(list, item), item]));
  const wantedIds = wanted.map((item) => itemId(list, item));
  const isForeign = (item: unknown): boolean => !wantedIds.includes(itemId(list, item));
  const ahead = [...live];
  const merged = wanted.flatMap((item, index) => {
    const nextShared = wantedIds.slice(index).find((id) => liveById.has(id));
    const position = ahead.findIndex((other) => itemId(list, other) === nextShared);
    const passed = ahead.splice(0, position < 0 ? ahead.length : position);
    return [...passed.filter(isForeign), merge(liveById.get(itemId(list, item)), item, itemSchema(list))];
  });
  return [...merged, ...ahead.filter(isForeign)];
}

function merge(live: unknown, wanted: unknown, schema: Schema): unknown {
  // A null claims none of the parts, so it leaves those of other managers.
  if (wanted === null && partsOf(live, schema).length > 0) return live;
  if (!isGranular(schema, wanted)) return wanted;
  if (isList(wanted) && isList(live)) return mergeItems(live, wanted, schema);
  if (!isRecord(wanted) || !isRecord(live)) return wanted;
  const fields = Object.entries(wanted).map(([name, value]): [string, unknown] => [
    name,
    merge(ownValue(live, name), value, fieldSchema(schema, name)),
  ]);
  return { ...live, ...Object.fromEntries(fields) };
}

/** Tells whether the paths hold a part. Owning anything within a struct holds the struct. */
function holder(paths: readonly FieldPath[]): (path: FieldPath, isNamed: boolean) => boolean {
  const exact = new Set(paths);
  const parents = new Set<FieldPath>();
  for (const path of paths) {
    for (let end = path.lastIndexOf(SEPARATOR); end > 0; end = path.lastIndexOf(SEPARATOR, end - 1))
      parents.add(path.slice(0, end));
  }
  return (path, isNamed) => exact.has(path) || (isNamed && parents.has(path));
}

/** Removes what was applied before and now has no owner. A map or list that this empties becomes null, as on a real server. */
function prune(
  object: unknown,
  root: Schema,
  before: readonly FieldPath[],
  now: readonly FieldPath[],
): unknown {
  const [wasHeld, isHeld] = [holder(before), holder(now)];
  const visit = (value: unknown, schema: Schema, path: FieldPath): unknown => {
    const parts = partsOf(value, schema);
    if (parts.length === 0) return value;
    const kept = parts.flatMap(({ step, name = '', isNamed, ...part }): [string, unknown][] => {
      const at = path + SEPARATOR + step;
      const isDropped = step !== 'f:metadata' && wasHeld(at, isNamed) && !isHeld(at, isNamed);
      return isDropped ? [] : [[name, visit(part.value, part.schema, at)]];
    });
    if (kept.length === 0) return null;
    return isList(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
  };
  return visit(object, root, '');
}

function assertNoConflict(others: readonly Owner[], differenceIn: (apiVersion: string) => Difference): void {
  const causes = others.flatMap(({ manager, paths, apiVersion }) =>
    [...differenceIn(apiVersion).changed]
      .filter((path) => paths.has(path))
      .map((path) => ({
        reason: 'FieldManagerConflict',
        message: `conflict with "${manager}"`,
        field: describePath(path),
      })),
  );
  if (causes.length === 0) return;
  const count = `${causes.length} conflict${causes.length > 1 ? 's' : ''}`;
  const list = causes.map(({ message, field }) => `${message}: ${field}`).join(', ');
  throw new StatusError(409, 'Conflict', `Apply failed with ${count}: ${list}`, causes);
}

/** Merges the manifest in, drops what its manager alone owned and now omits, and moves ownership. */
export function serverSideApply(application: Application): { object: JsonRecord; owners: Owner[] } {
  const { live, owners, manifest, schema, hasStatus, writer, force, asVersion } = application;
  const ownable = (paths: Iterable<FieldPath>): FieldPath[] =>
    [...paths].filter((path) => isOwnable(path, writer, hasStatus));
  const earlier = owners.find((owner) => isSameWriter(owner, writer));
  const others = owners.filter((owner) => owner !== earlier);
  const claimed = ownable(claimedPaths(manifest, schema));

  const merged = merge(live, manifest, schema);
  const owned = [...claimed, ...others.flatMap(({ paths }) => [...paths])];
  const pruned = earlier ? prune(merged, schema, [...earlier.paths], owned) : merged;
  const object = isRecord(pruned) ? pruned : live;

  const wholeDifferenceIn = differences(live, object, schema, writer.apiVersion, asVersion);
  const differenceIn = (apiVersion: string): Difference => {
    const { changed, removed } = wholeDifferenceIn(apiVersion);
    return { changed: new Set(ownable(changed)), removed };
  };
  if (!force) assertNoConflict(others, differenceIn);
  const time = jsonEqual(live, object) ? earlier?.time : writer.time;
  const rest = dispossess(others, differenceIn);
  return { object, owners: [...rest, { ...writer, time, paths: new Set(claimed) }] };
}
