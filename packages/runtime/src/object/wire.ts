/** A type with every level read-only. */
export type DeepReadonly<T> = T extends readonly (infer Item)[]
  ? readonly DeepReadonly<Item>[]
  : T extends object
    ? { readonly [Key in keyof T]: DeepReadonly<T[Key]> }
    : T;

type Dashed<Name extends string> = Name extends `${infer Head}_${infer Tail}`
  ? `${Head}-${Dashed<Tail>}`
  : Name;

type WireName<Name> = Name extends `_${infer Reserved}`
  ? Reserved
  : Name extends `x_kubernetes_${string}`
    ? Dashed<Name>
    : Name;

/** A client-node model as it travels: read-only, times as strings, fields under their real names. */
export type Wire<Model> = unknown extends Model
  ? unknown
  : Model extends Date
    ? string
    : Model extends readonly (infer Item)[]
      ? readonly Wire<Item>[]
      : Model extends object
        ? { readonly [Name in keyof Model as WireName<Name>]: Wire<Model[Name]> }
        : Model;
