import type { Kind } from '../../kind/kind';
import { toStructuralSchema } from '../../kind/structural-schema';
import { isList, isRecord, mapValues, valueAt } from '../../object/json';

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

/** The value as the server would store it: with the schema's defaults, and without nulls. */
export function withDefaults(given: unknown, schema: unknown): unknown {
  const value = given ?? valueAt(schema, 'default');
  if (isList(value)) return value.map((item) => withDefaults(item, valueAt(schema, 'items')));
  if (!isRecord(value)) return value;
  const properties = valueAt(schema, 'properties');
  return mapValues({ ...(isRecord(properties) && properties), ...value }, (_, field) =>
    withDefaults(
      valueAt(value, field),
      valueAt(properties, field) ?? valueAt(schema, 'additionalProperties'),
    ),
  );
}
