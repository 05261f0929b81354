import { isList, isRecord, listAt, mapValues, ownValue, valueAt } from '../object/json';

const ZEROS = new Map<unknown, unknown>([
  ['object', {}],
  ['array', []],
  ['boolean', false],
  ['integer', 0],
  ['number', 0],
]);

function fillIn(value: unknown, schema: unknown, withZeros: boolean): unknown {
  if (isList(value)) return value.map((item) => fillIn(item, valueAt(schema, 'items'), withZeros));
  if (!isRecord(value) || !isRecord(schema)) return value;
  const fields = isRecord(schema.properties) ? schema.properties : {};
  const standIns = Object.entries(fields).flatMap(([name, field]): [string, unknown][] => {
    const isNeeded = withZeros && listAt(schema, 'required').includes(name);
    const zero = listAt(field, 'enum')[0] ?? ZEROS.get(valueAt(field, 'type')) ?? '';
    const standIn = valueAt(field, 'default') ?? (isNeeded ? zero : undefined);
    return standIn === undefined || ownValue(value, name) !== undefined ? [] : [[name, standIn]];
  });
  return mapValues({ ...value, ...Object.fromEntries(standIns) }, (child, name) =>
    fillIn(child, ownValue(fields, name) ?? schema.additionalProperties, withZeros),
  );
}

/** A copy with the defaults of a CRD's schema. */
export const withDefaults = (value: unknown, schema: unknown): unknown => fillIn(value, schema, false);

/** The same, and with an empty value for each required field that is absent. */
export const withZeros = (value: unknown, schema: unknown): unknown => fillIn(value, schema, true);
