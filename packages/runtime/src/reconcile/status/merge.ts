import {
  childOf,
  childrenOf,
  type FieldSet,
  hasSteps,
  type ItemStep,
  itemStepIn,
  LEAF,
} from '../../object/field-set';
import { isList, isRecord, type JsonRecord, ownValue, stringAt, valueAt } from '../../object/json';

/** Who has a say in one part of a status. */
export interface Holders {
  readonly ours: FieldSet | undefined;
  readonly theirs: readonly FieldSet[];
  /** That part of each status which this reconcile has saved. */
  readonly saved: readonly unknown[];
}

export function conditionStep(condition: unknown): string {
  return `k:{"type":${JSON.stringify(valueAt(condition, 'type'))}}`;
}

/** The status after `update`. What that omits goes only if it is ours alone, and was not just saved. */
export function mergeStatus(live: JsonRecord, update: JsonRecord, holders: Holders): JsonRecord {
  const fields = Object.keys({ ...live, ...update }).flatMap((field): [string, unknown][] => {
    const [old, next, below] = [ownValue(live, field), ownValue(update, field), fieldOf(holders, field)];
    const value =
      field === 'conditions' && [old, next].every(isConditionsOrAbsent)
        ? mergeConditions(old, next, below)
        : merge(old, next, below);
    return value === undefined ? [] : [[field, value]];
  });
  return Object.fromEntries(fields);
}

function merge(live: unknown, update: unknown, holders: Holders): unknown {
  if (update === null) return undefined;
  if (update === undefined && !holders.ours) return live;
  const value = update ?? live;
  const isDropped = update === undefined && isOursAlone(holders);
  if (isDropped && (!hasSteps(holders.ours) || holders.ours?.['.'])) return undefined;

  if (isRecord(value)) {
    const rest = mergeStatus(isRecord(live) ? live : {}, isRecord(update) ? update : {}, holders);
    return isDropped && Object.keys(rest).length === 0 ? undefined : rest;
  }
  const stepOf = isList(value) && itemStepIn([holders.ours, ...holders.theirs]);
  if (!stepOf) return value;
  const items = mergeItems(listOf(live), listOf(update), stepOf, holders, merge);
  return isDropped && items.length === 0 ? undefined : items;
}

/** Conditions go by type, also where the schema makes the list one value. Each is replaced whole. */
function mergeConditions(live: unknown, update: unknown, holders: Holders): unknown {
  if (update === undefined && !holders.ours) return live;
  const isRemoval = (condition: unknown): boolean => valueAt(condition, 'status') === null;
  const removed = new Set(listOf(update).filter(isRemoval).map(conditionStep));
  const conditions = mergeItems(
    listOf(live).filter((condition) => !removed.has(conditionStep(condition))),
    listOf(update).filter((condition) => !isRemoval(condition)),
    conditionStep,
    holders,
    (_, next) => next,
  );
  return update === undefined && conditions.length === 0 ? undefined : conditions;
}

/** The update's items fill the places that their like had, so that two writers agree on the order. */
function mergeItems(
  live: readonly unknown[],
  update: readonly unknown[],
  stepOf: ItemStep,
  holders: Holders,
  mergeItem: (live: unknown, update: unknown, holders: Holders) => unknown,
): unknown[] {
  const liveByStep = new Map(live.map((item) => [stepOf(item), item]));
  const updated = new Set(update.map(stepOf));
  const itemOf = (step: string): Holders => ({
    ours: childOf(holders.ours, step),
    theirs: childrenOf(holders.theirs, step),
    saved: holders.saved.flatMap(listOf).filter((item) => stepOf(item) === step),
  });
  const pending = update.map((item) => mergeItem(liveByStep.get(stepOf(item)), item, itemOf(stepOf(item))));
  const placed = live.flatMap((item) => {
    if (updated.has(stepOf(item))) return pending.splice(0, 1);
    return isOursAlone(itemOf(stepOf(item))) ? [] : [item];
  });
  return [...placed, ...pending];
}

function fieldOf({ ours, theirs, saved }: Holders, field: string): Holders {
  // What is owned as one value has no nodes for its parts.
  const isWhole = ours !== undefined && !hasSteps(ours) && theirs.length === 0;
  return {
    ours: isWhole ? LEAF : childOf(ours, `f:${field}`),
    theirs: childrenOf(theirs, `f:${field}`),
    saved: saved.map((status) => valueAt(status, field)).filter((value) => value !== undefined),
  };
}

function isOursAlone({ ours, theirs, saved }: Holders): boolean {
  return ours !== undefined && theirs.length === 0 && saved.length === 0;
}

function isConditionsOrAbsent(value: unknown): boolean {
  return (
    value === undefined || (isList(value) && value.every((item) => stringAt(item, 'type') !== undefined))
  );
}

function listOf(value: unknown): readonly unknown[] {
  return isList(value) ? value : [];
}
