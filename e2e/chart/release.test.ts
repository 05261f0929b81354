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

test('kubectl applies what `evenkeel manifests` prints', async () => {
  const manifests = spawnManager(['manifests', '--namespace=plain', '--controllers=inflight-check']);
  await manifests.exited;
  await kubectl(cluster.kubeconfigPath, ['apply', '--server-side', '-f', '-'], manifests.stdout());
  expect(await cluster.client.get(Deployment, { namespace: 'plain', name: 'evenkeel' })).toMatchObject({
    spec: { replicas: 2 },
  });
});
