import { defineKind, Type } from '@evenkeel/runtime';
import { outcomeOf } from './world.fixture';

const status = Type.Object({ phase: Type.Optional(Type.String()) });

/** Its versions differ in the name of a field, and each has a default of its own. */
export const Site = defineKind({
  ...{ group: 'contract.evenkeel.dev', version: 'v2', kind: 'Site' },
  schema: Type.Object({
    spec: Type.Object({ heading: Type.String(), size: Type.Integer({ default: 1 }) }),
    status,
  }),
  versions: {
    v1: {
      schema: Type.Object({
        spec: Type.Object({ title: Type.String({ maxLength: 5 }), theme: Type.String({ default: 'plain' }) }),
        status,
      }),
      toStored: ({ spec }) => ({ spec: { heading: spec.title, stray: true } }),
      fromStored: ({ spec }) => ({ spec: { title: spec.heading } }),
    },
  },
});

/** Writes one object through both versions, and tells what each step gave. */
export async function useBothVersions({ client, object, ref, apply, watch }) {
  const Old = Site.versions.v1;
  const created = await apply(Old, object(Old, { spec: { title: 'a' } }));
  const rename = (force) =>
    outcomeOf(apply(Site, object(Site, { spec: { heading: 'longer' } }), 'two', { force }));
  return {
    created: created.spec,
    stored: (await client.get(Site, ref())).spec,
    invalid: await outcomeOf(client.patch(Old, ref(), { spec: { title: 'too long' } })),
    conflicting: await rename(false),
    forced: await rename(true),
    watched: (await watch(Old, { resourceVersion: created.metadata.resourceVersion }, 1))[0].object.spec,
    listed: (await client.list(Old, { namespace: ref().namespace })).map(({ apiVersion }) => apiVersion),
  };
}

export const BOTH_VERSIONS = {
  created: { title: 'a' },
  stored: { heading: 'a', size: 1 },
  ...{ invalid: '422 InvalidError', conflicting: '409 ConflictError', forced: 'accepted' },
  watched: { title: 'longer' },
  listed: ['contract.evenkeel.dev/v1'],
};
