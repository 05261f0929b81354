import { isList, isRecord, jsonEqual, type JsonRecord, valueAt } from '@evenkeel/runtime';
import { createValidator } from '@evenkeel/runtime/internal';
import { flat, required, within, wrong } from '../rules/problems';
import type { Problems } from '../rules/rules';
import { duplicateItems } from '../schema/duplicates';
import { METADATA } from '../schema/metadata';
import { FREE_FORM, fieldSchema, itemId, itemSchema, type Schema } from '../schema/schema';
import type * as cel from './cel/rules';
import { hasFormat } from '../rules/formats';

/** One value in a custom resource. */
interface Place extends cel.Subject {
  readonly path: string;
}

// Compiling a large schema costs more than a whole test, so clusters share the result.
const validators = new WeakMap<JsonRecord, (value: unknown) => string[]>();

function celProblems(place: Place): Problems {
  // eslint-disable-next-line @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-assignment -- CEL takes as long to load as ten tests to run.
  const { ruleProblems }: typeof cel = require('./cel/rules');
  return within(place.path, ruleProblems(place));
}

/** An item has a former value only in a list of the type `map`. */
function placesIn(place: Place, found: Place[] = []): Place[] {
  const { value, old, schema, path } = place;
  if (schema === FREE_FORM || schema === METADATA || value === null) return found;
  found.push(place);
  const visit = (child: unknown, was: unknown, childSchema: Schema, childPath: string): void => {
    const isUnchanged = (): boolean => place.isUnchanged() || jsonEqual(child, was);
    placesIn({ value: child, old: was, schema: childSchema, path: childPath, isUnchanged }, found);
  };
  if (isRecord(value)) {
    for (const [name, child] of Object.entries(value))
      visit(child, valueAt(old, name), fieldSchema(schema, name), path ? `${path}.${name}` : name);
  } else if (isList(value)) {
    const olds = isList(old) && schema['x-kubernetes-list-type'] === 'map' ? old : [];
    const byId = new Map(olds.map((item) => [itemId(schema, item), item]));
    for (const [i, item] of value.entries())
      visit(
        item,
        byId.size > 0 ? byId.get(itemId(schema, item)) : undefined,
        itemSchema(schema),
        `${path}[${i}]`,
      );
  }
  return found;
}

function ownProblems({ value, schema, path }: Place): Problems {
  return [
    schema.format &&
      !hasFormat(value, schema.format) &&
      wrong(path, value, `must be of type ${schema.format}`),
    schema['x-kubernetes-embedded-resource'] &&
      ['apiVersion', 'kind'].map((name) => !valueAt(value, name) && required(`${path}.${name}`)),
  ];
}

/** `declared` is the CRD's own schema, and `schema` has the fields of every object too. */
export function customProblems(
  declared: JsonRecord,
  schema: Schema,
  object: object,
  old: object | undefined,
): string[] {
  const validate = validators.get(declared) ?? createValidator(declared);
  validators.set(declared, validate);
  const bySchema = (value: object): string[] => [
    ...validate(value),
    ...duplicateItems({ ...value, metadata: {} }, schema),
  ];
  const places = placesIn({ value: object, old, schema, path: '', isUnchanged: () => false });
  const found = [...bySchema(object), ...flat(places.map(ownProblems))];

  // What an update leaves as it was may stay invalid.
  const inherited = old && found.length > 0 ? bySchema(old) : [];
  const problems = found.filter((problem) => {
    const place = places.find(({ path }) => problem.startsWith(`${path}: `));
    return place ? !place.isUnchanged() : !inherited.includes(problem);
  });
  if (problems.length > 0) return problems;
  return flat(places.map((place) => place.schema['x-kubernetes-validations'] && celProblems(place)));
}
