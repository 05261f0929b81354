import { DevWorkspace, DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { ConfigMap, Deployment, Node, Service } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { createChe, NAMESPACE } from '../../installer/set-up';
import { eventually } from '../../support';
import { writeFile } from '../project';
import type { Checks } from './check';

const namespace = 'default';
const template = { components: [{ name: 'tools', container: { image: 'tools:1', mountSources: false } }] };
const workspace = DevWorkspace.manifest({
  metadata: { namespace, name: 'tools' },
  spec: { started: true, template },
});
const routingOf = (routingClass: string) =>
  DevWorkspaceRouting.manifest({
    metadata: { namespace, name: routingClass },
    spec: {
      routingClass,
      devworkspaceId: 'workspace1',
      podSelector: { app: 'tools' },
      endpoints: { tools: [{ name: 'web', targetPort: 8080 }] },
    },
  });
const shipped = (inNamespace: string) =>
  ConfigMap.manifest({ metadata: { namespace: inNamespace, name: 'shipped' }, data: { a: 'b' } });

export const controllerChecks: Checks = {
  async 'docs/workspaces/1.mts'({ start, cluster: { client } }) {
    const manager = start();
    await client.create(workspace);
    await eventually(async () => expect(await client.list(Deployment, { namespace })).toHaveLength(1));
    expect(await manager.stop()).toMatchObject({ code: 0 });
  },

  async 'docs/workspaces/2.ts'({ load }) {
    for (const controllers of [load().besideTheBuiltInClasses, load().forThisClassAlone]) {
      const cluster = createTestCluster({ controllers: [controllers] });
      const routing = await cluster.create(routingOf('mesh'));
      const status = () => cluster.settle().then(() => cluster.get(DevWorkspaceRouting, routing).status);
      expect(await status()).toMatchObject({ phase: 'Preparing', message: 'Waiting for the mesh' });

      const metadata = { namespace, name: 'mesh' };
      await cluster.create(ConfigMap.manifest({ metadata, data: { domain: 'mesh.test' } }));
      const exposedEndpoints = { tools: [{ name: 'web', url: 'http://workspace1.mesh.test:8080' }] };
      expect(await status()).toMatchObject({ phase: 'Ready', exposedEndpoints });
      expect(cluster.list(Service)).toMatchObject([{ metadata: { ownerReferences: [{ name: 'mesh' }] } }]);
    }
  },

  async 'packages/che-controller/README/1.mts'({ start, cluster: { client } }) {
    const manager = start();
    // With no CheCluster, a routing of its class waits.
    const routing = await client.create(routingOf('che'));
    await eventually(async () =>
      expect((await client.get(DevWorkspaceRouting, routing)).status?.phase).toBe('Preparing'),
    );
    expect(await manager.stop()).toMatchObject({ code: 0 });
  },

  async 'docs/devfile/1.ts'({ load }) {
    const importer = { template: jest.fn(), fetch: jest.fn() };
    const deployment = await load().deploymentOf(
      { ...workspace, status: { devworkspaceId: 'one' } },
      importer,
    );
    expect(deployment.spec.template.spec.containers).toMatchObject([{ name: 'tools', image: 'tools:1' }]);
  },

  async 'docs/inflight-checks/1.ts'({ load }) {
    const cluster = createTestCluster({ controllers: [load().controller] });
    cluster.seed(Node.manifest({ metadata: { name: 'old' } }), { age: '719h' });
    await cluster.settle();
    expect(cluster).not.toHaveEvent({ message: /over 30 days old/ });
    await cluster.advance('1h');
    expect(cluster).toHaveEvent({ message: /over 30 days old/ });
  },

  async 'docs/che/1.ts'({ load }) {
    writeFile('docs/che/templates/kubernetes/shipped.json', JSON.stringify(shipped(NAMESPACE)));
    const cluster = createTestCluster({
      controllers: [load().installer, load().routing],
      kinds: [CheClusterV1],
    });
    await createChe(cluster.client, 'che');
    await cluster.settle();
    expect(cluster.get(ConfigMap, shipped(NAMESPACE))?.data).toEqual({ a: 'b' });
  },

  async 'docs/che/2.ts'({ load }) {
    writeFile('docs/che/manifests/shipped.json', JSON.stringify(shipped(namespace)));
    const { AddOn, addOnController } = load();
    const cluster = createTestCluster({ controllers: [addOnController] });
    const addOn = await cluster.create(AddOn.manifest({ metadata: { namespace, name: 'one' } }));
    await cluster.settle();
    expect(cluster.get(ConfigMap, shipped(namespace))?.data).toEqual({ a: 'b' });
    expect(cluster.get(AddOn, addOn).status).toEqual({ installed: true });
  },
};
