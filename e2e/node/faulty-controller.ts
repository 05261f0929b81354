import { ConfigMap, defineController, defineKind, Type } from '@evenkeel/runtime';

// Copied into the project that `pnpm new` makes. Each Patient has the trouble that its spec names.

const Patient = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Patient',
  schema: Type.Object({
    spec: Type.Object({ trouble: Type.String() }),
    status: Type.Object({ checkedAt: Type.Optional(Type.String()) }),
  }),
});

export const faultyController = defineController({
  name: 'patient',
  for: Patient,
  writes: [ConfigMap],
  shardable: true,
  async reconcile({ metadata: { name, namespace }, spec: { trouble } }, { cache, client, clock }) {
    if (trouble === 'time')
      return { status: { checkedAt: new Date(clock.now()).toISOString() }, requeueAfter: '1s' };
    if (trouble === 'missing') {
      cache.get(ConfigMap, { namespace: 'kube-public', name: 'shared' });
      if (!cache.get(ConfigMap, { namespace, name: 'settings' })) throw new Error('there are no settings');
    }
    await client.apply(ConfigMap.manifest({ metadata: { name, namespace }, data: { colour: 'crimson' } }));
    return undefined;
  },
});
