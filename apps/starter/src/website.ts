import { Conditions, defineKind, Schemas, Type } from '@evenkeel/runtime';

export const Website = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Website',
  schema: Type.Object({
    spec: Type.Object({
      image: Type.String(),
      replicas: Type.Integer({ minimum: 1, default: 1 }),
      resources: Type.Optional(Schemas.ResourceRequirements),
    }),
    status: Type.Object({ conditions: Conditions }),
  }),
});
