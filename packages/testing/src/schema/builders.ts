import type { Schema } from './schema';

// Shorthand for the schemas of built-in kinds. They list only the fields that the server treats specially.

type Fields = Readonly<Record<string, Schema>>;

export const text: Schema = { type: 'string' };
export const integer: Schema = { type: 'integer' };
export const omitZero: Schema = { omitZero: true };
export const atomic: Schema = { 'x-kubernetes-map-type': 'atomic' };
export const textMap: Schema = { type: 'object', additionalProperties: text };
export const atomicTextMap: Schema = { ...textMap, ...atomic };
export const textSet: Schema = { type: 'array', items: text, 'x-kubernetes-list-type': 'set' };
export const quantities: Schema = { type: 'object', additionalProperties: { format: 'quantity' } };

export function struct(properties: Fields): Schema {
  return { type: 'object', properties };
}

/** A struct that Go holds by value, so that it is there even when the manifest omits it. */
export function alwaysPresent(properties: Fields = {}): Schema {
  return { ...struct(properties), default: {} };
}

export function defaulted(value: string | number | boolean): Schema {
  return { default: value };
}

/** Apply goes by all the keys, a strategic merge patch by the first. */
export function keyedBy(keys: readonly string[], properties: Fields = {}): Schema {
  return {
    type: 'array',
    items: struct(properties),
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': keys,
  };
}
