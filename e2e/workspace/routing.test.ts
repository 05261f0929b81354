import { DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import { controllerReference, Ingress, Service } from '@evenkeel/runtime';
import { routingController } from '@evenkeel/workspace-controller';
import { useCluster } from '../runtime/set-up';
import { eventually } from '../support';

const context = useCluster({ crds: [DevWorkspaceRouting] });

test('routing deletes what any operator made for it and it no longer wants, and nothing else', async () => {
  const { client } = context.cluster;
  const namespace = await context.namespace();
  const labels = { [Label.id]: 'ws' };
  const endpoints = (...names: string[]) => ({
    tools: names.map((name, index) => ({
      name,
      targetPort: 80 + index,
      exposure: 'internal',
      attributes: { discoverable: true },
    })),
  });
  const spec = {
    devworkspaceId: 'ws',
    routingClass: 'basic',
    podSelector: labels,
    endpoints: endpoints('db', 'web'),
  };
  const routing = await client.create(
    DevWorkspaceRouting.manifest({ metadata: { namespace, name: 'routing' }, spec }),
  );
  const ingress = (name: string, ownerReferences = [controllerReference(routing)]) =>
    Ingress.manifest({
      metadata: { namespace, name, labels, ownerReferences },
      spec: { rules: [{ host: `${name}.example.test` }] },
    });
  await client.create(ingress('upstream'), { fieldManager: 'devworkspace-controller' });
  await client.apply(ingress('last-release'), { fieldManager: 'routing' });
  await client.patch(Ingress, await client.create(ingress('unrecorded')), {
    metadata: { managedFields: [{}] },
  });
  await client.create(ingress('users', []));
  const remaining = (...expected: string[]) =>
    eventually(async () => {
      const objects = [
        ...(await client.list(Ingress, { namespace })),
        ...(await client.list(Service, { namespace })),
      ];
      expect(objects.map(({ metadata }) => metadata.name)).toEqual(expected);
    });

  await context.start([routingController({ namespace })], { watchNamespaces: [namespace] });
  await remaining('users', 'db', 'web', 'ws-service');
  await client.patch(DevWorkspaceRouting, routing, { spec: { endpoints: endpoints('web') } });
  await remaining('users', 'web', 'ws-service');
});
