/* global expect, jest, test */
const { DevWorkspace } = require('@evenkeel/devworkspace-api');
const { Deployment } = require('@evenkeel/runtime');
const { createTestCluster } = require('@evenkeel/testing');
const { workspaceController } = require('@evenkeel/workspace-controller');

const uri = 'https://devfiles.example.test/tools.yaml';
const devfile = `
schemaVersion: 2.2.0
metadata: { name: tools }
components:
  - { name: tools, container: { image: 'tools:1' } }
`;

test('an imported workspace controller takes a workspace to Running, with fetches stubbed', async () => {
  const fetch = jest.fn(async () => devfile);
  const cluster = createTestCluster({ controllers: () => workspaceController({ imports: { fetch } }) });
  const workspace = await cluster.create(
    DevWorkspace.manifest({
      metadata: { name: 'mine', namespace: 'team' },
      spec: { started: true, template: { parent: { uri } } },
    }),
  );
  await cluster.settle();
  expect(String(fetch.mock.calls[0][0])).toBe(uri);
  expect(cluster.get(DevWorkspace, workspace).status.phase).toBe('Starting');

  const [deployment] = cluster.list(Deployment);
  expect(deployment.spec.template.spec.containers).toMatchObject([{ image: 'tools:1' }]);
  cluster.markReady(Deployment, deployment);
  await cluster.settle();
  expect(cluster.get(DevWorkspace, workspace).status.phase).toBe('Running');
  expect(cluster.get(DevWorkspace, workspace)).toHaveCondition('Ready', 'True');
  await cluster.checkIdempotence();
}, 60_000);
