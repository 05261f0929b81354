import { Conditions, defineKind, type ObjectOf, Type } from '@evenkeel/runtime';

/** A web server behind a load balancer, under a name in the DNS. */
export const Website = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Website',
  schema: Type.Object({
    spec: Type.Object({
      image: Type.String({ minLength: 1, description: 'It must listen on port 8080.' }),
      host: Type.String({ maxLength: 253, pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$' }),
    }),
    status: Type.Object({ conditions: Conditions }),
  }),
  columns: [
    { name: 'Host', type: 'string', jsonPath: '.spec.host' },
    { name: 'State', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].reason' },
  ],
});
export type Website = ObjectOf<typeof Website>;
