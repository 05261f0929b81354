// Replaces the starter's src/website.ts, in starter.test.ts.
import { Conditions, defineKind, Schemas, Type } from '@evenkeel/runtime';

const container = { image: Type.String(), resources: Type.Optional(Schemas.ResourceRequirements) };
const replicas = Type.Integer({ minimum: 1, default: 1 });
const status = Type.Object({ conditions: Conditions });

export const Website = defineKind({
  group: 'example.dev',
  version: 'v2',
  kind: 'Website',
  schema: Type.Object({ spec: Type.Object({ container: Type.Object(container), replicas }), status }),
  versions: {
    v1: {
      schema: Type.Object({ spec: Type.Object({ ...container, replicas }), status }),
      toStored: ({ spec: { replicas, ...container } }) => ({ spec: { container, replicas } }),
      fromStored: ({ spec: { container, replicas } }) => ({ spec: { ...container, replicas } }),
    },
  },
});
