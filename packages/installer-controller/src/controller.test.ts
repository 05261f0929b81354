import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  CustomResourceDefinition,
  Deployment,
  Event,
  MutatingWebhookConfiguration,
  Namespace,
} from '@evenkeel/runtime';
import { checkCrashSafety } from '@evenkeel/testing';
import { bundleOf } from './bundle/bundle';
import { CheClusterV1, CheClusterV2 } from './che-cluster/kinds';
import {
  che,
  clusterWith,
  crd,
  HASH,
  imageIn,
  installer,
  MANAGER,
  manager,
  NAMESPACE,
  ON_KUBERNETES,
  OWNER,
  ownerIn,
  Proxy,
  Route,
  SETTINGS,
  settings,
} from './cluster.fixture';
import { ClusterServiceVersion, Subscription } from './gates/gates';
import { Certificate, Issuer } from './operator/kinds';

async function settledWith(objects, options = {}) {
  const cluster = clusterWith(options);
  for (const object of objects) await cluster.create(object);
  await cluster.settle();
  return cluster;
}
const foreign = { ...settings(), metadata: { ...SETTINGS, labels: { team: 'x' } }, data: { theirs: '1' } };
const withImage = (controllerImage) => ({ devWorkspace: { enable: true, controllerImage } });

describe('an installation', () => {
  it('is annotated, follows the CheCluster, is repaired, and outlives it', async () => {
    const cluster = await settledWith([che()]);
    expect(cluster.get(ConfigMap, SETTINGS).metadata.annotations).toMatchObject({
      [OWNER]: 'che',
      [HASH]: bundleOf([settings()])[0].hash,
    });
    expect(cluster.get(Namespace, { name: NAMESPACE }).metadata.annotations).toBeUndefined();
    expect(cluster).toHaveEvent({ reason: 'Installed' });
    await cluster.checkIdempotence();
    expect(cluster.list(Event)).toHaveLength(1);

    await cluster.patch(CheClusterV1, che(), {
      spec: { ...withImage('mine:2'), k8s: { ingressDomain: 'new.test' } },
    });
    await cluster.settle();
    expect(imageIn(cluster)).toBe('mine:2');

    await cluster.patch(ConfigMap, SETTINGS, { data: { a: 'drifted' } });
    await cluster.settle();
    expect(cluster.get(ConfigMap, SETTINGS).data).toEqual({
      a: '1',
      'devworkspace.routing.cluster_host_suffix': 'new.test',
    });
    await cluster.delete(Deployment, MANAGER);
    await cluster.settle();
    expect(imageIn(cluster)).toBe('mine:2');

    cluster.clearHistory();
    await cluster.patch(CheClusterV1, che(), { spec: { devWorkspace: { enable: false } } });
    await cluster.settle();
    await cluster.delete(CheClusterV1, che());
    await cluster.settle();
    expect(cluster).not.toHaveWritten();
    expect(imageIn(cluster)).toBe('mine:2');
  });

  it('stores the domain before workspaces are served, and keeps the other settings', async () => {
    const manifests = [
      crd('DevWorkspace', 'workspace.devfile.io'),
      crd(DevWorkspaceOperatorConfig.kind, DevWorkspaceOperatorConfig.group),
    ];
    const cluster = await settledWith([che()], { manifests });
    const global = { namespace: NAMESPACE, name: 'devworkspace-operator-config' };
    expect(cluster.writes.map(({ name }) => name)).toEqual([
      NAMESPACE,
      manifests[1].metadata.name,
      global.name,
      manifests[0].metadata.name,
    ]);

    await cluster.delete(DevWorkspaceOperatorConfig, global);
    const config = { routing: { defaultRoutingClass: 'che' }, workspace: { idleTimeout: '1h' } };
    await cluster.create({ ...DevWorkspaceOperatorConfig.manifest({ metadata: global }), config });
    await cluster.settle();
    expect(cluster.get(DevWorkspaceOperatorConfig, global).config).toEqual({
      ...config,
      routing: { ...config.routing, clusterHostSuffix: 'apps.test' },
    });
    await cluster.checkIdempotence();
  });

  it('stops at a CRD that is not Established', async () => {
    const widgets = crd('Widget', 'example.test');
    const cluster = await settledWith([che()], { manifests: [widgets, manager()] });
    const conditions = [{ type: 'NamesAccepted', status: 'False', message: 'the name is taken' }];
    cluster.setStatus(CustomResourceDefinition, widgets, { conditions });
    await cluster.delete(Deployment, MANAGER);
    await cluster.settle();
    expect(cluster).toHaveEvent({ reason: 'Waiting', message: /not Established: the name is taken/ });
    expect(imageIn(cluster)).toBeUndefined();
  });

  it('writes nothing until cert-manager is there, and then only creates its objects', async () => {
    const issuer = {
      ...Issuer.manifest({ metadata: { namespace: 'default', name: 'own' } }),
      spec: { a: 1 },
    };
    const cluster = await settledWith([che()], { manifests: [settings(), issuer] });
    expect(cluster).not.toHaveWritten();
    expect(cluster).toHaveEvent({ reason: 'MissingPrerequisite', message: /Issuer.*Install cert-manager/ });

    cluster.addKind(Issuer);
    cluster.addKind(Certificate);
    await cluster.settle();
    await cluster.patch(Issuer, issuer, { spec: { a: 2 } });
    await cluster.settle();
    expect(cluster.get(Issuer, issuer)).toMatchObject({ spec: { a: 2 } });
    expect(cluster.get(Issuer, issuer).metadata.annotations).toBeUndefined();
    expect(ownerIn(cluster)).toBe('che');
  });

  it('stops at the first failure, names the object, and carries on later', async () => {
    const cluster = clusterWith();
    const fault = cluster.failNext({ kind: ConfigMap, verb: 'apply' }, 403, { times: 100, message: 'quota' });
    await cluster.create(che());
    await cluster.settle({ allowErrors: /quota/ });
    expect(cluster).toHaveEvent({ type: 'Warning', reason: 'InstallFailed', message: /ConfigMap .*quota/ });
    expect(imageIn(cluster)).toBeUndefined();
    fault.cancel();
    await cluster.advance('1m');
    expect(imageIn(cluster)).toBeDefined();
  });

  it('ends the same wherever it crashes, also while adopting', async () => {
    const { crashPoints } = await checkCrashSafety(async ({ createCluster }) => {
      const controllers = () => installer([crd('Widget', 'example.test'), settings()], { adopt: true });
      const cluster = createCluster({ controllers, kinds: [CheClusterV1] });
      await cluster.create(foreign);
      await cluster.create(che());
      await cluster.settle();
      expect(cluster.get(ConfigMap, SETTINGS).data.theirs).toBeUndefined();
      expect(cluster.get(ConfigMap, SETTINGS).metadata.labels).toEqual({ team: 'x' });
    });
    expect(crashPoints.length).toBeGreaterThanOrEqual(4);
  });
});

describe('gates', () => {
  const csv = ClusterServiceVersion.manifest({
    metadata: { namespace: 'any', name: 'devworkspace-operator.v1' },
  });
  const webhook = MutatingWebhookConfiguration.manifest({ metadata: { name: 'controller.devfile.io' } });
  const terminal = Subscription.manifest({
    metadata: { namespace: 'openshift-operators', name: 'web-terminal' },
  });
  const olm = [ClusterServiceVersion, Subscription];
  const off = che('che', { devWorkspace: {}, server: {} });
  const almost = che('che', { server: { customCheProperties: { [Object.keys(ON_KUBERNETES)[0]]: 'TRUE' } } });

  // Each case also meets the conditions of the later gates.
  it.each([
    ['UnsupportedPlatform', /OpenShift 3/, [Route, ...olm], [csv, off, webhook, terminal]],
    ['ManagedByOLM', /any\/devworkspace-operator.v1/, olm, [csv, off, webhook, terminal]],
    ['Disabled', /spec.devWorkspace.enable/, olm, [off, webhook, terminal]],
    [
      'KubernetesNotEnabled',
      /^DevWorkspace Che operator can't be enabled .* to 'true'\.$/,
      olm,
      [almost, webhook, terminal],
    ],
    [
      'OperatorConflict',
      /^a non matching version of the Dev Workspace operator is already installed/,
      olm,
      [che(), webhook, terminal],
    ],
  ])('%s', async (reason, message, kinds, objects) => {
    const cluster = await settledWith(objects, { kinds });
    await cluster.advance('5m');
    expect(cluster.list(Event)).toMatchObject([{ reason, count: 1 }]);
    expect(cluster).toHaveEvent({ message });
    expect(cluster).toHaveLogged({ message });
    expect(cluster).not.toHaveWritten();
  });

  it('lets OpenShift 4 pass, with no property and no domain', async () => {
    const cluster = await settledWith([che('che', { server: {} }), terminal], {
      kinds: [Route, Proxy, ...olm],
    });
    expect(cluster.get(ConfigMap, SETTINGS).data).toEqual({ a: '1' });
  });

  it.each([ClusterServiceVersion, MutatingWebhookConfiguration, Subscription])(
    'does not take an error on a $kind for its absence',
    async (kind) => {
      const cluster = clusterWith({ kinds: olm });
      const fault = cluster.failNext({ kind }, 403, { times: 100 });
      for (const object of [webhook, che()]) await cluster.create(object);
      await cluster.settle();
      expect(cluster).toHaveEvent({ reason: 'InstallFailed' });
      expect(cluster).not.toHaveWritten();
      fault.cancel();
      await cluster.advance('1m');
      expect(ownerIn(cluster)).toBe('che');
    },
  );
});

describe('ownership', () => {
  it('stays with the first CheCluster until the second is the only one', async () => {
    const cluster = await settledWith([che('a'), che('b', withImage('b:1'))]);
    expect(imageIn(cluster)).toBe('registry.test/team/manager:1');
    expect(cluster).toHaveEvent({
      object: che('b'),
      reason: 'OwnershipConflict',
      message: /namespace a: Deployment [^,]*\. Disable/,
    });
    await cluster.checkIdempotence();

    await cluster.delete(CheClusterV1, che('a'));
    await cluster.settle();
    expect(imageIn(cluster)).toBe('b:1');
    expect(cluster.get(Deployment, MANAGER).metadata.annotations[OWNER]).toBe('b');
    // It was as wanted already.
    expect(ownerIn(cluster)).toBe('a');
  });

  it('goes to the older of two in one namespace', async () => {
    const cluster = await settledWith([che('a', withImage('old:1'), 'z')]);
    await cluster.advance('1s');
    await cluster.create(che('a', withImage('young:1')));
    await cluster.settle();
    expect(imageIn(cluster)).toBe('old:1');
    expect(cluster).toHaveEvent({ reason: 'OwnershipConflict', message: /older CheCluster z/ });
  });

  it.each([
    ['without the option', false, [che()], /--installer-adopt/],
    ['by one of two', true, [che('a'), che('b')], /only enabled CheCluster/],
  ])("is not taken of someone else's object %s", async (_, adopt, owners, message) => {
    const cluster = await settledWith([foreign, ...owners], { adopt });
    expect(cluster).not.toHaveWritten({ kind: ConfigMap });
    expect(cluster).toHaveEvent({ type: 'Warning', reason: 'NotAdopted', message });
    expect(imageIn(cluster)).toBeDefined();
  });
});

describe("beside someone else's operator", () => {
  const configs = crd(DevWorkspaceOperatorConfig.kind, DevWorkspaceOperatorConfig.group);
  const theirs = { ...manager(), metadata: MANAGER };

  it.each([configs, theirs])(
    'nothing is written, not even the domain, when it has the $kind',
    async (sign) => {
      const cluster = await settledWith([sign, che()], { manifests: [configs, settings(), manager()] });
      expect(cluster).not.toHaveWritten();
      expect(cluster).toHaveEvent({ reason: 'NotAdopted', message: new RegExp(sign.metadata.name) });
    },
  );

  it('the installation goes on once that is gone', async () => {
    const cluster = await settledWith([theirs, che()]);
    await cluster.delete(Deployment, MANAGER);
    await cluster.settle();
    expect(ownerIn(cluster)).toBe('che');
  });

  it('a bundle that runs nothing still stores the domain', async () => {
    const cluster = await settledWith([configs, che()], { manifests: [configs] });
    expect(cluster.list(DevWorkspaceOperatorConfig)[0].config.routing.clusterHostSuffix).toBe('apps.test');
  });
});

describe('v2', () => {
  const spec = {
    components: { cheServer: { extraProperties: ON_KUBERNETES } },
    containerRegistry: { hostname: 'mirror.test' },
    networking: { domain: 'v2.test' },
  };

  it('is always enabled, and acts alone when v1 is served too', async () => {
    const both = CheClusterV1.crd();
    const v2 = { ...both.spec.versions[0], name: 'v2', storage: false };
    const cluster = clusterWith();
    await cluster.apply({ ...both, spec: { ...both.spec, versions: [...both.spec.versions, v2] } });
    await cluster.create(CheClusterV2.manifest({ metadata: che().metadata, spec }));
    await cluster.settle();
    expect(imageIn(cluster)).toBe('mirror.test/team/manager:1');
    expect(Object.values(cluster.get(ConfigMap, SETTINGS).data)).toContain('v2.test');
    expect(cluster.list(Event)).toMatchObject([{ reason: 'Installed', reportingComponent: 'installer-v2' }]);
  });
});
