import { DevWorkspace, DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { startLocalCluster } from '@evenkeel/local-cluster';
import { CustomResourceDefinition } from '@evenkeel/runtime';
import { eventually } from '../support';
import { containersOf, createChe, eventIn, managerWith } from './set-up';

let cluster;
let manager;
beforeAll(async () => {
  cluster = await startLocalCluster({ node: true });
  manager = (await managerWith(cluster, ['--controllers=workspace,installer,che']))();
});
afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

// No endpoint is of type `main`, so no made-up host is probed.
const endpoints = [
  { name: 'editor', targetPort: 3100, attributes: { urlRewriteSupported: true } },
  { name: 'app', targetPort: 8080 },
];
const workspace = (routingClass: string) =>
  DevWorkspace.manifest({
    metadata: { namespace: 'default', name: routingClass },
    spec: {
      started: true,
      routingClass,
      template: { components: [{ name: 'tools', container: { image: 'tools:1', endpoints } }] },
    },
  });

async function running(routingClass: string) {
  const { client } = cluster;
  const id = await eventually(async () => {
    const { status } = await client.get(DevWorkspace, workspace(routingClass));
    expect(status).toMatchObject({ phase: 'Running' });
    return status.devworkspaceId;
  });
  const routing = await client.get(DevWorkspaceRouting, { namespace: 'default', name: `routing-${id}` });
  return {
    id,
    urls: Object.fromEntries(routing.status.exposedEndpoints.tools.map(({ name, url }) => [name, url])),
  };
}

test('one process goes from a cluster with no CRD to running workspaces', async () => {
  const { client } = cluster;
  await manager.waitFor(/Waiting for devworkspaces/);
  expect(await client.list(CustomResourceDefinition)).toEqual([]);

  await cluster.installCrds([CheClusterV1]);
  await createChe(client, 'che');
  // At the first moment that it can be made. `basic` fails for good if it finds no domain.
  await eventually(() => client.apply(workspace('basic')), { intervalMs: 20 });
  await client.create(workspace('che'));
  await eventIn(client, 'che', 'Installed');
  expect(await client.list(CustomResourceDefinition)).toHaveLength(5);
  expect(await containersOf(client)).toBeUndefined();

  expect((await running('basic')).urls.app).toMatch(/^http:\/\/[^/]+\.apps\.test$/);
  const { id, urls } = await running('che');
  expect(urls).toEqual({
    editor: `https://che.apps.test/${id}/tools/3100/`,
    app: expect.stringMatching(`^http://${id}-[12]\\.apps\\.test/$`),
  });
  expect(await manager.stop()).toEqual({ code: 0, signal: null });
});
