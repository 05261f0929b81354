import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { DevWorkspaceRouting, Route } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  type Client,
  ConfigMap,
  defineKind,
  Deployment,
  Event,
  Ingress,
  Secret,
  Type,
} from '@evenkeel/runtime';
import { ensureTool, eventually, request } from '../support';
import {
  becomes,
  CHE,
  cheCluster,
  CONFIG,
  readyAt,
  ROUTING,
  routing,
  startManager,
  subPath,
  tlsSecret,
  vanishes,
} from './set-up';
import { listen, startTraefik } from './traefik';

// One story on one cluster, since a che-operator and the platform are facts about all of it.
let cluster: LocalCluster;
let client: Client;
let manager: Awaited<ReturnType<typeof startManager>>;
let traefikProgram: string;

const inAlice = (name: string) => ({ name, namespace: ROUTING.namespace });
const reports = (fields: object) =>
  becomes(client, CheClusterV1, CHE, { status: { devworkspaceStatus: fields } });

beforeAll(async () => {
  traefikProgram = await ensureTool('traefik');
  cluster = await startLocalCluster({ crds: [CheClusterV1] });
  client = cluster.client;
  manager = await startManager(cluster);
}, 480_000);

afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

test('a CheCluster becomes Active when the routing CRD arrives, and a routing gets its URLs', async () => {
  await client.create(tlsSecret('one'));
  await client.create(cheCluster({ k8s: { tlsSecretName: 'tls' } }));
  await reports({ phase: 'Inactive', message: 'Devworkspace CRDs are not installed' });
  await cluster.installCrds([DevWorkspaceRouting]);
  await reports({ phase: 'Active', gatewayHost: 'che.test' });

  await client.create(routing());
  await becomes(
    client,
    DevWorkspaceRouting,
    ROUTING,
    readyAt('https://che.test/wsid/m1/9999/', 'https://wsid-2.apps.test/'),
  );
  expect((await client.get(Ingress, inAlice('wsid-m1-3000')))?.spec.tls).toEqual([
    { hosts: ['wsid-2.apps.test'], secretName: 'wsid-endpoints' },
  ]);
  await client.apply(tlsSecret('two'));
  await becomes(client, Secret, inAlice('wsid-endpoints'), { data: tlsSecret('two').data });
  expect(manager.errors()).toEqual([]);
});

test('a secure sub-domain is published only behind authentication, or when that is waived', async () => {
  async function restartWith(options, url) {
    await manager.stop();
    manager = await startManager(cluster, undefined, options);
    await becomes(client, DevWorkspaceRouting, ROUTING, readyAt('https://che.test/wsid/m1/9999/', url));
  }
  const ingress = inAlice('wsid-m1-3000');
  await restartWith({}, 'http://wsid-service.alice.svc:3000/');
  expect(await client.get(Ingress, ingress)).toBeUndefined();
  expect((await client.get(DevWorkspaceRouting, ROUTING)).status.message).toContain('port-forward');

  const annotations = { 'nginx.ingress.kubernetes.io/auth-url': 'https://login.test/' };
  await restartWith({ secureEndpoints: { annotations } }, 'https://wsid-2.apps.test/');
  expect(await client.get(Ingress, ingress)).toMatchObject({
    metadata: { annotations },
    spec: { tls: [{}] },
  });

  await restartWith({ publishSecureEndpoints: true }, 'https://wsid-2.apps.test/');
  await eventually(async () =>
    expect((await client.get(Ingress, ingress)).metadata.annotations).not.toMatchObject(annotations),
  );
});

// The manager stays sharded for the cases that follow.
test('a restart with shards writes nothing', async () => {
  await manager.stop();
  manager = await startManager(cluster, 4);
  await eventually(() =>
    expect(manager.reconciles().map(({ controller }) => controller)).toEqual(
      expect.arrayContaining(['che', 'routing-che', 'che-gateway']),
    ),
  );
  expect(manager.reconciles().flatMap(({ writes = [] }) => writes)).toEqual([]);
});

test('a real Traefik routes each URL to its own backend', async () => {
  // The first port's path is a prefix of the second's.
  const endpoints = [
    subPath('a', 80),
    subPath('b', 8080, { path: '/x/y.js?q=1' }),
    subPath('c', 90, { attributes: { unique: true, discoverable: true } }),
  ];
  const { metadata } = await client.create(routing({ m1: endpoints }, { name: 'gate' }, 'my-gate'));
  const { status } = await becomes(client, DevWorkspaceRouting, metadata, { status: { phase: 'Ready' } });
  let yaml = (await client.get(ConfigMap, { ...CONFIG, name: 'my-gate' }))?.data['my-gate.yml'];

  const backends = [];
  for (const address of [
    'my-gate-service.alice.svc:8080',
    'my-gate-service.alice.svc:80',
    'c.alice.svc:90',
  ]) {
    const backend = createServer(({ url }, response) => response.end(`${address} ${url}`)).unref();
    backends.push(backend);
    yaml = yaml.replace(address, `127.0.0.1:${await listen(backend)}`);
  }
  expect(yaml.match(/url: .*/g)).toEqual(
    backends.map(() => expect.stringMatching(/^url: http:\/\/127\.0\.0\.1:\d+$/)),
  );
  const traefik = await startTraefik(traefikProgram, { 'my-gate.yml': yaml });
  try {
    const urls = status.exposedEndpoints.m1.map(({ url }) => url.replace('https://che.test', traefik.origin));
    await eventually(async () =>
      expect(await Promise.all(urls.map(async (url) => (await request(url)).body))).toEqual([
        'my-gate-service.alice.svc:80 /',
        'my-gate-service.alice.svc:8080 /x/y.js?q=1',
        'c.alice.svc:90 /',
      ]),
    );
    expect((await request(`${traefik.origin}/other/m1/80/`)).status).toBe(404);
    expect(traefik.log()).not.toMatch(/ERR/);
  } finally {
    await traefik.stop();
    for (const backend of backends) backend.close();
  }
  await client.delete(DevWorkspaceRouting, metadata);
  await vanishes(client, DevWorkspaceRouting, metadata);
});

test('a name that would alter a rule fails its own routing, and reaches no gateway', async () => {
  const { metadata } = await client.create(
    routing({ 'x`) || PathPrefix(`/': [subPath('a', 80)] }, { name: 'bad' }, 'bad'),
  );
  await becomes(client, DevWorkspaceRouting, metadata, {
    status: { phase: 'Failed', message: expect.stringContaining('must be up to 63 lower-case') },
  });
  expect((await client.list(ConfigMap, CHE)).map(({ metadata }) => metadata.name)).toEqual(['wsid']);
  await client.delete(DevWorkspaceRouting, metadata);
});

test('it withdraws its routes while a che-operator is there', async () => {
  const labels = { 'app.kubernetes.io/component': 'che-operator' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'operator:1' }] } };
  const operator = await client.create(
    Deployment.manifest({
      metadata: { ...CHE, labels },
      spec: { selector: { matchLabels: labels }, template },
    }),
  );
  await vanishes(client, ConfigMap, CONFIG);
  await eventually(async () =>
    expect(await client.list(Event, { ...CHE, fields: { reason: 'StandingDown' } })).toHaveLength(1),
  );
  await client.delete(Deployment, operator);
  await becomes(client, ConfigMap, CONFIG, {});
});

test('a deleted CheCluster waits for its routing', async () => {
  await client.delete(CheClusterV1, CHE);
  await reports({ phase: 'PendingDeletion', message: expect.stringContaining('there are 1 devworkspaces') });
  await client.delete(DevWorkspaceRouting, ROUTING);
  await vanishes(client, DevWorkspaceRouting, ROUTING);
  await vanishes(client, CheClusterV1, CHE);
  expect(manager.errors()).toEqual([]);
});

test('on OpenShift it probes for the base domain once, and makes Routes', async () => {
  // A schema's default stands in for the router, which names a Route that has no host.
  const routeKind = (host?: string) => {
    const spec = Type.Object(
      { host: Type.Optional(Type.String({ default: host })) },
      { 'x-kubernetes-preserve-unknown-fields': true },
    );
    return defineKind({
      group: 'route.openshift.io',
      version: 'v1',
      kind: 'Route',
      schema: Type.Object({ spec }),
    });
  };
  const annotations = {
    'che.eclipse.org/cheClusterV2alpha1Spec': 'workspaceDomainEndpoints: {tlsSecretName: tls}',
  };
  const che = await client.create(
    cheCluster({ devWorkspace: { enable: false }, server: { cheHost: '' } }, { annotations }),
  );
  const probe = `devworkspace-che-test-${createHash('sha256').update(che.metadata.uid).digest('hex').slice(0, 8)}`;
  await cluster.installCrds([
    routeKind(`${probe}-${CHE.namespace}.router.test`),
    defineKind({
      group: 'config.openshift.io',
      version: 'v1',
      kind: 'Proxy',
      plural: 'proxies',
      scope: 'Cluster',
      schema: Type.Object({}),
    }),
  ]);
  const labels = Object.fromEntries(
    ['name', 'instance', 'component'].map((key) => [`app.kubernetes.io/${key}`, 'che']),
  );
  await client.create(
    Route.manifest({
      metadata: { ...CHE, labels: { ...labels, 'app.kubernetes.io/managed-by': 'che-operator' } },
      spec: { host: 'gate.router.test', to: { kind: 'Service', name: 'gateway' } },
    }),
  );
  await client.patch(CheClusterV1, CHE, { spec: { devWorkspace: { enable: true } } });
  await reports({ phase: 'Active', gatewayHost: 'gate.router.test', workspaceBaseDomain: 'router.test' });

  const { metadata } = await client.create(routing(undefined, {}, 'os'));
  await becomes(
    client,
    DevWorkspaceRouting,
    metadata,
    readyAt('https://gate.router.test/os/m1/9999/', 'https://os-2.router.test/'),
  );
  const route = await becomes(client, Route, inAlice('os-m1-3000'), {});
  expect(route.spec).toEqual({
    host: 'os-2.router.test',
    to: { kind: 'Service', name: 'os-service' },
    port: { targetPort: 3000 },
    tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect', certificate: 'two', key: 'key' },
  });

  await client.patch(CheClusterV1, CHE, { spec: { server: { cheHost: 'new.test' } } });
  await reports({ gatewayHost: 'new.test', workspaceBaseDomain: 'router.test' });
  const probeWrites = manager
    .reconciles()
    .flatMap(({ writes = [] }) => writes)
    .filter((write) => JSON.stringify(write).includes(probe));
  expect(probeWrites).toHaveLength(2);
  expect(await client.list(Route, CHE)).toHaveLength(1);
  expect(manager.errors()).toEqual([]);
});
