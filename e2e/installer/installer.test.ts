import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { startLocalCluster } from '@evenkeel/local-cluster';
import {
  ClusterRole,
  ClusterRoleBinding,
  CustomResourceDefinition,
  Deployment,
  MutatingWebhookConfiguration,
  Namespace,
  ServiceAccount,
} from '@evenkeel/runtime';
import { eventually } from '../support';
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
  OWNER,
  Route,
  standIn,
} from './set-up';

// The cases follow one installation of the default bundle, by a manager that holds only the generated RBAC.
const ClusterServiceVersion = standIn('operators.coreos.com/v1alpha1', 'ClusterServiceVersion');
const Subscription = standIn('operators.coreos.com/v1alpha1', 'Subscription');
const ROLE = { name: `${MANAGER.name}:${NAMESPACE}` };
const first = { namespace: 'first', name: 'che' };

let cluster, client, start, manager;
beforeAll(async () => {
  cluster = await startLocalCluster({ crds: [CheClusterV1, ClusterServiceVersion, Subscription, Route] });
  ({ client } = cluster);
  start = await managerWith(cluster, ['--controllers=installer']);
  manager = start();
});
afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

const change = (spec: object) => client.patch(CheClusterV1, first, { spec });
const imageBecomes = (image) =>
  eventually(async () => expect((await containersOf(client))?.[0].image).toEqual(image));
async function restart(...flags: string[]) {
  await manager.stop();
  manager = start(...flags);
}

test('the five gates close in order, and nothing is installed', async () => {
  await client.apply(Namespace.manifest({ metadata: { name: 'openshift-operators' } }));
  const inOperators = (name) => ({ metadata: { namespace: 'openshift-operators', name } });
  const csv = await client.create(
    ClusterServiceVersion.manifest(inOperators('devworkspace-operator.v0.8.0')),
  );
  await client.create(Subscription.manifest(inOperators('web-terminal')));
  // It lists no webhook, so nothing is ever called.
  await client.create(MutatingWebhookConfiguration.manifest({ metadata: { name: 'controller.devfile.io' } }));
  await createChe(client, 'first', { devWorkspace: {}, server: {} });
  await eventIn(client, 'first', 'UnsupportedPlatform');

  await client.delete(CustomResourceDefinition, Route.crd());
  await eventually(async () => expect(await client.discover(Route.apiVersion)).toEqual([]));
  await change({ server: { cheHost: 'one' } });
  await eventIn(client, 'first', 'ManagedByOLM');

  await client.delete(ClusterServiceVersion, csv);
  await change({ server: { cheHost: 'two' } });
  await eventIn(client, 'first', 'Disabled');

  await change({ devWorkspace: { enable: true } });
  await eventIn(client, 'first', 'KubernetesNotEnabled');

  await change({
    server: { customCheProperties: { CHE_INFRA_KUBERNETES_ENABLE__UNSUPPORTED__K8S: 'true' } },
  });
  expect(await eventIn(client, 'first', 'OperatorConflict')).toMatch(/^a non matching version/);
  expect(await client.get(ServiceAccount, MANAGER)).toBeUndefined();
});

test('killed in the middle of an install, it carries on, and waits for a CRD to be Established', async () => {
  // This takes a name that a CRD of the bundle needs, so the install cannot outrun the kill.
  const { spec, ...rest } = standIn('workspace.devfile.io/v1', 'DevWorkspaceTemplate').crd();
  const squatter = {
    ...rest,
    metadata: { name: 'others.workspace.devfile.io' },
    spec: { ...spec, names: { ...spec.names, plural: 'others' } },
  };
  await cluster.installCrds([squatter]);
  await client.delete(MutatingWebhookConfiguration, { name: 'controller.devfile.io' });
  await change({ server: { cheHost: 'three' } });
  await eventually(async () => expect(await client.get(ServiceAccount, MANAGER)).toBeDefined(), {
    intervalMs: 5,
  });
  await manager.stop('SIGKILL');

  manager = start();
  expect(await eventIn(client, 'first', 'Waiting')).toMatch(/devworkspacetemplates.* is not Established/);
  expect(await containersOf(client)).toBeUndefined();
  await client.delete(CustomResourceDefinition, squatter);
  await eventIn(client, 'first', 'Installed');
  await imageBecomes(expect.stringContaining('evenkeel'));

  await restart();
  await expectSettled(manager);
});

test('changes, drift and deletions are acted on at once', async () => {
  await client.patch(DevWorkspaceOperatorConfig, GLOBAL_CONFIG, {
    config: { workspace: { idleTimeout: '1h' } },
  });
  await change({
    devWorkspace: { controllerImage: 'first.test/manager:2' },
    k8s: { ingressDomain: 'new.test' },
  });
  await imageBecomes('first.test/manager:2');
  expect((await client.get(DevWorkspaceOperatorConfig, GLOBAL_CONFIG)).config).toEqual({
    routing: { clusterHostSuffix: 'new.test' },
    workspace: { idleTimeout: '1h' },
  });

  const { rules } = await client.get(ClusterRole, ROLE);
  await client.patch(ClusterRole, ROLE, { rules: rules.slice(1) });
  await eventually(async () => expect((await client.get(ClusterRole, ROLE)).rules).toEqual(rules));
  await client.delete(Deployment, MANAGER);
  await imageBecomes('first.test/manager:2');
});

test("a CRD keeps a newer one's fields and versions, and objects their values", async () => {
  await manager.stop();
  const crd = await client.get(CustomResourceDefinition, DevWorkspace.crd());
  const [version] = structuredClone(crd.spec.versions);
  const { spec } = version.schema.openAPIV3Schema.properties;
  spec.properties.contributions.items.properties.added = { type: 'string' };
  const versions = [version, { ...version, name: 'v2', storage: false }];
  const annotations = { 'che.eclipse.org/hash256': 'newer' };
  await client.patch(CustomResourceDefinition, crd.metadata, {
    metadata: { annotations },
    spec: { versions },
  });
  const contributions = [{ name: 'editor', kubernetes: { name: 'editor' }, added: 'precious' }];
  const workspace = DevWorkspace.manifest({ metadata: first, spec: { started: false, contributions } });
  await eventually(async () =>
    expect((await client.apply(workspace)).spec.contributions).toEqual(contributions),
  );

  await restart();
  expect(await eventIn(client, 'first', 'FieldsKept')).toMatch(/v1alpha2\.spec\.contributions\.added, v2$/);
  expect((await client.get(CustomResourceDefinition, crd.metadata)).spec.versions).toEqual(versions);
  expect((await client.get(DevWorkspace, first)).spec.contributions).toEqual(contributions);
  await restart();
  await expectSettled(manager);
});

test("someone else's object is adopted only with the option, and keeps its labels", async () => {
  await manager.stop();
  const { subjects, roleRef } = await client.get(ClusterRoleBinding, ROLE);
  await client.delete(ClusterRoleBinding, ROLE);
  await client.create(
    ClusterRoleBinding.manifest({ metadata: ROLE, subjects: [], roleRef: { ...roleRef, name: 'view' } }),
  );
  const { spec } = await client.get(Deployment, MANAGER);
  await client.delete(Deployment, MANAGER);
  const metadata = { ...MANAGER, labels: { team: 'theirs' } };
  const theirs = await client.create(
    Deployment.manifest({ metadata, spec: { ...spec, minReadySeconds: 9 } }),
    { fieldManager: 'theirs' },
  );
  await restart();
  expect(await eventIn(client, 'first', 'NotAdopted')).toContain('--installer-adopt');
  expect(await client.get(Deployment, MANAGER)).toEqual(theirs);

  await restart('--installer-adopt');
  await manager.waitFor(/DevWorkspaces are installed/);
  const adopted = await client.get(Deployment, MANAGER);
  expect(adopted.metadata).toMatchObject({
    ...metadata,
    uid: theirs.metadata.uid,
    annotations: { [OWNER]: 'first' },
  });
  expect(adopted.spec.minReadySeconds).toBeUndefined();
  expect(await client.get(ClusterRoleBinding, ROLE)).toMatchObject({ subjects, roleRef });
});

test('a second CheCluster leaves the objects to the first, until that is deleted', async () => {
  await createChe(client, 'second', {
    devWorkspace: { enable: true, controllerImage: 'second.test/manager:3' },
  });
  expect(await eventIn(client, 'second', 'OwnershipConflict')).toMatch(
    /namespace first: DevWorkspaceOperatorConfig \S+, Deployment \S+\. Disable/,
  );
  await imageBecomes('first.test/manager:2');

  await client.delete(CheClusterV1, first);
  await imageBecomes('second.test/manager:3');
  expect((await client.get(Deployment, MANAGER)).metadata.annotations[OWNER]).toBe('second');
});

test('OpenShift 4 needs no custom property', async () => {
  await cluster.installCrds([Route, ClusterVersion]);
  const spec = { server: null, devWorkspace: { controllerImage: 'openshift.test/manager:4' } };
  await client.patch(CheClusterV1, { namespace: 'second', name: 'che' }, { spec });
  await imageBecomes('openshift.test/manager:4');
});
