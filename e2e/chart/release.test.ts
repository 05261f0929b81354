import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { CustomResourceDefinition, Deployment, Namespace, Pod } from '@evenkeel/runtime';
import { CONTROLLER_NAMES } from '../../apps/manager/src/controllers/catalog';
import { CHART, ensureTool, eventually, helm, kubectl, renderChart, spawnManager } from '../support';

// There is no node here, so nothing runs. e2e/node shows the pods and the hook at work.

const namespace = 'ops';
const workspace = { namespace: 'default', name: 'precious' };
let cluster: LocalCluster;

const release = (command: string, args: string[], values?: object) =>
  helm(cluster.kubeconfigPath, [command, 'evenkeel', ...args, '-n', namespace], values);

async function expectWorkspaceKept() {
  const crd = await cluster.client.get(CustomResourceDefinition, {
    name: 'devworkspaces.workspace.devfile.io',
  });
  expect(crd?.metadata).not.toHaveProperty('deletionTimestamp');
  expect(await cluster.client.get(DevWorkspace, workspace)).toBeDefined();
}

beforeAll(async () => {
  [cluster] = await Promise.all([startLocalCluster(), ensureTool('helm')]);
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await cluster.client.create(Namespace.manifest({ metadata: { name: namespace, labels } }));
  await release('install', [CHART]);
  await eventually(() =>
    cluster.client.create(DevWorkspace.manifest({ metadata: workspace, spec: { started: false } })),
  );
}, 600_000);

afterAll(() => cluster?.stop());

test("the manager's pod and the hook's pass the restricted level", async () => {
  const attempt = (spec) =>
    cluster.client.create(Pod.manifest({ metadata: { namespace, name: 'probe' }, spec }), { dryRun: true });
  const specs = (await renderChart({})).flatMap(({ spec }) => spec?.template?.spec ?? []);
  expect(specs).toHaveLength(2);
  for (const spec of specs) {
    await attempt(spec);
    await expect(attempt({ ...spec, securityContext: {} })).rejects.toThrow('violates PodSecurity');
  }
});

test.each([
  ['has no workspace controller', { controllers: ['inflight-check'] }],
  ['has every controller', { controllers: CONTROLLER_NAMES, shards: 4, watchNamespaces: ['default'] }],
  ['no longer installs CRDs', { crds: { install: false } }],
])('workspaces outlive an upgrade to a release that %s, and its rollback', async (_, values) => {
  await release('upgrade', [CHART], values);
  await expectWorkspaceKept();
  await release('rollback', ['1']);
  await expectWorkspaceKept();
});

test('an upgrade may not abandon the webhook server', async () => {
  const server = ['deployment', 'devworkspace-webhook-server', '-n', namespace];
  await kubectl(cluster.kubeconfigPath, ['create', ...server, '--image=none', '--replicas=0']);
  await expect(release('upgrade', [CHART], { controllers: ['workspace'] })).rejects.toThrow(
    'Uninstall, then install without it',
  );
  await kubectl(cluster.kubeconfigPath, ['delete', ...server]);
});

test('workspaces outlive an uninstall, and a new install takes their CRDs back', async () => {
  await release('uninstall', ['--no-hooks']);
  expect(await cluster.client.list(Deployment, { namespace })).toEqual([]);
  await expectWorkspaceKept();
  await release('install', [CHART]);
  await expectWorkspaceKept();
});

test('no rollback or older chart takes a field from a CRD', async () => {
  const name = 'devworkspaces.workspace.devfile.io';
  const next = join(cluster.folder, 'next-chart');
  cpSync(CHART, next, { recursive: true });
  const file = join(next, `generated/crds/${name}.json`);
  const crd = JSON.parse(readFileSync(file, 'utf8'));
  const { spec } = crd.spec.versions[0].schema.openAPIV3Schema.properties;
  spec.properties.template.properties.components.items.properties.container.properties.env.items.properties.added =
    { type: 'string' };
  // With every description changed, the policy can skip no part of the schema, and must still be affordable.
  const reworded = (_, value) =>
    typeof value?.type === 'string' && value.type !== 'object' ? { ...value, description: 'New' } : value;
  crd.spec.versions[0].schema.openAPIV3Schema.properties.spec = JSON.parse(JSON.stringify(spec, reworded));
  writeFileSync(file, JSON.stringify(crd));
  await release('upgrade', [next]);

  const env = [{ name: 'A', value: 'a', added: 'precious' }];
  const patch = {
    spec: { template: { components: [{ name: 'tools', container: { image: 'none', env } }] } },
  };
  await eventually(async () =>
    expect(await cluster.client.patch(DevWorkspace, workspace, patch)).toMatchObject(patch),
  );

  await expect(release('rollback', ['1'])).rejects.toThrow('The CRD would lose fields');
  await expect(release('upgrade', [CHART])).rejects.toThrow(
    '(.spec.template.components.container.env.added)',
  );
  await release('upgrade', [CHART], { crds: { install: false } });
  // The guard has stayed, though this revision lacks it.
  await expect(cluster.client.apply(DevWorkspace.crd(), { dryRun: true })).rejects.toThrow(
    'would lose fields',
  );
  expect(await cluster.client.get(DevWorkspace, workspace)).toMatchObject(patch);
});

test('kubectl applies what `evenkeel manifests` prints', async () => {
  const manifests = spawnManager(['manifests', '--namespace=plain', '--controllers=inflight-check']);
  await manifests.exited;
  await kubectl(cluster.kubeconfigPath, ['apply', '--server-side', '-f', '-'], manifests.stdout());
  expect(await cluster.client.get(Deployment, { namespace: 'plain', name: 'evenkeel' })).toMatchObject({
    spec: { replicas: 2 },
  });
});
