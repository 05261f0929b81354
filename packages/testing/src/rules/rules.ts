import type { WireTypes } from '@evenkeel/runtime/internal';
import type { Defaulting } from '../schema/schema';

/** An object that is being judged may lack any field. */
export type Loose<T> = T extends readonly (infer Item)[]
  ? readonly Loose<Item>[]
  : T extends object
    ? string extends keyof T
      ? T
      : { readonly [Name in keyof T]?: Loose<T[Name]> }
    : T;

/** One of Kubernetes' types, as it was sent and decoded. */
export type Sent<Name extends keyof WireTypes> = Loose<WireTypes[Name]>;

/** Each as `path: cause`, from the value that is judged. What is falsy is no problem, so a rule reads `wrong && text`. */
export type Problems = string | false | 0 | undefined | readonly Problems[];

/** What is wrong with one value, if anything. */
export type Check = (value: unknown) => string | undefined;

/** What holds for a type wherever it occurs, besides the required fields and enums of its description. */
export interface Rules<T> extends Defaulting<T> {
  readonly required?: readonly (keyof T & string)[];
  /** Described as required, though the server does without them. */
  readonly optional?: readonly (keyof T & string)[];
  /** The server does not look into these. */
  readonly unchecked?: readonly (keyof T & string)[];
  /** For the fields that are set, or for each of their items. A check takes the place of an enum. */
  readonly fields?: { readonly [Name in keyof T]?: Check };
  /** Exactly one of these is set. */
  readonly oneOf?: readonly (keyof T & string)[];
  /** For a list, the field in which its items must differ. */
  readonly unique?: { readonly [Name in keyof T]?: string };
  check?(value: T): Problems;
  /** What is judged in the value's place. */
  judgedAs?(value: T): T;
  /** Of a kind: the dotted paths that never change. */
  readonly immutable?: readonly string[];
  /** Of a kind. */
  checkUpdate?(value: T, old: T): Problems;
  /** Of a kind, when its status changes. */
  checkStatus?(value: T): Problems;
}

/** By the name of the type. */
export type Rulebook = { readonly [Name in keyof WireTypes]?: Rules<Sent<Name>> };
