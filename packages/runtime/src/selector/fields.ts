import { valueAt } from '../object/json';

/**
 * Field paths with the value that each must have, or must not: `{ type: 'Warning', reason: { not: ['Pulled'] } }`.
 * kubectl's syntax works too. Every term must hold; the API has no "or".
 */
export type FieldSelector =
  Readonly<Record<string, string | { readonly not: string | readonly string[] }>> | string;

export interface FieldRequirement {
  readonly path: string;
  readonly equal: boolean;
  readonly value: string;
}

function requirement(path: string, equal: boolean, value: string): FieldRequirement {
  if (!/^[\w.-]+$/.test(path)) {
    throw new RangeError(`invalid field selector: ${JSON.stringify(path)} is not a field path`);
  }
  return { path, equal, value };
}

function parseTerm(term: string): FieldRequirement {
  const [, path, operator, value] = /^([^!=]+)(!=|==?)((?:[^\\=]|\\[\\,=])*)$/.exec(term) ?? [];
  if (path === undefined || value === undefined) {
    throw new RangeError(`invalid field selector: ${JSON.stringify(term)} is not path=value or path!=value`);
  }
  return requirement(path.trim(), operator !== '!=', value.replace(/\\(.)/g, '$1'));
}

/** Validates a selector and reduces its two forms to one. */
export function parseFieldSelector(selector: FieldSelector = {}): FieldRequirement[] {
  if (typeof selector === 'string') return (selector.match(/(?:[^\\,]|\\.?)+/gs) ?? []).map(parseTerm);
  return Object.entries(selector).flatMap(([path, test]) =>
    typeof test === 'string'
      ? [requirement(path, true, test)]
      : [test.not].flat().map((value) => requirement(path, false, value)),
  );
}

/** The query text, with values escaped. Equal selectors give equal text. */
export function formatFieldSelector(requirements: readonly FieldRequirement[]): string {
  return requirements
    .map(({ path, equal, value }) => `${path}${equal ? '=' : '!='}${value.replace(/[\\,=]/g, '\\$&')}`)
    .sort()
    .join();
}

/** What the server compares for fields that JSON omits at their zero value. */
const ZERO_VALUES = new Map([
  ['spec.unschedulable', 'false'],
  ['spec.hostNetwork', 'false'],
  ['status.replicas', '0'],
]);

function fieldText(object: unknown, path: string): string {
  const value = valueAt(object, ...path.split('.'));
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : (ZERO_VALUES.get(path) ?? '');
}

export function satisfiesFields(requirements: readonly FieldRequirement[], object: unknown): boolean {
  return requirements.every(({ path, equal, value }) => (fieldText(object, path) === value) === equal);
}
