export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const text = { type: 'string' };

export const version = (name, schema = object({}), more = {}) => ({
  name,
  served: true,
  storage: false,
  schema: { openAPIV3Schema: schema },
  ...more,
});

export function crd(kind, versions = [version('v1')], { group = 'example.dev', scope = 'Namespaced' } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope, names: { kind, plural }, versions },
  };
}

export const withSpec = (kind, spec) => crd(kind, [version('v1', object({ spec }))]);

export const nested = (levels, around = (a) => object({ a })) =>
  levels === 0 ? text : around(nested(levels - 1, around));
