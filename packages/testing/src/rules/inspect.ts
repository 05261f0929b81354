import { isList, isRecord, type JsonRecord, listAt, valueAt } from '@evenkeel/runtime';
import { METADATA } from '../schema/metadata';
import { fieldSchema, itemSchema, type Schema } from '../schema/schema';
import { among } from './checks';
import { checked, forbidden, repeated, required, within } from './problems';
import type { Problems, Rules } from './rules';

export type RulesOf = (typeName: string) => Rules<JsonRecord> | undefined;

const requiredFields = new WeakMap<object, string[]>();

function requiredIn({ properties = {} }: Schema, rules: Rules<JsonRecord>): string[] {
  const isExempt = (name: string): boolean =>
    [rules.optional, rules.unchecked].some((list) => list?.includes(name));
  const names =
    requiredFields.get(properties) ??
    Object.keys(properties).filter(
      (name) => rules.required?.includes(name) === true || (properties[name]?.isRequired && !isExempt(name)),
    );
  requiredFields.set(properties, names);
  return names;
}

function choiceProblems(value: JsonRecord, choices: readonly string[]): Problems {
  const [first, second] = choices.filter((name) => value[name] !== undefined);
  if (first === undefined) return required('', `needs one of ${choices.join(', ')}`);
  return second !== undefined && forbidden(second, `may not be set together with ${first}`);
}

/** Holds a decoded object to the rules of each type in it. Its own metadata and its status are not looked at. */
export function inspect(object: unknown, root: Schema, rulesOf: RulesOf): string[] {
  const found: string[] = [];

  function visit(given: unknown, schema: Schema, path: string): void {
    if (isList(given)) given.forEach((item, i) => visit(item, itemSchema(schema), `${path}[${i}]`));
    if (!isRecord(given) || !schema.typeName) return;
    const rules = rulesOf(schema.typeName) ?? {};
    const value = rules.judgedAs?.(given) ?? given;
    const missing = requiredIn(schema, rules).filter((name) => (value[name] ?? '') === '');
    const problems: Problems[] = missing.map((name) => required(name));
    for (const [name, child] of Object.entries(value)) {
      const field = fieldSchema(schema, name);
      const isSkipped =
        field === METADATA || (schema === root && name === 'status') || missing.includes(name);
      if (isSkipped || rules.unchecked?.includes(name) || (child === '' && field.zero)) continue;
      const allowed = (field.items ?? field).enum;
      const [check, key] = [rules.fields?.[name] ?? (allowed && among(...allowed)), rules.unique?.[name]];
      if (check) problems.push(checked(name, child, check));
      if (key)
        problems.push(
          repeated(
            name,
            listAt(value, name).map((item) => valueAt(item, key)),
            key,
          ),
        );
      if (typeof child === 'object') visit(child, field, path ? `${path}.${name}` : name);
    }
    found.push(
      ...within(path, [problems, rules.oneOf && choiceProblems(value, rules.oneOf), rules.check?.(value)]),
    );
  }

  visit(object, root, '');
  return found;
}
