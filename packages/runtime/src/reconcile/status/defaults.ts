import type { Kind } from '../../kind/kind';
import { toStructuralSchema } from '../../kind/structural-schema';
import { isList, isRecord, ownValue, valueAt } from '../../object/json';

/** A pure memo: a kind's schema never changes. */
const schemas = new WeakMap<Kind, unknown>();

/** Undefined unless the kind comes from `defineKind`. */
export function statusSchemaOf(kind: Kind): unknown {
  if (!schemas.has(kind)) schemas.set(kind, readSchema(kind));
  return schemas.get(kind);
}

function readSchema({ statusSchema }: Kind): unknown {
  try {
    return statusSchema && toStructuralSchema(statusSchema, 'status');
  } catch {
    // Then its CRD was written by hand, and may say anything.
    return undefined;
  }
}

/** Whether the server would store `given` as `stored`: with the schema's defaults, and without nulls. */
export function isStoredAs(stored: unknown, given: unknown, schema: unknown): boolean {
  const value = given ?? valueAt(schema, 'default');
  if (isList(value)) {
    const items = valueAt(schema, 'items');
    return (
      isList(stored) &&
      stored.length === value.length &&
      value.every((item, index) => isStoredAs(stored[index], item, items))
    );
  }
  if (!isRecord(value) || !isRecord(stored)) return (stored ?? null) === (value ?? null);
  const properties = valueAt(schema, 'properties');
  const schemaOf = (field: string): unknown =>
    valueAt(properties, field) ?? (Object.hasOwn(value, field) && valueAt(schema, 'additionalProperties'));
  return Object.keys({ ...(isRecord(properties) && properties), ...value, ...stored }).every((field) =>
    isStoredAs(ownValue(stored, field), ownValue(value, field), schemaOf(field)),
  );
}
