import { type FieldFacts, kubernetesTypes, type StructFacts } from '@evenkeel/runtime/internal';
import { type Defaulting, FREE_FORM, type Schema } from './schema';

const SCALARS: Readonly<Partial<Record<string, Schema>>> = {
  string: { type: 'string' },
  boolean: { type: 'boolean' },
  double: { type: 'number' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer', format: 'int64' },
  byte: { type: 'string', format: 'byte' },
  'meta.v1.Time': { type: 'string', format: 'date-time' },
  'meta.v1.MicroTime': { type: 'string', format: 'micro-time' },
  'util.intstr.IntOrString': { format: 'int-or-string' },
  'api.resource.Quantity': { format: 'quantity' },
  object: { ...FREE_FORM, type: 'object' },
  any: FREE_FORM,
};

/** Within another type these are left as they are, since they are large, and are stored again and again. */
const OPAQUE = ['apiextensions.v1.JSONSchemaProps', 'meta.v1.ManagedFieldsEntry'];

/** Gives the schemas of Kubernetes' types, by names such as `core.v1.Pod`. */
export function describer(
  defaultingOf: (typeName: string) => Defaulting | undefined,
): (type: string) => Schema {
  const structs = new Map<string, Schema>();

  function structOf(type: string, { fields, mapType }: StructFacts): Schema {
    const typeName = type.slice(type.lastIndexOf('.') + 1);
    const defaulting = defaultingOf(typeName);
    const properties = Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [
        name,
        schemaOf(typeof field === 'string' ? { type: field } : field, defaulting?.defaults?.[name]),
      ]),
    );
    return { type: 'object', typeName, defaulting, properties, 'x-kubernetes-map-type': mapType };
  }

  function named(type: string): Schema {
    const facts = kubernetesTypes().types[type];
    if (facts === undefined) throw new TypeError(`Kubernetes' type ${type} is not described`);
    const schema =
      structs.get(type) ?? (typeof facts === 'string' ? typeOf({ type: facts }) : structOf(type, facts));
    structs.set(type, schema);
    return schema;
  }

  function typeOf(facts: FieldFacts): Schema {
    const { type } = facts;
    const inner = (): Schema => schemaOf({ type: type.slice(0, -2), enum: facts.enum });
    if (type.endsWith('[]')) return { type: 'array', items: inner() };
    if (type.endsWith('{}')) return { type: 'object', additionalProperties: inner() };
    return OPAQUE.includes(type) ? FREE_FORM : (SCALARS[type] ?? named(type));
  }

  function schemaOf(facts: FieldFacts, initial: unknown = facts.default): Schema {
    const type = typeOf(facts);
    if (type === FREE_FORM) return type;
    // Not by spreads: on Node 20 they give each schema a hidden class of its own, which slows every write.
    return {
      type: type.type,
      format: type.format,
      items: type.items,
      properties: type.properties,
      additionalProperties: type.additionalProperties,
      typeName: type.typeName,
      defaulting: type.defaulting,
      default: initial,
      enum: type.items ? undefined : facts.enum,
      zero: facts.zero,
      isRequired: facts.required,
      isMergedByPatch: facts.patchStrategy?.includes('merge'),
      patchMergeKey: facts.patchMergeKey,
      'x-kubernetes-list-type': facts.listType,
      'x-kubernetes-list-map-keys': facts.listMapKeys,
      'x-kubernetes-map-type': facts.mapType ?? type['x-kubernetes-map-type'],
      'x-kubernetes-preserve-unknown-fields': type['x-kubernetes-preserve-unknown-fields'],
    };
  }
  return named;
}
