import { Annotation, DevWorkspace, DevWorkspaceRouting, Label, Route } from '@evenkeel/devworkspace-api';
import { ConfigMap, Ingress, Service, ServiceAccount } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { clusterIngresses, clusterProxies } from '../cluster/views';
import { InvalidRoutingError, routingController } from '../index';
import { createWorld, editor, named, namespace, tools, workspace } from '../world.fixture';

const routing = (routingClass, endpoints) =>
  DevWorkspaceRouting.manifest({
    metadata: named('routing'),
    spec: {
      devworkspaceId: 'ws',
      routingClass,
      podSelector: { [Label.id]: 'ws' },
      endpoints: { tools: endpoints },
    },
  });

async function solve(routingClass, endpoints, setup) {
  const world = createWorld(setup);
  await world.add(routing(routingClass, endpoints));
  const { status } = world.cluster.get(DevWorkspaceRouting, named('routing'));
  return { ...world, answer: status, urls: status.exposedEndpoints?.tools.map(({ url }) => url) };
}

const web = { name: 'web', targetPort: 8080 };

describe('a secure endpoint', () => {
  const ide = { name: 'ide', targetPort: 3100, secure: true };
  const annotations = { 'nginx.ingress.kubernetes.io/auth-url': 'https://login.example.test' };

  test.each([false, true])('stays inside, with others on its port (OpenShift: %s)', async (openShift) => {
    const { urls, names } = await solve('basic', [ide, { name: 'twin', targetPort: 3100 }, web], {
      openShift,
    });
    expect(urls).toEqual([
      'http://ws-service.team.svc:3100',
      'http://ws-service.team.svc:3100',
      expect.stringContaining('.example.test'),
    ]);
    expect(names(openShift ? Route : Ingress)).toEqual(['ws-web']);
  });

  test("is published with TLS and the administrator's annotations, and none of its own", async () => {
    const options = { secureEndpoints: { annotations, tlsSecretName: 'wildcard' } };
    const own = { annotations: { 'nginx.ingress.kubernetes.io/satisfy': 'any' } };
    const { cluster, urls } = await solve('basic', [{ ...ide, ...own }, web], { options });
    expect(urls).toEqual(['https://ws-ide-3100.example.test', 'http://ws-web-8080.example.test']);
    const { metadata, spec } = cluster.get(Ingress, named('ws-ide'));
    expect(spec.tls).toEqual([{ hosts: ['ws-ide-3100.example.test'], secretName: 'wildcard' }]);
    expect(metadata.annotations).toMatchObject({
      ...annotations,
      'nginx.ingress.kubernetes.io/ssl-redirect': 'true',
    });
    expect(metadata.annotations).not.toMatchObject(own.annotations);
    expect(() => routingController({ secureEndpoints: { annotations: {} } })).toThrow(
      'nothing would authenticate',
    );
  });

  test("may be published through another class, by the administrator's annotation", async () => {
    const options = { secureEndpoints: { annotations: { 'kubernetes.io/ingress.class': 'guarded' } } };
    const { cluster } = await solve('basic', [ide, web], { options });
    expect(cluster.list(Ingress).map(({ spec }) => spec.ingressClassName)).toEqual([undefined, 'nginx']);
  });

  test('that was published is withdrawn from a running workspace, which keeps its pod and says the way in', async () => {
    const options = { publishSecureEndpoints: true };
    const world = createWorld({ options });
    await world.run('app', { components: [editor({ secure: true })] });
    const { template } = world.deployment('app').spec;
    expect(world.names(Ingress)).toHaveLength(1);

    options.publishSecureEndpoints = false;
    await world.cluster.restart();
    await world.cluster.settle();
    const service = `${world.id('app')}-service`;
    expect(world.names(Ingress)).toEqual([]);
    expect(world.status('app')).toMatchObject({
      phase: 'Running',
      mainUrl: `http://${service}.team.svc:3100`,
    });
    expect(world.get('app')).toHaveCondition('DevWorkspaceWarning', 'True', {
      message: new RegExp(`kubectl port-forward -n team service/${service} 3100`),
    });
    expect(world.deployment('app').spec.template).toEqual(template);
  });
});

describe('basic', () => {
  test('public endpoints get an Ingress, internal ones a port, and the others nothing', async () => {
    const { cluster, urls, names } = await solve(
      'basic',
      [
        { ...web, annotations: { mine: 'kept', 'nginx.ingress.kubernetes.io/rewrite-target': '/lost' } },
        { ...web, name: 'again', protocol: 'ws', secure: true },
        { name: 'db', targetPort: 5432, exposure: 'internal', attributes: { discoverable: true } },
        { name: 'debug', targetPort: 5005, exposure: 'none', attributes: { discoverable: true } },
      ],
      { options: { publishSecureEndpoints: true } },
    );
    expect(urls).toEqual(['http://ws-web-8080.example.test', 'ws://ws-again-8080.example.test']);
    expect([names(Service), names(Ingress)]).toEqual([
      ['db', 'ws-service'],
      ['ws-again', 'ws-web'],
    ]);
    expect(cluster.get(Service, named('ws-service')).spec.ports).toMatchObject([
      { name: 'web', port: 8080 },
      { name: 'db', port: 5432 },
    ]);
    expect(cluster.get(Ingress, named('ws-web')).metadata.annotations).toMatchObject({
      mine: 'kept',
      [Annotation.endpointName]: 'web',
      'nginx.ingress.kubernetes.io/rewrite-target': '/',
    });
    await cluster.checkIdempotence();
  });

  test.each([
    ['ide', '/ide'],
    ['/a/b/?q=1#top', '/a/b/?q=1#top'],
    ['?folder=/projects', '?folder=/projects'],
    ['@elsewhere.test', '/@elsewhere.test'],
    ['//elsewhere.test/../a b', '/a%20b'],
  ])('path %s', async (path, expected) => {
    expect((await solve('basic', [{ ...web, path }])).urls).toEqual([
      `http://ws-web-8080.example.test${expected}`,
    ]);
  });

  test('a long host label is cut, without a dash at its end', async () => {
    const { urls } = await solve('basic', [{ ...web, name: 'n'.repeat(59) }]);
    expect(urls).toEqual([`http://ws-${'n'.repeat(59)}.example.test`]);
  });

  test('a public endpoint needs the host suffix', async () => {
    const world = createWorld({ config: { routing: {} } });
    await world.add(workspace('app', { components: [editor()] }));
    expect(world.status('app').message).toBe(
      'Failed to set up networking for workspace: Unable to provision networking for DevWorkspace: workspace routing is invalid: ' +
        'basic routing requires .config.routing.clusterHostSuffix to be set in operator config',
    );
    await world.configure({ routing: { clusterHostSuffix: 'late.test' } });
    await world.edit('app', { spec: { started: true } });
    expect(world.status('app')).toMatchObject({
      phase: 'Starting',
      mainUrl: expect.stringMatching(/late\.test$/),
    });
  });

  test('changed endpoints are awaited, and only what the routing owns is deleted', async () => {
    const world = createWorld();
    await world.run('app', { components: [editor()] });
    const id = world.id('app');
    await world.add(
      Service.manifest({
        metadata: { ...named('theirs'), labels: { [Label.id]: id } },
        spec: { ports: [{ port: 1 }] },
      }),
    );
    await world.cluster.patch(DevWorkspace, named('app'), {
      spec: { template: { components: [editor({ name: 'new' })] } },
    });
    await world.cluster.reconcile(DevWorkspace, named('app'));
    expect(world.status('app').message).toBe('Preparing networking');
    await world.cluster.settle();
    expect(world.status('app').mainUrl).toContain('-new-');
    expect([world.names(Ingress), world.names(Service)]).toEqual([
      [`${id}-new`],
      ['theirs', `${id}-service`],
    ]);
  });

  test('what an earlier operator made for the routing is deleted too, but not while it is stopped', async () => {
    const { cluster, names } = await solve('basic', [web]);
    const setStarted = async (started) => {
      const annotations = { [Annotation.routingStarted]: started };
      await cluster.patch(DevWorkspaceRouting, named('routing'), { metadata: { annotations } });
      await cluster.settle();
    };
    await setStarted('false');
    const { spec, metadata } = cluster.get(Ingress, named('ws-web'));
    const { labels, ownerReferences } = metadata;
    const old = (name) => Ingress.manifest({ metadata: { ...named(name), labels, ownerReferences }, spec });
    await cluster.create(old('created'), { fieldManager: 'devworkspace-controller' });
    await cluster.apply(old('applied'), { fieldManager: 'routing-renamed' });
    await cluster.create(old('unrecorded'));
    await cluster.patch(Ingress, named('unrecorded'), { metadata: { managedFields: [{}] } });
    await cluster.settle();
    expect(names(Ingress)).toHaveLength(4);
    await setStarted('true');
    expect(names(Ingress)).toEqual(['ws-web']);
  });

  test('a discoverable name is taken from a stopped workspace, never from a running one or a stranger', async () => {
    const world = createWorld();
    const discoverable = (name) => ({
      components: [tools({ endpoints: [{ name, targetPort: 1, attributes: { discoverable: 'true' } }] })],
    });
    const holder = () => world.cluster.get(Service, named('db')).spec.selector[Label.id];
    await world.run('first', discoverable('db'));
    await world.add(workspace('second', discoverable('db')));
    expect(world.status('second').message).toContain(
      `discoverable endpoint db is in use by workspace ${world.id('first')}`,
    );
    expect(holder()).toBe(world.id('first'));

    await world.setStarted('first', false);
    await world.setStarted('second', true);
    expect([world.status('second').phase, holder()]).toEqual(['Running', world.id('second')]);
    await world.cluster.checkIdempotence();

    await world.add(Service.manifest({ metadata: named('shop'), spec: { ports: [{ port: 80 }] } }));
    await world.add(workspace('third', discoverable('shop')));
    expect(world.status('third').message).toContain('has the name of an existing Service');
  });
});

describe('on OpenShift', () => {
  test('basic makes Routes on one host', async () => {
    const { cluster, urls, names } = await solve(
      'basic',
      [
        { ...web, secure: true, path: 'a' },
        { name: 'plain', targetPort: 1 },
      ],
      { openShift: true, options: { publishSecureEndpoints: true } },
    );
    expect(urls).toEqual(['https://ws.example.test/web/a', 'http://ws.example.test/plain/']);
    expect(names(Ingress)).toEqual([]);
    expect(cluster.get(Route, named('ws-web')).spec).toEqual({
      ...{
        host: 'ws.example.test',
        path: '/web/',
        to: { kind: 'Service', name: 'ws-service' },
        port: { targetPort: 8080 },
      },
      tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' },
    });
  });

  test("the cluster's own domain and proxy are the defaults", async () => {
    const world = createWorld({ openShift: true, config: { routing: {} } });
    const metadata = { name: 'cluster' };
    for (const { kind } of [clusterIngresses, clusterProxies]) world.cluster.addKind(kind);
    world.cluster.seed(clusterIngresses.kind.manifest({ metadata, spec: { domain: 'apps.test' } }));
    world.cluster.seed(
      clusterProxies.kind.manifest({ metadata, status: { httpProxy: 'http://proxy.test' } }),
    );
    await world.add(workspace('app', { components: [editor()] }));
    await world.cluster.advance('5s');
    expect(world.status('app').mainUrl).toBe(`http://${world.id('app')}.apps.test/ide/`);
    expect(world.podSpec('app').containers[0].env).toContainEqual({
      name: 'HTTP_PROXY',
      value: 'http://proxy.test',
    });
  });

  test.each(['cluster-tls', 'web-terminal'])(
    '%s adds a serving certificate, and fails elsewhere',
    async (name) => {
      const { answer, urls } = await solve(name, [web], { openShift: true });
      expect(urls).toEqual([`https://ws-service.${namespace}.svc:8080`]);
      expect(answer.podAdditions.volumes).toEqual([
        {
          name: 'devworkspace-serving-cert-ws-service',
          secret: { secretName: 'ws-service', defaultMode: 420 },
        },
      ]);
      expect((await solve(name, [web])).answer).toEqual({
        phase: 'Failed',
        message: `Invalid routingClass for DevWorkspace: routing class ${name} only supported on OpenShift`,
      });
    },
  );
});

test('cluster reports Service URLs for internal endpoints too', async () => {
  const { urls, names } = await solve('cluster', [
    { ...web, exposure: 'internal', protocol: 'wss', path: '/x' },
  ]);
  expect([urls, names(Ingress)]).toEqual([[`http://ws-service.${namespace}.svc:8080`], []]);
});

test('a routing without a class fails, in a routing controller that runs alone', async () => {
  const cluster = createTestCluster({ controllers: [routingController()] });
  await cluster.create(routing(undefined, []));
  await cluster.settle();
  expect(cluster.list(DevWorkspaceRouting)[0].status.message).toBe(
    'DevWorkspaceRouting requires field routingClass to be set',
  );
});

describe('other classes', () => {
  const spec = { routingClass: 'mesh' };

  test("another controller's routing is awaited, and its additions reach the pod", async () => {
    const world = createWorld();
    const annotations = { 'mesh.routing.controller.devfile.io/zone': 'a', unrelated: 'b' };
    await world.add(workspace('app', { spec, metadata: { annotations } }));
    expect([world.status('app').message, world.routing('app').status]).toEqual([
      'Preparing networking',
      undefined,
    ]);
    expect(world.routing('app').metadata.annotations).toMatchObject({
      'mesh.routing.controller.devfile.io/zone': 'a',
    });
    expect(world.routing('app').metadata.annotations).not.toHaveProperty('unrelated');

    const podAdditions = {
      containers: [{ name: 'proxy', image: 'proxy:1' }],
      serviceAccountAnnotations: { oauth: 'yes' },
    };
    world.cluster.setStatus(DevWorkspaceRouting, world.routing('app'), { phase: 'Ready', podAdditions });
    await world.cluster.settle();
    expect(world.podSpec('app').containers.map(({ name }) => name)).toContain('proxy');
    expect(world.cluster.list(ServiceAccount, { namespace })[0].metadata.annotations).toEqual({
      oauth: 'yes',
    });
    expect(world.cluster).not.toHaveWritten({ kind: DevWorkspaceRouting, subresource: 'status' });
  });

  test('a change of class makes a new routing', async () => {
    const world = createWorld();
    await world.run('app', { components: [editor()] });
    const { uid } = world.routing('app').metadata;
    await world.edit('app', { spec: { routingClass: 'cluster' } });
    expect(world.routing('app').metadata.uid).not.toBe(uid);
    expect([world.names(Ingress), world.status('app').mainUrl]).toEqual([
      [],
      expect.stringMatching(/\.svc:3100$/),
    ]);
  });

  test('a solver of your own can read, wait, refuse and finalize', async () => {
    const finalize = jest.fn();
    const mesh = {
      reads: [ConfigMap],
      finalize,
      solve({ namespace }, { cache }) {
        const { url } = cache.get(ConfigMap, { namespace, name: 'mesh' })?.data ?? {};
        if (url === 'none') throw new InvalidRoutingError('no mesh here');
        return url
          ? { exposedEndpoints: { tools: [{ name: 'ide', url, attributes: { type: 'main' } }] } }
          : { waiting: 'Waiting for the mesh' };
      },
    };
    const world = createWorld({ others: [routingController({ solvers: { mesh } })] });
    await world.add(workspace('app', { spec }));
    expect(world.status('app').message).toBe('Waiting for the mesh');
    await world.add(ConfigMap.manifest({ metadata: named('mesh'), data: { url: 'https://mesh.test' } }));
    expect(world.status('app').mainUrl).toBe('https://mesh.test');
    await world.cluster.patch(ConfigMap, named('mesh'), { data: { url: 'none' } });
    await world.cluster.settle();
    expect(world.status('app').message).toMatch(/workspace routing is invalid: no mesh here$/);

    await world.remove('app');
    expect([finalize.mock.calls.length, world.names(DevWorkspaceRouting)]).toEqual([1, []]);
  });
});
