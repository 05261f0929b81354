import type * as box from '@sinclair/typebox';
import { lazyTypeBuilder } from '../libraries/lazy';

/**
 * TypeBox's types forget their options, so `hasDefault`, which no schema really has, stands for a `default`.
 * Every schema has `params`, without which the compiler sees nothing in common.
 */
type Defaulted<Schema> = Schema & { readonly hasDefault?: true; params: unknown[] };

/** The server takes a default of null for none. */
type Default<Options = box.SchemaOptions> = Options & {
  readonly default: string | number | boolean | object;
};

interface DefaultingBuilder {
  Any(options: Default): Defaulted<box.TAny>;
  Array<Item extends box.TSchema>(
    items: Item,
    options: Default<box.ArrayOptions>,
  ): Defaulted<box.TArray<Item>>;
  Boolean(options: Default): Defaulted<box.TBoolean>;
  Enum<Value extends box.TEnumValue, Members extends Record<string, Value>>(
    members: Members,
    options: Default,
  ): Defaulted<box.TEnum<Members>>;
  Integer(options: Default<box.IntegerOptions>): Defaulted<box.TInteger>;
  Literal<Value extends box.TLiteralValue>(value: Value, options: Default): Defaulted<box.TLiteral<Value>>;
  Number(options: Default<box.NumberOptions>): Defaulted<box.TNumber>;
  Object<Fields extends box.TProperties>(
    properties: Fields,
    options: Default<box.ObjectOptions>,
  ): Defaulted<box.TObject<Fields>>;
  Record<Key extends box.TSchema, Value extends box.TSchema>(
    key: Key,
    value: Value,
    options: Default<box.ObjectOptions>,
  ): Defaulted<box.TRecordOrObject<Key, Value>>;
  RegExp(pattern: RegExp | string, options: Default<box.RegExpOptions>): Defaulted<box.TRegExp>;
  String(options: Default<box.StringOptions>): Defaulted<box.TString>;
  Union<Members extends box.TSchema[]>(
    members: [...Members],
    options: Default,
  ): Defaulted<box.Union<Members>>;
  Unknown(options: Default): Defaulted<box.TUnknown>;
  Unsafe<T>(options: Default<box.UnsafeOptions>): Defaulted<box.TUnsafe<T>>;
}

/** TypeBox's schema builder, with types that also say which schemas have a `default`. */
export const Type: DefaultingBuilder & typeof box.Type = lazyTypeBuilder();

type IsDefaulted<Schema> =
  Schema extends Default<unknown>
    ? true
    : Required<Schema> extends { readonly hasDefault: true }
      ? true
      : false;

type Parts<Schema> = Schema extends { properties: infer Fields }
  ? Fields[keyof Fields]
  : Schema extends { items: infer Item }
    ? Item
    : Schema extends { patternProperties: Record<string, infer Value> }
      ? Value
      : Schema extends { anyOf: readonly (infer Member)[] }
        ? Member
        : never;

/** Holds `true` if this schema or any part of it has a default. */
export type DefaultsIn<Schema> = Schema extends unknown
  ? IsDefaulted<Schema> | DefaultsIn<Parts<Schema>>
  : never;

type Side = 'written' | 'stored';

type OptionalNames<Fields, As extends Side> = {
  [Name in keyof Fields]: IsDefaulted<Fields[Name]> extends true
    ? { written: Name; stored: never }[As]
    : Fields[Name] extends box.TOptional<box.TSchema>
      ? Name
      : never;
}[keyof Fields];

type Values<Fields, As extends Side> = { [Name in keyof Fields]: StaticAs<Fields[Name], As> };

/** Like `Static`, but a field with a default is optional as it is written, and always there as it is stored. */
export type StaticAs<Schema, As extends Side> = Schema extends box.TSchema
  ? true extends DefaultsIn<Parts<Schema>>
    ? Schema extends { properties: infer Fields }
      ? Omit<Values<Fields, As>, OptionalNames<Fields, As>> &
          Partial<Pick<Values<Fields, As>, OptionalNames<Fields, As>>>
      : Schema extends { items: unknown }
        ? StaticAs<Parts<Schema>, As>[]
        : Schema extends { patternProperties: unknown }
          ? Record<keyof box.Static<Schema>, StaticAs<Parts<Schema>, As>>
          : StaticAs<Parts<Schema>, As>
    : box.Static<Schema>
  : never;
