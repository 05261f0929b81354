import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { isRecord, valueAt } from '../object/json';
import type { Wire } from '../object/wire';

type Models = typeof models;
type Prefix = 'V1' | 'V2' | `${'Admissionregistration' | 'Core' | 'Discovery' | 'Rbac'}V1`;
type BareName<Model> = Model extends `${Prefix}${infer Name}`
  ? [Model, `V2${Name}`] extends [`V1${string}`, keyof Models]
    ? never
    : Name
  : never;

/** The TypeScript type of each of Kubernetes' types, by a name such as `Container`. */
export type WireTypes = {
  [Model in Exclude<keyof Models, 'V1MicroTime'> as BareName<Model>]: Models[Model] extends new () => infer T
    ? Wire<T>
    : never;
};

/**
 * A field of one of Kubernetes' types. `type` is the name of another type, or `string`, `boolean`, `int32`, `int64`,
 * `double`, `byte`, `date-time`, `int-or-string`, `number-or-string`, `object` or `any`. With `[]` after it, it is a
 * list of those, and with `{}` a map.
 */
export interface FieldFacts {
  readonly type: string;
  readonly required?: true;
  /** Never Go's zero value. */
  readonly default?: unknown;
  /** If the server cannot tell `0`, `false`, `""` or `{}` from an absent field: whether it leaves that out or writes it. */
  readonly zero?: 'omitted' | 'written';
  /** Of a list, these are the values of its items. */
  readonly enum?: readonly string[];
  readonly listType?: 'atomic' | 'set' | 'map';
  readonly listMapKeys?: readonly string[];
  readonly mapType?: 'atomic' | 'granular';
  readonly patchStrategy?: string;
  readonly patchMergeKey?: string;
}

export interface StructFacts {
  readonly mapType?: 'atomic' | 'granular';
  /** A field with no other facts is given by its type alone. */
  readonly fields: Readonly<Record<string, FieldFacts | string>>;
}

/** What the API server says of the built-in kinds. `e2e/runtime/kubernetes-types.js` writes it. */
export interface KubernetesTypes {
  /** The name of each kind's type, by `kindId`. */
  readonly kinds: Readonly<Record<string, string>>;
  /** By names such as `core.v1.Container`. Text stands for the type that it names. */
  readonly types: Readonly<Record<string, StructFacts | string>>;
}

const isDescription = (data: unknown): data is KubernetesTypes => isRecord(valueAt(data, 'types'));

export function kubernetesTypes(): KubernetesTypes {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It loads on first use, and bundlers follow it.
  const data: unknown = require('../../data/kubernetes-types.json');
  if (!isDescription(data)) throw new TypeError('kubernetes-types.json was not loaded as JSON');
  return data;
}
