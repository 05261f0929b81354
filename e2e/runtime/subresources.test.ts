import { defineController, defineKind, Pod, ServiceAccount, Type } from '@evenkeel/runtime';
import { eventually, kubectl } from '../support';
import { useCluster, widget, Widget } from './set-up';

const Herd = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Herd',
  scale: true,
  schema: Type.Object({
    spec: Type.Object({ replicas: Type.Integer({ default: 1 }) }),
    status: Type.Object({ replicas: Type.Integer() }),
  }),
});
const context = useCluster({ crds: [Widget, Herd] });

test('the derived RBAC is enough for each call, and kubectl scales a kind of our own', async () => {
  const { client, kubeconfigPath } = context.cluster;
  const ref = { namespace: await context.namespace(), name: 'a' };
  await client.create(ServiceAccount.manifest({ metadata: { ...ref, name: 'default' } }));
  await client.create(Pod.manifest({ metadata: ref, spec: { containers: [{ name: 'a', image: 'a' }] } }));
  await client.create(Herd.manifest({ metadata: ref, spec: {} }));
  await kubectl(kubeconfigPath, [
    'scale',
    '-n',
    ref.namespace,
    'herd/a',
    '--current-replicas=1',
    '--replicas=4',
  ]);
  await client.create(widget(ref.namespace, 'a'));

  const controller = defineController({
    name: 'caller',
    for: Widget,
    access: [
      { kind: Herd, subresource: 'scale' },
      { kind: Pod, subresource: 'log' },
      { kind: Pod, subresource: 'exec' },
      { kind: Pod, subresource: 'eviction' },
    ],
    reconcile: async (_, { client }) => ({
      status: {
        before: (await client.getScale(Herd, ref)).spec.replicas,
        after: (await client.scale(Herd, ref, 2)).spec.replicas,
        // No node runs the pod, which the server tells only to those who may ask.
        log: await client.logs(ref),
        exec: await client.exec(ref, ['true']).catch(({ code, message }) => `${code} ${message}`),
        evicted: await client.evict(ref),
      },
    }),
  });
  await context.start([controller], { watchNamespaces: [ref.namespace] });
  await eventually(async () =>
    expect((await client.get(Widget, ref)).status).toEqual({
      ...{ before: 4, after: 2, log: '', evicted: true },
      exec: '400 pod a does not have a host assigned',
    }),
  );
  await expect(client.exec(ref, ['true'])).rejects.toMatchObject({ name: 'NotFoundError' });
});
