import { type JsonRecord, Type } from '@evenkeel/runtime';
import type { TArray, TOptional, TSchema, TUnsafe } from '@sinclair/typebox';

// The vocabulary of the schemas. Most fields are optional, so the helpers make them so.

export type Field<T> = TOptional<TUnsafe<T>>;
type StringMap = Readonly<Record<string, string>>;

/** Makes a field of any JSON Schema, read as the type `T`. */
export function field<T>(schema: object, description?: string): Field<T> {
  return Type.Optional(Type.Unsafe<T>({ ...schema, ...(description !== undefined && { description }) }));
}

export const text = (description: string, constraints: object = {}): Field<string> =>
  field({ type: 'string', ...constraints }, description);

export const flag = (description: string): Field<boolean> => field({ type: 'boolean' }, description);

export const integer = (description: string, constraints: object = {}): Field<number> =>
  field({ type: 'integer', ...constraints }, description);

export const texts = (description: string): Field<readonly string[]> =>
  field({ type: 'array', items: { type: 'string' } }, description);

export const textMap = (description: string): Field<StringMap> =>
  field({ type: 'object', additionalProperties: { type: 'string' } }, description);

export const choice = <const Value extends string>(
  values: readonly Value[],
  description: string,
  constraints: object = {},
): Field<Value> => field({ type: 'string', enum: values, ...constraints }, description);

export const listOf = <Item extends TSchema>(item: Item, description: string): TOptional<TArray<Item>> =>
  Type.Optional(Type.Array(item, { description }));

export const required = <T>(optional: Field<T>): TUnsafe<T> => Type.Optional(optional, false);

/** An object that the API server stores as it is given, such as one of Kubernetes' own types. */
export const opaque = <T = JsonRecord>(extra: object = {}): TUnsafe<T> =>
  Type.Unsafe<T>({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true, ...extra });

/** Options of `opaque`, for an object that needs a name. */
export const named = { properties: { name: { type: 'string' } }, required: ['name'] };

/** Object options that make the listed fields a union. */
export const exactlyOneOf = (...members: readonly string[]): { oneOf: object[] } => ({
  oneOf: members.map((member) => ({ required: [member] })),
});

export const DNS_LABEL = { maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$' };

export const identifier = (description: string): TUnsafe<string> => required(text(description, DNS_LABEL));

export const attributes = field<JsonRecord>(opaque(), 'Free-form data for tools and controllers.');

export const embeddedResource = opaque({ 'x-kubernetes-embedded-resource': true });

/** The field that names a union's member. The member that is present already says so. */
export const discriminator = (...members: readonly string[]): Field<string> =>
  choice(members, 'Names the alternative in use. It can be left out.');
