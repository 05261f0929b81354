import { X509Certificate } from 'node:crypto';
import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { inflightCheckController } from '@evenkeel/inflight-check-controller';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { splitPem } from '@evenkeel/operator/internal';
import {
  ConfigMap,
  CustomResourceDefinition,
  defineController,
  defineKind,
  Deployment,
  MutatingWebhookConfiguration,
  Namespace,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  Secret,
  Service,
  Type,
} from '@evenkeel/runtime';
import { webhookConfigController } from '@evenkeel/webhook-config-controller';
import { Website } from '../../apps/example-operator/src/website';
import { websiteController } from '../../apps/example-operator/src/website-controller';
import { operator as starter } from '../../apps/starter/src/operator';
import { Website as StarterSite } from '../../apps/starter/src/website';
import { DISRUPTED, NODE, setUp } from '../../packages/inflight-check-controller/src/cluster.fixture';
import {
  che,
  crd,
  installer,
  MANAGER,
  manager,
  SETTINGS,
  settings,
} from '../../packages/installer-controller/src/cluster.fixture';
import { kubeletController } from '../../packages/local-cluster/src/node/kubelet';
import { nodeController, nodeManifest } from '../../packages/local-cluster/src/node/nodes';
import { defaultStorageClass, volumeControllers } from '../../packages/local-cluster/src/node/volumes';
import { DefinedOperator } from '../../packages/operator/src/definition/defined-operator';
import { installationOf, podSettings } from '../../packages/operator/src/manifests/installation';
import { isMigrated, versionNames } from '../../packages/operator/src/versions/crd';
import { WebhookServer } from '../../packages/operator/src/webhooks/webhook-server';
import { settleEach, testRaces, without } from './search';

// A migration waits in real time for other API servers, of which there are none.
jest.mock('node:timers/promises', () => ({
  ...jest.requireActual('node:timers/promises'),
  setTimeout: async () => undefined,
}));

/** Keys are random, so what depends on them is compared by whether it works. */
const withoutKeys = without(/^(data|caBundle)$/);

function expectTrusted(cluster, secret, { webhooks }) {
  const served = new X509Certificate(atob(cluster.get(Secret, secret).data['tls.crt']));
  const authorities = splitPem(atob(webhooks[0].clientConfig.caBundle));
  expect(authorities.some((ca) => served.verify(new X509Certificate(ca).publicKey))).toBe(true);
}

testRaces('the starter', 40, async ({ createCluster }) => {
  const cluster = createCluster({ operator: starter });
  const site = StarterSite.manifest({ metadata: { name: 'blog' }, spec: { image: 'nginx:1' } });
  await settleEach(
    cluster,
    () => cluster.create(site),
    () => cluster.markReady(Deployment, site),
    () => cluster.patch(StarterSite, site, { spec: { image: 'nginx:2' } }),
    () => cluster.delete(Deployment, site),
    () => cluster.delete(StarterSite, site),
    () => cluster.create(site),
  );
});

testRaces('the example operator', 40, async ({ createCluster, crashPoint }) => {
  const records = new Map();
  const put = crashPoint('put', (id, record) => void records.set(id, record));
  const remove = crashPoint('remove', (id) => void records.delete(id));
  const cluster = createCluster({ controllers: () => [websiteController({ put, remove })] });
  const site = Website.manifest({ metadata: { name: 'blog' }, spec: { image: 'blog:1', host: 'a.test' } });
  const address = (ip) => () => cluster.setStatus(Service, site, { loadBalancer: { ingress: [{ ip }] } });
  await settleEach(
    cluster,
    () => cluster.create(site),
    address('192.0.2.7'),
    () => cluster.patch(Website, site, { spec: { host: 'b.test' } }),
    () => cluster.delete(Website, site),
    () => cluster.create(site),
    address('192.0.2.8'),
  );
  expect([...records.values()]).toEqual([{ host: 'a.test', target: '192.0.2.8' }]);
});

testRaces('the node checks', 30, async ({ createCluster }) => {
  const cluster = createCluster({ controllers: () => [inflightCheckController()] });
  const { node, pod, budget, gauge } = setUp({}, cluster);
  const db = { namespace: 'shop', name: 'db' };
  const allow = (disruptionsAllowed) => () =>
    cluster.setStatus(PodDisruptionBudget, db, { disruptionsAllowed });
  const draining = () => node({ spec: { taints: [DISRUPTED] } });
  await settleEach(cluster, draining, () => [pod('db-0'), budget('db')], allow(1), allow(0));
  const findings = async () => Object.entries(await gauge()).filter(([, count]) => count !== 0);
  expect(await findings()).toEqual([['termination/BudgetBlocksEviction', 1]]);
  await settleEach(cluster, () => cluster.delete(Node, NODE), node);
  return findings();
});

describe('the installer', () => {
  const clusterOf = ({ createCluster }) =>
    createCluster({
      controllers: () => installer([crd('Widget', 'example.test'), manager(), settings()]),
      kinds: [CheClusterV1],
    });
  const withImage = (controllerImage) => ({ spec: { devWorkspace: { controllerImage } } });

  testRaces('installs, updates and repairs', 25, async (scenario) => {
    const cluster = clusterOf(scenario);
    await settleEach(
      cluster,
      () => cluster.create(che()),
      () => cluster.patch(CheClusterV1, che(), withImage('registry.test/manager:2')),
      () => cluster.patch(CheClusterV1, che(), withImage('registry.test/manager:3')),
      () => cluster.delete(ConfigMap, SETTINGS),
    );
    expect(JSON.stringify(cluster.get(Deployment, MANAGER))).toContain('manager:3');
  });

  testRaces('passes from one CheCluster to the next', 25, async (scenario) => {
    const cluster = clusterOf(scenario);
    await cluster.create(che('first'));
    await cluster.advance('1s');
    await settleEach(
      cluster,
      () => cluster.create(che('second')),
      () => cluster.patch(CheClusterV1, che('second'), withImage('registry.test/manager:2')),
      () => cluster.delete(CheClusterV1, che('first')),
    );
  });
});

testRaces(
  "the workspaces' webhook server",
  20,
  async ({ createCluster }) => {
    const namespace = 'devworkspace-controller';
    const server = { namespace, name: 'devworkspace-webhook-server' };
    const secret = { namespace, name: 'devworkspace-webhook-server-tls' };
    const cluster = createCluster({ controllers: () => [webhookConfigController()], kinds: [DevWorkspace] });
    const global = { namespace, name: GLOBAL_CONFIG_NAME };
    const configure = (webhook) => () =>
      cluster.apply(DevWorkspaceOperatorConfig.manifest({ metadata: global, config: { webhook } }));
    const workspace = (home) =>
      DevWorkspace.manifest({ metadata: { namespace: home, name: 'w' }, spec: { started: false } });
    await settleEach(
      cluster,
      () => cluster.seed(Namespace.manifest({ metadata: { name: namespace } })),
      () => cluster.markReady(Deployment, server),
      () => cluster.create(workspace('a')),
      () => cluster.create(workspace('b')),
      () => cluster.delete(DevWorkspace, workspace('a')),
      configure({ replicas: 3, nodeSelector: { pool: 'infra' } }),
      configure({ replicas: 1 }),
      // The controller may have missed the first rollout, and registers nothing until it has seen one end.
      () => cluster.markReady(Deployment, server),
      () =>
        cluster.create(
          DevWorkspaceOperatorConfig.manifest({ metadata: { name: 'own' }, config: { webhook: {} } }),
        ),
      () => cluster.delete(Secret, secret),
    );
    expectTrusted(cluster, secret, cluster.list(MutatingWebhookConfiguration)[0]);
  },
  withoutKeys,
);

describe("an operator's own controllers", () => {
  const schema = Type.Object({ spec: Type.Object({}) });
  const v1 = { schema, toStored: (site) => site, fromStored: (site) => site };
  const Site = defineKind({ group: 'example.dev', version: 'v2', kind: 'Site', schema, versions: { v1 } });
  const controllers = [defineController({ name: 'site', for: Site, reconcile: () => undefined })];
  const operator = new DefinedOperator({ name: 'sites', controllers });
  const flags = podSettings(operator, {});
  const serverOf = () => WebhookServer.of('sites', flags, operator.partsOf(flags));
  const installation = installationOf(operator, flags, { image: 'sites' });
  const shipped = (kind) => installation.find((object) => kind.is(object));
  const { secret } = serverOf().names;

  testRaces(
    'issue a certificate, renew it, and replace one that is lost',
    15,
    async ({ createCluster }) => {
      const cluster = createCluster({ controllers: () => serverOf().controllers });
      for (const kind of [CustomResourceDefinition, MutatingWebhookConfiguration, Service])
        await cluster.apply(shipped(kind));
      const expectServed = () =>
        expectTrusted(cluster, secret, cluster.list(MutatingWebhookConfiguration)[0]);
      await cluster.settle();
      expectServed();
      await cluster.advance(flags.certificateLifetimeMs);
      expectServed();
      await cluster.delete(Secret, secret);
      await cluster.advance('10m');
      expectServed();
    },
    withoutKeys,
  );

  testRaces(
    'switch to a new version after a rollout, and migrate',
    20,
    async ({ createCluster }) => {
      const cluster = createCluster({ controllers: () => serverOf().controllers, kinds: [Site] });
      // Its functions stay, and stand in for the webhook of the CRD that follows.
      cluster.removeKind(Site);
      const wanted = shipped(CustomResourceDefinition);
      const versions = [{ ...wanted.spec.versions[1], storage: true }];
      await cluster.apply({ ...wanted, spec: { ...wanted.spec, versions } });
      await cluster.create({
        apiVersion: 'example.dev/v1',
        kind: 'Site',
        metadata: { name: 'blog' },
        spec: {},
      });
      const { metadata, spec } = shipped(Deployment).spec.template;
      const { namespace } = secret;
      const pod = (name, annotations) =>
        Pod.manifest({ metadata: { ...metadata, name, namespace, annotations }, spec });
      const [old, next] = [pod('old'), pod('new', metadata.annotations)];
      await settleEach(
        cluster,
        () => Promise.all([cluster.apply(shipped(Service)), cluster.seed(old)]),
        () => cluster.seed(next),
        () => cluster.markReady(Pod, next),
      );
      expect(versionNames(cluster.get(CustomResourceDefinition, wanted))).toEqual(['v1']);
      await settleEach(cluster, () => cluster.delete(Pod, old, { gracePeriodSeconds: 0 }));
      const live = cluster.get(CustomResourceDefinition, wanted);
      expect([versionNames(live), live.status.storedVersions, isMigrated(live)]).toEqual([
        ['v2', 'v1'],
        ['v2'],
        true,
      ]);
    },
    withoutKeys,
  );
});

testRaces("the local cluster's node", 25, async ({ createCluster }) => {
  const cluster = createCluster({
    controllers: () => [nodeController(), kubeletController(), volumeControllers()],
  });
  const container = { name: 'c', image: 'i', envFrom: [{ secretRef: { name: 'key' } }] };
  const pod = Pod.manifest({
    metadata: { name: 'p' },
    spec: { nodeName: 'simulated-node', containers: [container] },
  });
  const claim = PersistentVolumeClaim.manifest({
    metadata: {
      name: 'c',
      annotations: { 'volume.kubernetes.io/storage-provisioner': 'evenkeel.dev/simulated' },
    },
    spec: {
      storageClassName: 'simulated',
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    },
  });
  await cluster.create(Namespace.manifest({ metadata: { name: 'kube-node-lease' } }));
  await cluster.create({ ...defaultStorageClass, reclaimPolicy: 'Retain' });
  await settleEach(
    cluster,
    () => cluster.create(nodeManifest({})),
    () => cluster.create(claim),
    () => cluster.create(pod),
    () => cluster.create(Secret.manifest({ metadata: { name: 'key' } })),
    () => cluster.delete(Pod, pod),
    () => cluster.create(pod),
  );
  expect(cluster.get(Pod, pod).status.phase).toBe('Running');
  expect(cluster.list(PersistentVolume)).toHaveLength(1);
});
