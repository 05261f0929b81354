import { DevWorkspaceRouting, Label, Route } from '@evenkeel/devworkspace-api';
import { CheClusterV1, CheClusterV2 } from '@evenkeel/installer-controller';
import { ConfigMap, Ingress, type Kind, type Manifest, Secret, Service } from '@evenkeel/runtime';
import { createTestCluster, type TestCluster } from '@evenkeel/testing';
import { parse } from 'yaml';
import { CHE, cheCluster, CONFIG, OPENSHIFT, P, ROUTING, routing, subPath, tlsSecret } from './che.fixture';
import { cheController, type CheControllerOptions } from './index';

const RESTRICTED = 'controller.devfile.io/restricted-access';
const EXTRA = 'che.eclipse.org/cheClusterV2alpha1Spec';
const WAITING = { phase: 'Preparing', message: 'Waiting for DevWorkspaceRouting controller to be ready' };

async function start(
  objects: Manifest[],
  kinds: Kind[] = [],
  options: CheControllerOptions = { publishSecureEndpoints: true },
) {
  const cluster = createTestCluster({
    controllers: () => cheController(options),
    kinds: [CheClusterV1, ...kinds],
  });
  for (const object of objects) await cluster.create(object);
  await cluster.settle();
  return cluster;
}

async function change(cluster: TestCluster, kind: Kind, name: typeof CHE, patch: Record<string, unknown>) {
  await cluster.patch(kind, name, patch);
  await cluster.settle();
}

const reportOf = (cluster: TestCluster) => cluster.get(CheClusterV1, CHE)?.status?.devworkspaceStatus;
const statusOf = (cluster: TestCluster, name = ROUTING) => cluster.get(DevWorkspaceRouting, name)?.status;

describe('a CheCluster', () => {
  test('is told of a lasting problem once, and again after a relapse', async () => {
    const cluster = await start([cheCluster({ k8s: { ingressDomain: 'a/b' } })]);
    const warnings = () => cluster.logs.filter(({ message }) => message.includes('validation errors')).length;
    await cluster.reconcile(CheClusterV1, CHE);
    expect(warnings()).toBe(1);

    for (const ingressDomain of ['apps.test', 'a/b'])
      await change(cluster, CheClusterV1, CHE, { spec: { k8s: { ingressDomain } } });
    expect(warnings()).toBe(2);
  });

  test('follows its spec and the CRDs, and leaves the rest of its status alone', async () => {
    const cluster = await start([cheCluster({ devWorkspace: { enable: false } })]);
    expect(reportOf(cluster)).toEqual({ phase: 'Inactive', message: 'Devworkspace Che is disabled' });
    expect(cluster.get(CheClusterV1, CHE)?.metadata.finalizers).toBeUndefined();

    await cluster.client.patch(
      CheClusterV1,
      CHE,
      { status: { helpLink: 'kept' } },
      { subresource: 'status' },
    );
    await change(cluster, CheClusterV1, CHE, { spec: { devWorkspace: { enable: true } } });
    expect(cluster.get(CheClusterV1, CHE)?.status).toEqual({
      helpLink: 'kept',
      devworkspaceStatus: {
        phase: 'Active',
        gatewayPhase: 'Established',
        gatewayHost: 'che.test',
        workspaceBaseDomain: 'apps.test',
      },
    });
    await change(cluster, CheClusterV1, CHE, { spec: { k8s: { ingressStrategy: 'multi-host' } } });
    expect(reportOf(cluster)?.gatewayPhase).toBe('Inactive');

    await change(cluster, CheClusterV1, CHE, { spec: { k8s: { ingressDomain: null } } });
    expect(reportOf(cluster)).toEqual({
      phase: 'Inactive',
      message: 'The following validation errors were detected:\n- spec.k8s.ingressDomain must be specified\n',
    });
    await change(cluster, CheClusterV1, CHE, {
      metadata: { annotations: { [EXTRA]: 'k8s: [' } },
      spec: { k8s: { ingressDomain: 'a/b' }, server: { cheHost: 'https://che.test' } },
    });
    expect(reportOf(cluster)?.message).toMatch(/cannot be read.*\n.*DNS name\n.*cheHost must be a host name/);

    cluster.removeKind(DevWorkspaceRouting);
    await cluster.advance('1m');
    expect(reportOf(cluster)?.message).toBe('Devworkspace CRDs are not installed');
  });

  test("takes its host from the gateway's Ingress when that appears", async () => {
    const cluster = await start([cheCluster({ server: { cheHost: '', cheFlavor: 'mint' } }), routing()]);
    expect(reportOf(cluster)).toBeUndefined();
    expect(cluster).toHaveEvent({ reason: 'GatewayHostUnknown', message: /no Ingress in eclipse-che/ });

    const labels = Object.fromEntries(
      ['name', 'instance', 'component', 'managed-by'].map((key) => [
        `app.kubernetes.io/${key}`,
        key === 'managed-by' ? 'mint-operator' : 'mint',
      ]),
    );
    await cluster.create(Ingress.manifest({ metadata: { ...CHE, labels }, spec: { rules: [{}, {}] } }));
    await cluster.settle();
    expect(cluster).toHaveEvent({ message: /has 2 rules instead of one/ });
    await change(cluster, Ingress, CHE, { spec: { rules: [{}] } });
    expect(statusOf(cluster)?.message).toMatch('Waiting for the gateway host');
    await change(cluster, Ingress, CHE, { spec: { rules: [{ host: 'found.test' }] } });
    expect(statusOf(cluster)?.exposedEndpoints?.m1?.[0]?.url).toBe('https://found.test/wsid/m1/9999/');
  });

  test('is deleted only after its routings, even one that lost its finalizer', async () => {
    const other = { name: 'other', namespace: 'bob' };
    const cluster = await start([cheCluster(), routing(), routing(undefined, other, 'other')]);
    await cluster.delete(CheClusterV1, CHE);
    await cluster.settle();
    expect(reportOf(cluster)).toEqual({
      phase: 'PendingDeletion',
      message: 'Finalization has failed: there are 2 devworkspaces associated with this Che manager',
    });
    await cluster.delete(DevWorkspaceRouting, ROUTING);
    await cluster.settle();
    expect(reportOf(cluster)?.message).toMatch('there are 1 ');
    await cluster.delete(DevWorkspaceRouting, other);
    await change(cluster, DevWorkspaceRouting, other, { metadata: { finalizers: null } });
    expect(
      [CheClusterV1, DevWorkspaceRouting, ConfigMap].flatMap((kind: Kind) => cluster.list(kind)),
    ).toEqual([]);
  });

  test('of v2 serves routings from its own fields', async () => {
    const networking = { domain: 'v2.test', hostname: 'gate.test', annotations: { a: 'b' } };
    const cluster = await start(
      [CheClusterV2.manifest({ metadata: CHE, spec: { networking } }), routing()],
      [CheClusterV2],
    );
    expect(cluster.get(CheClusterV2, CHE)?.status).toEqual({
      gatewayPhase: 'Established',
      workspaceBaseDomain: 'v2.test',
    });
    expect(statusOf(cluster)?.exposedEndpoints?.m1?.map(({ url }) => url)).toEqual([
      'https://gate.test/wsid/m1/9999/',
      'https://wsid-2.v2.test/',
    ]);
    expect(cluster.list(Ingress)[0]?.metadata.annotations).toMatchObject({ a: 'b' });
  });

  test('is left alone on OpenShift 3, and says so when OpenShift 4 names no Route', async () => {
    const old = await start([cheCluster()], [Route]);
    expect(old).not.toHaveWritten();
    const cluster = await start([cheCluster()], OPENSHIFT);
    expect(reportOf(cluster)?.message).toMatch('Could not auto-detect the workspaceBaseDomain');
    expect(cluster.list(Route)).toEqual([]);
  });
});

describe('a routing', () => {
  test('gets its Service, Ingress and Traefik configuration, and then causes no write', async () => {
    const restricted = routing(undefined, { annotations: { [RESTRICTED]: 'true' } });
    const open = routing(undefined, { name: 'second' }, 'second');
    const cluster = await start([
      cheCluster({ k8s: { tlsSecretName: 'tls' } }),
      tlsSecret('one'),
      restricted,
      open,
    ]);
    const standard = {
      'app.kubernetes.io/name': 'che',
      'app.kubernetes.io/part-of': 'che',
      [Label.id]: 'wsid',
    };
    const ofChe = { [`${P}/che-name`]: 'che', [`${P}/che-namespace`]: 'eclipse-che' };
    expect(statusOf(cluster)).toMatchObject({ phase: 'Ready', message: 'DevWorkspaceRouting prepared' });
    expect(cluster.get(Service, { ...ROUTING, name: 'wsid-service' })).toMatchObject({
      metadata: {
        labels: { ...standard, 'app.kubernetes.io/component': 'exposure' },
        annotations: { ...ofChe, [RESTRICTED]: 'true' },
      },
      spec: { selector: { app: 'wsid' }, ports: [{ port: 9999 }, { port: 3000 }] },
    });
    expect(cluster.get(Ingress, { ...ROUTING, name: 'wsid-m1-3000' })).toMatchObject({
      metadata: {
        annotations: {
          'kubernetes.io/ingress.class': 'nginx',
          [`${P}/component-name`]: 'm1',
          [`${P}/endpoint-name`]: '',
        },
      },
      spec: { tls: [{ hosts: ['wsid-2.apps.test'], secretName: 'wsid-endpoints' }] },
    });

    const config = cluster.get(ConfigMap, CONFIG);
    expect(config?.metadata.labels).toEqual({
      ...{ ...standard, 'app.kubernetes.io/component': 'gateway-config' },
      ...{ app: 'che', component: 'che-gateway-config', [RESTRICTED]: 'true' },
    });
    expect(config?.metadata.annotations).toEqual({
      ...ofChe,
      [`${P}/devworkspacerouting-name`]: 'routing',
      [`${P}/devworkspacerouting-namespace`]: 'alice',
    });
    const name = 'wsid-m1-9999';
    expect(parse(config?.data?.['wsid.yml'] ?? '').http).toEqual({
      middlewares: { [name]: { stripPrefix: { prefixes: ['/wsid/m1/9999'] } } },
      routers: {
        [name]: { middlewares: [name], priority: 100, rule: 'PathPrefix(`/wsid/m1/9999`)', service: name },
      },
      services: { [name]: { loadBalancer: { servers: [{ url: 'http://wsid-service.alice.svc:9999' }] } } },
    });
    expect(
      cluster.get(ConfigMap, { ...CONFIG, name: 'second' })?.metadata.labels?.[RESTRICTED],
    ).toBeUndefined();
    await cluster.checkIdempotence();
  });

  test('follows labels, the certificate, the ingress class and its endpoints, and repairs drift', async () => {
    const cluster = await start([cheCluster({ k8s: { tlsSecretName: 'tls' } }), routing()]);
    expect(statusOf(cluster)?.message).toBe('Waiting for tls.crt and tls.key in Secret eclipse-che/tls');
    for (const version of ['one', 'two']) {
      await cluster.apply(tlsSecret(version));
      await cluster.settle();
      expect(cluster.list(Secret, { namespace: 'alice' })[0]?.data).toEqual(tlsSecret(version).data);
    }
    const { data } = cluster.get(ConfigMap, CONFIG) ?? {};
    await change(cluster, ConfigMap, CONFIG, { data: { 'wsid.yml': '', 'more.yml': '' } });
    expect(cluster.get(ConfigMap, CONFIG)?.data).toEqual(data);

    await change(cluster, CheClusterV1, CHE, {
      metadata: { annotations: { [EXTRA]: 'k8s: {ingressAnnotations: {timeout: 60}}' } },
      spec: {
        server: { singleHostGatewayConfigMapLabels: { gate: 'b' } },
        k8s: { tlsSecretName: null, ingressClass: 'other' },
      },
    });
    const labels = cluster.get(ConfigMap, CONFIG)?.metadata.labels;
    expect([labels?.gate, labels?.app]).toEqual(['b', undefined]);
    expect(cluster.list(Secret, { namespace: 'alice' })).toEqual([]);
    const annotations = cluster.list(Ingress)[0]?.metadata.annotations;
    expect(annotations).toMatchObject({ timeout: '60', 'kubernetes.io/ingress.class': 'other' });
    expect(JSON.stringify(annotations)).not.toContain('nginx');

    await change(cluster, DevWorkspaceRouting, ROUTING, { spec: { endpoints: { m1: [] } } });
    expect([ConfigMap, Ingress, Service].flatMap((kind: Kind) => cluster.list(kind))).toEqual([]);
  });

  test('waits for a CheCluster, must choose among several, and moves with its choice', async () => {
    const cluster = await start([routing()]);
    expect(statusOf(cluster)).toEqual(WAITING);
    for (const name of ['a', 'b']) await cluster.create(cheCluster({}, { name, namespace: name }));
    await cluster.settle();
    expect(statusOf(cluster)).toMatchObject({
      phase: 'Failed',
      message:
        'Unable to provision networking for DevWorkspace: workspace routing is invalid: the routing does not specify any Che manager in its configuration but there are 2 Che managers in the cluster',
    });
    const choose = (name: string) =>
      change(cluster, DevWorkspaceRouting, ROUTING, {
        metadata: { annotations: { [`${P}/che-name`]: name, [`${P}/che-namespace`]: name } },
      });
    await choose('absent');
    expect(statusOf(cluster)).toMatchObject(WAITING);
    for (const name of ['a', 'b']) {
      await choose(name);
      expect(cluster.list(ConfigMap).map(({ metadata }) => metadata.namespace)).toEqual([name]);
    }
  });

  test("cannot take or delete another's ConfigMap, nor publish another's Service", async () => {
    const own = ConfigMap.manifest({ metadata: { ...CONFIG, name: 'settings' }, data: { a: 'b' } });
    const database = Service.manifest({
      metadata: { name: 'db', namespace: 'bob' },
      spec: { ports: [{ port: 80 }] },
    });
    const cluster = await start([cheCluster(), routing(), own, database]);
    const before = cluster.list(ConfigMap);
    const intruders = [
      routing(undefined, { name: 'a', namespace: 'bob' }, 'wsid'),
      routing(undefined, { name: 'b', namespace: 'bob' }, 'settings'),
      routing(
        { m1: [subPath('db', 80, { attributes: { discoverable: true } })] },
        { name: 'c', namespace: 'bob' },
        'c',
      ),
    ];
    for (const intruder of intruders) await cluster.create(intruder);
    await cluster.settle();
    expect(
      cluster.list(DevWorkspaceRouting, { namespace: 'bob' }).map(({ status }) => status?.phase),
    ).toEqual(['Failed', 'Failed', 'Failed']);
    expect(cluster.list(ConfigMap)).toEqual(before);
    for (const intruder of intruders) await cluster.delete(DevWorkspaceRouting, intruder);
    await cluster.settle();
    expect(cluster.list(ConfigMap)).toEqual(before);
  });

  test("cannot, by its id, get a name in Traefik that is another's", async () => {
    const cluster = await start([
      cheCluster(),
      routing({ 'theia-ide': [subPath('a', 80)] }),
      routing({ ide: [subPath('a', 80)] }, { namespace: 'bob' }, 'wsid-theia'),
    ]);
    const names = cluster
      .list(ConfigMap)
      .flatMap(({ data = {} }) => Object.values(data))
      .flatMap((file) => Object.keys(parse(file).http.routers));
    expect(names).toEqual(['wsid-theia-ide-80', 'wsid_theia-ide-80']);
  });
});

describe('a sub-domain for a port that is marked secure', () => {
  const endpoints = { m1: [subPath('ide', 9999, { secure: true }), { name: 'bypass', targetPort: 9999 }] };
  const annotations = { 'nginx.ingress.kubernetes.io/auth-url': 'https://login.test/' };
  const urlsOf = (cluster: TestCluster) => statusOf(cluster)?.exposedEndpoints?.m1?.map(({ url }) => url);

  test('is not published without authentication, and the status says how to reach it', async () => {
    const cluster = await start([cheCluster(), routing(endpoints)], [], {});
    expect(cluster.list(Ingress)).toEqual([]);
    expect(urlsOf(cluster)).toEqual([
      'https://che.test/wsid/m1/9999/',
      'http://wsid-service.alice.svc:9999/',
    ]);
    expect(statusOf(cluster)?.message).toContain('kubectl port-forward -n alice service/wsid-service 9999');
  });

  test('is published over TLS, behind the configured authentication', async () => {
    const secureEndpoints = { annotations, tlsSecretName: 'wildcard' };
    const cluster = await start([cheCluster(), routing(endpoints)], [], { secureEndpoints });
    expect(cluster.list(Ingress)).toMatchObject([
      {
        metadata: {
          annotations: { ...annotations, 'nginx.ingress.kubernetes.io/force-ssl-redirect': 'true' },
        },
        spec: { tls: [{ hosts: ['wsid-2.apps.test'], secretName: 'wildcard' }] },
      },
    ]);
    expect(urlsOf(cluster)?.[1]).toBe('https://wsid-2.apps.test/');
  });
});
