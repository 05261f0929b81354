import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import type { TObject, TOptional, TSchema, TUnsafe } from '@sinclair/typebox';
import type { Wire } from '../object/wire';
import { type FieldFacts, kubernetesTypes, type StructFacts } from './kubernetes-types';
import { Type } from './schema-types';

/** The types that CRDs embed. */
const STRUCTS = {
  'meta.v1': ['LabelSelector', 'LabelSelectorRequirement', 'ObjectMeta', 'OwnerReference'],
  'core.v1': [
    'Affinity',
    'ConfigMapKeySelector',
    'ConfigMapVolumeSource',
    'Container',
    'ContainerPort',
    'EmptyDirVolumeSource',
    'EnvFromSource',
    'EnvVar',
    'EnvVarSource',
    'HostAlias',
    'KeyToPath',
    'Lifecycle',
    'LocalObjectReference',
    'NodeAffinity',
    'NodeSelector',
    'NodeSelectorRequirement',
    'ObjectReference',
    'PersistentVolumeClaimSpec',
    'PersistentVolumeClaimTemplate',
    'PodAffinity',
    'PodAntiAffinity',
    'PodDNSConfig',
    'PodSecurityContext',
    'PodSpec',
    'PodTemplateSpec',
    'Probe',
    'ResourceQuotaSpec',
    'ResourceRequirements',
    'SecretKeySelector',
    'SecretReference',
    'SecretVolumeSource',
    'SecurityContext',
    'ServicePort',
    'ServiceSpec',
    'Taint',
    'Toleration',
    'TopologySpreadConstraint',
    'TypedLocalObjectReference',
    'TypedObjectReference',
    'Volume',
    'VolumeMount',
    'VolumeResourceRequirements',
  ],
  'apps.v1': ['DaemonSetSpec', 'DeploymentSpec', 'DeploymentStrategy', 'StatefulSetSpec'],
  'batch.v1': ['CronJobSpec', 'JobSpec', 'JobTemplateSpec'],
  'networking.v1': ['IngressSpec', 'IngressTLS', 'NetworkPolicySpec'],
  'policy.v1': ['PodDisruptionBudgetSpec'],
  'rbac.v1': ['PolicyRule', 'RoleRef'],
  'autoscaling.v2': ['HorizontalPodAutoscalerSpec', 'MetricSpec'],
} as const;

type Models = typeof models;
type ModelOf<Name extends string> = InstanceType<
  Models[`V1${Name}` extends keyof Models ? `V1${Name}` : `V2${Name}` & keyof Models]
>;

/** An object's schema, so that `Type.Pick` and `properties` work on it. */
type SchemaOf<T> = TObject<{
  [Name in keyof T]-?: undefined extends T[Name]
    ? TOptional<TUnsafe<NonNullable<T[Name]>>>
    : TUnsafe<T[Name]>;
}>;

type Structs = {
  readonly [Name in (typeof STRUCTS)[keyof typeof STRUCTS][number]]: SchemaOf<Wire<ModelOf<Name>>>;
};

interface Scalars {
  /** Such as `500m`. A user may also write a number, which is stored as one: read it with `Quantity.parse`. */
  readonly Quantity: TUnsafe<string>;
  readonly IntOrString: TUnsafe<number | string>;
  /** Such as `2026-01-31T12:00:00Z`. */
  readonly Time: TUnsafe<string>;
  /** Such as `1h30m`, for `parseDuration`. */
  readonly Duration: TUnsafe<string>;
}

const DECIMAL = '([0-9]+(\\.[0-9]*)?|\\.[0-9]+)';

const int32 = (): TSchema => Type.Integer({ format: 'int32' });
const intOrString = (): TSchema => Type.Union([int32(), Type.String()]);
const time = (): TSchema => Type.String({ format: 'date-time' });
const duration = (): TSchema => Type.String({ pattern: `^[+-]?(0|(${DECIMAL}(ns|us|µs|μs|ms|s|m|h))+)$` });

/**
 * The only union that a CRD has would refuse `cpu: 0.5`. So this has no type, and limits that no flag, list or
 * object can meet.
 */
const quantity = (): TSchema =>
  Type.Unknown({
    pattern: `^[+-]?${DECIMAL}([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$`,
    maxLength: 64,
    not: { enum: [true, false] },
    ...{ minItems: 1, maxItems: 0, minProperties: 1, maxProperties: 0 },
  });

const PRIMITIVES: Readonly<Record<string, () => TSchema>> = {
  string: () => Type.String(),
  boolean: () => Type.Boolean(),
  int32,
  int64: () => Type.Integer({ format: 'int64' }),
  'date-time': time,
  'int-or-string': intOrString,
  'number-or-string': quantity,
  object: () => Type.Record(Type.String(), Type.Unknown()),
};

function structSchema({ fields, mapType }: StructFacts, keys: readonly string[] = []): TSchema {
  const properties = Object.entries(fields).map(([name, field]): [string, TSchema] => {
    const facts = typeof field === 'string' ? { type: field } : field;
    // Go reads empty text as an absent field.
    const allowed = facts.enum && [...new Set([...facts.enum, ...(facts.required ? [] : [''])])];
    const schema = schemaOf({ ...facts, enum: allowed });
    if (facts.required) return [name, schema];
    // Go prints it as null in every template, which people then copy and apply.
    if (name === 'creationTimestamp') return [name, Type.Optional(Type.Union([schema, Type.Null()]))];
    // A list's key must always be there. Other defaults are left to the object that the value ends up in.
    return [name, Type.Optional(keys.includes(name) ? { ...schema, default: facts.default ?? '' } : schema)];
  });
  return Type.Object(Object.fromEntries(properties), mapType && { 'x-kubernetes-map-type': mapType });
}

function schemaOf({ type, listType, mapType, ...facts }: FieldFacts): TSchema {
  const inner = (): TSchema => schemaOf({ ...facts, type: type.slice(0, -2) });
  if (type.endsWith('[]')) {
    return Type.Array(inner(), {
      ...(listType && { 'x-kubernetes-list-type': listType }),
      ...(facts.listMapKeys && { 'x-kubernetes-list-map-keys': facts.listMapKeys }),
    });
  }
  if (type.endsWith('{}'))
    return Type.Record(Type.String(), inner(), mapType && { 'x-kubernetes-map-type': mapType });
  if (facts.enum) return Type.Union(facts.enum.map((value) => Type.Literal(value)));
  const primitive = PRIMITIVES[type];
  if (primitive) return primitive();
  const named = kubernetesTypes().types[type];
  if (named === undefined) throw new TypeError(`Kubernetes' type ${type} has no schema`);
  return typeof named === 'string'
    ? schemaOf({ type: named })
    : structSchema({ ...named, mapType: mapType ?? named.mapType }, facts.listMapKeys);
}

function lazySchemas(): Structs & Scalars {
  const builders = Object.entries({
    Quantity: quantity,
    IntOrString: intOrString,
    Time: time,
    Duration: duration,
  });
  for (const [group, names] of Object.entries(STRUCTS))
    for (const name of names) builders.push([name, () => schemaOf({ type: `${group}.${name}` })]);

  const schemas = {};
  for (const [name, build] of builders) {
    let schema: TSchema | undefined;
    Object.defineProperty(schemas, name, { enumerable: true, get: () => (schema ??= build()) });
  }
  const hasAll = (value: object): value is Structs & Scalars => builders.every(([name]) => name in value);
  if (!hasAll(schemas)) throw new TypeError('A schema is missing');
  return schemas;
}

/** Kubernetes' own types, to embed in the schema of `defineKind`. Each is built when it is first read. */
export const Schemas: Structs & Scalars = lazySchemas();
