import type { TArray, TInteger, TObject, TOptional, TString } from '@sinclair/typebox';
import { formatTime } from './timestamp';

/** The fields that conditions have in common, across kinds. */
export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly lastTransitionTime?: string;
  readonly observedGeneration?: number;
}

/** TypeBox's marks are in the global registry, so that a schema can be written without loading it. */
const [KIND, OPTIONAL] = [Symbol.for('TypeBox.Kind'), Symbol.for('TypeBox.Optional')];

function conditionsSchema(): TArray<
  TObject<{
    type: TString;
    status: TString;
    reason: TOptional<TString>;
    message: TOptional<TString>;
    lastTransitionTime: TOptional<TString>;
    observedGeneration: TOptional<TInteger>;
  }>
>;
function conditionsSchema(): object {
  const text = { [KIND]: 'String', type: 'string' };
  const optional = { [OPTIONAL]: 'Optional' };
  const properties = {
    type: text,
    status: text,
    reason: { ...text, ...optional },
    message: { ...text, ...optional },
    lastTransitionTime: { format: 'date-time', ...text, ...optional },
    observedGeneration: { [KIND]: 'Integer', type: 'integer', ...optional },
  };
  const items = { [KIND]: 'Object', type: 'object', required: ['type', 'status'], properties };
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] };
  return { ...keyed, [KIND]: 'Array', type: 'array', items };
}

/** The schema of `status.conditions`, for `defineKind`. The server allows one condition of each type. */
export const Conditions = conditionsSchema();

interface HasConditions<C> {
  readonly status?: { readonly conditions?: readonly C[] };
}

/** The object's condition of this type, if it has one. */
export function findCondition<C extends Condition>(
  object: HasConditions<C> | undefined,
  type: string,
): C | undefined {
  return object?.status?.conditions?.find((condition) => condition.type === type);
}

/** False too when the object or the condition is absent. */
export function isConditionTrue(object: HasConditions<Condition> | undefined, type: string): boolean {
  return findCondition(object, type)?.status === 'True';
}

/**
 * The list with `next` in place of the condition of its type. `lastTransitionTime` moves to `now`
 * (epoch milliseconds) only when the status changes, so an unchanged condition causes no write.
 */
export function withCondition<C extends Condition, const Next extends Condition>(
  conditions: readonly C[] | undefined,
  next: Next,
  now: number,
): (C | (Next & { readonly lastTransitionTime: string }))[] {
  const list = conditions ?? [];
  const previous = list.find(({ type }) => type === next.type);
  const unchangedSince = previous?.status === next.status ? previous.lastTransitionTime : undefined;
  const stamped = { ...next, lastTransitionTime: unchangedSince ?? formatTime(now) };
  return previous ? list.map((item) => (item === previous ? stamped : item)) : [...list, stamped];
}

/** The object's conditions with `next` among them, as from `withCondition`, and marked with the object's generation. */
export function setCondition<C extends Condition, const Next extends Condition>(
  object: HasConditions<C> & { readonly metadata: { readonly generation?: number } },
  next: Next,
  now: number,
): (C | (Next & { readonly lastTransitionTime: string; readonly observedGeneration?: number }))[] {
  const observedGeneration = object.metadata.generation;
  return withCondition(object.status?.conditions, { ...next, observedGeneration }, now);
}
