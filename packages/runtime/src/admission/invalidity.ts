import type { Api } from '../client/api';
import { groupVersionPath } from '../client/paths';
import { isDefinedKind } from '../kind/define-kind';
import type { Kind } from '../kind/kind';
import { isList, isRecord, listAt, stringAt, valueAt } from '../object/json';

function missingFields(value: unknown, given: unknown, schemas: unknown, path: string): string[] {
  const reference = stringAt(listAt(given, 'allOf')[0] ?? given, '$ref');
  const schema = reference ? valueAt(schemas, reference.slice(reference.lastIndexOf('/') + 1)) : given;
  if (isList(value))
    return value.flatMap((item, i) =>
      missingFields(item, valueAt(schema, 'items'), schemas, `${path}[${i}]`),
    );
  if (!isRecord(value) || !schema) return [];
  const at = (field: string): string => (path ? `${path}.${field}` : field);
  const isNullable = (field: string): boolean => valueAt(schema, 'properties', field, 'nullable') === true;
  return [
    ...listAt(schema, 'required')
      .map(String)
      .filter((field) => value[field] === undefined || (value[field] === null && !isNullable(field)))
      .map((field) => `${at(field)}: is required`),
    ...Object.entries(value).flatMap(([field, child]) => {
      const childSchema = valueAt(schema, 'properties', field) ?? valueAt(schema, 'additionalProperties');
      return missingFields(child, childSchema, schemas, at(field));
    }),
  ];
}

/** Why the server will refuse an object, as far as its schema tells: ours, or else the one that the server publishes. */
export async function problemsOf(
  api: Api,
  kind: Kind,
  object: object,
  signal: AbortSignal,
): Promise<string[]> {
  if (isDefinedKind(kind)) return kind.validate(object);
  const document = await api.json({ method: 'GET', path: `/openapi/v3${groupVersionPath(kind)}`, signal });
  const schemas = valueAt(document, 'components', 'schemas');
  const schema = Object.values(isRecord(schemas) ? schemas : {}).find((candidate) =>
    listAt(candidate, 'x-kubernetes-group-version-kind').some((type) =>
      (['group', 'version', 'kind'] as const).every((field) => stringAt(type, field) === kind[field]),
    ),
  );
  return missingFields(object, schema, schemas, '');
}
