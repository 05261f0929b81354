import { ConfigMap, defineKind, Deployment, Type } from '@evenkeel/runtime';
import { ruledCrd } from './rules.fixture';

const { Optional } = Type;
const group = 'contract.evenkeel.dev';

const Part = Type.Object({
  name: Type.String(),
  size: Optional(Type.Integer()),
  colour: Optional(Type.String({ default: 'grey' })),
});

/** Has one field of each sort that the server merges differently. */
export const Widget = defineKind({
  group,
  version: 'v1',
  kind: 'Widget',
  schema: Type.Object({
    spec: Optional(
      Type.Object({
        size: Optional(Type.Integer({ minimum: 0 })),
        mode: Optional(Type.Union([Type.Literal('fast'), Type.Literal('slow')], { default: 'slow' })),
        code: Optional(Type.String({ pattern: '^[a-z]+$' })),
        maybe: Optional(Type.Union([Type.String(), Type.Null()])),
        port: Optional(Type.Union([Type.Integer(), Type.String()])),
        args: Optional(Type.Array(Type.String())),
        tags: Optional(Type.Array(Type.String(), { 'x-kubernetes-list-type': 'set' })),
        parts: Optional(
          Type.Array(Part, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] }),
        ),
        settings: Optional(Type.Record(Type.String(), Type.String())),
        selector: Optional(Type.Record(Type.String(), Type.String(), { 'x-kubernetes-map-type': 'atomic' })),
        extra: Optional(Type.Unknown()),
      }),
    ),
    status: Type.Object({ phase: Optional(Type.String()), count: Optional(Type.Integer()) }),
  }),
});

/** Its `status` is a field like any other. */
export const Gadget = defineKind({
  group,
  version: 'v1',
  kind: 'Gadget',
  schema: Type.Object({ spec: Optional(Type.Unknown()) }),
});
const gadgetCrd = JSON.parse(JSON.stringify(Gadget.crd()));
gadgetCrd.spec.versions[0].schema.openAPIV3Schema.properties.status = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
};
gadgetCrd.spec.versions.push({ ...gadgetCrd.spec.versions[0], name: 'v2', storage: false });

export const Herd = defineKind({
  group,
  version: 'v1',
  kind: 'Herd',
  scale: { specReplicasPath: '.spec.size' },
  schema: Type.Object({
    spec: Type.Object({ size: Type.Integer({ maximum: 10, default: 1 }) }),
    status: Type.Object({ replicas: Optional(Type.Integer()), selector: Optional(Type.String()) }),
  }),
});
// As in others' CRDs, its replicas may be unset.
const herdCrd = JSON.parse(JSON.stringify(Herd.crd()));
const herdSpec = herdCrd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
delete herdSpec.properties.size.default;
delete herdSpec.required;

export const contractCrds = [Widget.crd(), gadgetCrd, herdCrd, ruledCrd];

/** Builders of manifests in one namespace. */
export function manifestsIn(namespace: string) {
  const metadata = (name, more) => ({ name, namespace, ...more });
  return {
    ref: (name = 'a') => ({ name, namespace }),
    widget: (spec: object = {}, meta = {}) => Widget.manifest({ metadata: metadata('a', meta), spec }),
    configMap: (data = {}, meta = {}) => ConfigMap.manifest({ metadata: metadata('a', meta), data }),
    object: (kind, fields = {}, meta = {}) => kind.manifest({ metadata: metadata('a', meta), ...fields }),
    deployment: (containers: object[] = [{ name: 'web', image: 'web:1' }], spec = {}, podSpec = {}) =>
      Deployment.manifest({
        metadata: metadata('a', {}),
        spec: {
          selector: { matchLabels: { app: 'a' } },
          template: { metadata: { labels: { app: 'a' } }, spec: { containers, ...podSpec } },
          ...spec,
        },
      }),
  };
}
