import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { CheClusterV1, CheClusterV2 } from '@evenkeel/installer-controller';
import { startLocalCluster } from '@evenkeel/local-cluster';
import { ConfigMap, CustomResourceDefinition, Deployment, Namespace, Service } from '@evenkeel/runtime';
import { parse } from 'yaml';
import {
  ClusterVersion,
  containersOf,
  createChe,
  eventIn,
  expectSettled,
  GLOBAL_CONFIG,
  MANAGER,
  managerWith,
  NAMESPACE,
  ON_KUBERNETES,
  reconcilesOf,
  Route,
  standIn,
} from '../installer/set-up';
import { eventually } from '../support';

// These CRDs name a conversion webhook. No workspace is ever made here, so it is never called.
const UPSTREAM = join(process.env.CONFORMANCE_DATA ?? '', 'upstream');
const cheCrd = (version) => parse(readFileSync(join(UPSTREAM, `crds/checlusters.${version}.yaml`), 'utf8'));
const SERVICE = { namespace: NAMESPACE, name: 'devworkspace-controller-manager-service' };

let cluster, client, start, manager, folders;
beforeAll(async () => {
  folders = mkdtempSync(join(tmpdir(), 'templates-'));
  cluster = await startLocalCluster({ crds: [cheCrd('v1')] });
  ({ client } = cluster);
});
afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
  rmSync(folders, { recursive: true });
});

/** With the folder for Kubernetes only, since each process takes seconds to parse one. */
async function run(version: string) {
  await manager?.stop();
  const folder = mkdtempSync(join(folders, version));
  symlinkSync(resolve(UPSTREAM, 'bundle', version, 'kubernetes'), join(folder, 'kubernetes'));
  start = await managerWith(cluster, ['--controllers=installer', `--installer-templates=${folder}`]);
  manager = start();
}

async function expectInstalled(folder: string) {
  const bytes = readFileSync(join(UPSTREAM, 'bundle', folder, `${MANAGER.name}.Deployment.yaml`));
  const hash = createHash('sha256').update(bytes).digest('base64').replaceAll('+', '-').replaceAll('/', '_');
  await eventually(async () =>
    expect((await client.get(Deployment, MANAGER))?.metadata.annotations['che.eclipse.org/hash256']).toBe(
      hash,
    ),
  );
  const outline = (containers) =>
    containers.map(({ name, env = [] }) => [name, env.map((one) => one.name).sort()]);
  expect(outline(await containersOf(client))).toEqual(
    outline(parse(bytes.toString()).spec.template.spec.containers),
  );
}

test('v0.8 waits for cert-manager, then installs in order', async () => {
  await run('v0.8');
  await createChe(client, 'che');
  expect(await eventIn(client, 'che', 'MissingPrerequisite')).toMatch(/Issuer\.yaml.*Install cert-manager/);
  expect(await client.get(Service, SERVICE)).toBeUndefined();

  await cluster.installCrds(['Issuer', 'Certificate'].map((kind) => standIn('cert-manager.io/v1', kind)));
  await eventIn(client, 'che', 'Installed');
  await expectInstalled('v0.8/kubernetes');
  const written = await eventually(() => {
    const names = reconcilesOf(manager)
      .flatMap(({ writes }) => writes)
      .map((write) => write.replace(/.*[ /](devworkspace-controller-)?/, ''));
    expect(names).toContain('manager');
    return [...new Set(names)];
  });
  expect(written).toEqual([
    ...[
      'manager-service',
      'metrics',
      'serviceaccount',
      'role',
      'proxy-role',
      'edit-workspaces',
      'view-workspaces',
    ],
    ...[
      'metrics-reader',
      'leader-election-role',
      'leader-election-rolebinding',
      'rolebinding',
      'proxy-rolebinding',
    ],
    ...['selfsigned-issuer', 'serving-cert', 'devworkspaces.workspace.devfile.io'],
    ...[
      'devworkspacetemplates.workspace.devfile.io',
      'devworkspaceroutings.controller.devfile.io',
      'configmap',
      'manager',
    ],
  ]);
  const { data } = await client.get(ConfigMap, {
    namespace: NAMESPACE,
    name: 'devworkspace-controller-configmap',
  });
  expect(data['devworkspace.routing.cluster_host_suffix']).toBe('apps.test');
});

test('v0.44 upgrades it in place', async () => {
  const identities = async () => [
    (await client.get(Service, SERVICE)).spec.clusterIP,
    (await client.get(CustomResourceDefinition, { name: 'devworkspaces.workspace.devfile.io' })).metadata.uid,
  ];
  const before = await identities();
  await run('v0.44');
  await expectInstalled('v0.44/kubernetes');
  expect(await identities()).toEqual(before);
  expect((await client.get(DevWorkspaceOperatorConfig, GLOBAL_CONFIG)).config.routing.clusterHostSuffix).toBe(
    'apps.test',
  );
});

test('a downgrade to v0.8 leaves workspaces their contributions', async () => {
  await run('v0.8');
  await expectInstalled('v0.8/kubernetes');
  const { spec } = await client.get(CustomResourceDefinition, { name: 'devworkspaces.workspace.devfile.io' });
  const { schema } = spec.versions.find(({ storage }) => storage);
  expect(schema.openAPIV3Schema.properties.spec.properties).toHaveProperty(
    'contributions.items.properties.uri',
  );
  await run('v0.44');
  await expectInstalled('v0.44/kubernetes');
});

test('a restart with the whole of v0.44 writes nothing', async () => {
  await manager.stop();
  manager = start(`--installer-templates=${join(UPSTREAM, 'bundle/v0.44')}`);
  await expectSettled(manager);
});

test("with today's CheCluster CRD on OpenShift, only the loop for v2 acts", async () => {
  await client.delete(CheClusterV1, { namespace: 'che', name: 'che' });
  await client.update({
    ...(await client.get(CustomResourceDefinition, CheClusterV1.crd())),
    spec: cheCrd('v2').spec,
  });
  await cluster.installCrds([Route, ClusterVersion]);
  await client.apply(Namespace.manifest({ metadata: { name: 'today' } }));
  const spec = {
    components: { cheServer: { extraProperties: ON_KUBERNETES } },
    containerRegistry: { hostname: 'mirror.test' },
  };
  await eventually(() =>
    client.apply(CheClusterV2.manifest({ metadata: { namespace: 'today', name: 'che' }, spec })),
  );
  await expectInstalled('v0.44/openshift');
  expect((await containersOf(client))[0].image).toBe('mirror.test/devfile/devworkspace-controller:next');
  const actors = manager.log().filter(({ namespace, reason }) => namespace === 'today' && reason);
  await eventIn(client, 'today', 'Installed');
  expect(actors.filter(({ controller }) => controller !== 'installer-v2')).toEqual([]);
});
