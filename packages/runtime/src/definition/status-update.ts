import { isList, isRecord, type JsonRecord, ownValue, stringAt, valueAt } from '../object/json';

/** Stands in a status's `conditions` for one that is to go, whoever wrote it. */
export interface RemovedCondition {
  readonly type: string;
  readonly status: null;
}

/** A status to save. What it omits stays unless this controller wrote it, and `null` removes anything. */
export type StatusUpdate<Status> = Status extends readonly unknown[]
  ? Status
  : Status extends object
    ? {
        readonly [Field in keyof Status]:
          (Field extends 'conditions' ? WithRemovals<Status[Field]> : StatusUpdate<Status[Field]>) | null;
      }
    : Status;

type WithRemovals<List> = List extends readonly (infer Item)[] ? readonly (Item | RemovedCondition)[] : List;

export function conditionTypes(conditions: unknown): string[] {
  return isList(conditions) ? conditions.flatMap((condition) => stringAt(condition, 'type') ?? []) : [];
}

function withNulls(previous: unknown, next: JsonRecord): JsonRecord {
  if (!isRecord(previous)) return next;
  const fields = Object.entries(previous).map(([field, old]): [string, unknown] => {
    const value = ownValue(next, field) ?? null;
    return [field, isRecord(value) ? withNulls(old, value) : value];
  });
  return { ...next, ...Object.fromEntries(fields) };
}

/**
 * `next`, with all that only `previous` has marked for removal. It is for a controller that answers for the whole
 * status, including what the operator that it replaced has left there.
 */
export function replacingStatus<Status extends object>(
  previous: object | undefined,
  next: Status,
): StatusUpdate<Status>;
export function replacingStatus(previous: object | undefined, status: object): object {
  const next: JsonRecord = { ...status };
  const { conditions } = next;
  if (!isList(conditions)) return withNulls(previous, next);
  const kept = conditionTypes(conditions);
  const removed = conditionTypes(valueAt(previous, 'conditions')).filter((type) => !kept.includes(type));
  return withNulls(previous, {
    ...next,
    conditions: [...conditions, ...removed.map((type) => ({ type, status: null }))],
  });
}
