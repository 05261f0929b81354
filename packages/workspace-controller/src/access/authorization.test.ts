import { once } from 'node:events';
import { createServer } from 'node:http';
import { Annotation, Attribute, DevWorkspaceTemplate, Label } from '@evenkeel/devworkspace-api';
import {
  AdmissionAnnotation,
  EXEC_WEBHOOK_NAME,
  WEBHOOK_CONFIGURATION_NAME,
} from '@evenkeel/devworkspace-api/internal';
import {
  ConfigMap,
  Deployment,
  MutatingWebhookConfiguration,
  PersistentVolumeClaim,
  RoleBinding,
  Service,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { createWorld, editor, named, namespace, tools, workspace } from '../world.fixture';

const mutating = MutatingWebhookConfiguration.manifest({
  metadata: { name: WEBHOOK_CONFIGURATION_NAME, annotations: { [AdmissionAnnotation.protectedSince]: '' } },
});

describe('a restricted workspace', () => {
  const annotations = { [Annotation.restrictedAccess]: 'true' };
  const metadata = { annotations, labels: { [Label.creator]: 'uid' } };
  const guarding = (name) => [
    { name: EXEC_WEBHOOK_NAME, namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } },
  ];

  test('needs a creator, and admission that is older than itself', async () => {
    const world = createWorld();
    await world.add(workspace('anonymous', { metadata: { annotations } }));
    expect(world.status('anonymous').message).toMatch(/without creator ID label/);
    await world.add(workspace('early', { metadata }));
    expect(world.status('early').message).toMatch(/^Could not read devworkspace webhooks/);

    await world.cluster.advance('1m');
    await world.add(mutating);
    await world.edit('early', { spec: { started: true } });
    expect(world.status('early').message).toMatch(/created before current webhooks/);
    await world.add(workspace('unguarded', { metadata }));
    expect(world.status('unguarded').message).toMatch(/^Could not read devworkspace webhooks/);
    expect(world.names(Deployment)).toEqual([]);
  });

  test('gets no pod until exec is guarded in its namespace', async () => {
    const world = createWorld();
    world.cluster.seed(mutating, { age: '1h' });
    const validating = world.cluster.seed(
      ValidatingWebhookConfiguration.manifest({
        metadata: { name: WEBHOOK_CONFIGURATION_NAME },
        webhooks: guarding('other'),
      }),
    );
    await world.add(workspace('app', { metadata, components: [editor()] }));
    expect(world.status('app').message).toBe(`Waiting for admission to guard namespace ${namespace}`);
    expect(world.deployment('app')).toBeUndefined();

    await world.cluster.delete(ValidatingWebhookConfiguration, validating);
    world.cluster.seed(
      ValidatingWebhookConfiguration.manifest({
        metadata: { name: WEBHOOK_CONFIGURATION_NAME },
        webhooks: guarding(namespace),
      }),
    );
    await world.cluster.settle();
    for (const kind of [Deployment, Service]) {
      expect(world.cluster.list(kind, { namespace })[0].metadata.annotations).toMatchObject(annotations);
    }
  });
});

// These start from the first format of the editor's record.
describe('what a devfile imports', () => {
  const inlined = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } });
  const component = { components: [{ name: 'extra', kubernetes: { deployByDefault: true, inlined } }] };
  const scc = { attributes: { [Attribute.scc]: 'builds' } };

  async function importing(spec, username, { hasAdmission = true, creator = username } = {}) {
    const authorize = jest.fn(({ user }) => user === 'admin');
    const world = createWorld({ authorize });
    if (hasAdmission) world.cluster.seed(mutating, { age: '1h' });
    await world.cluster.create(DevWorkspaceTemplate.manifest({ metadata: named('base'), spec }));
    const metadata = {
      annotations: {
        [AdmissionAnnotation.editor]: JSON.stringify({ username }),
        [AdmissionAnnotation.creatorName]: creator,
      },
    };
    await world.add(workspace('app', { metadata, parent: { kubernetes: { name: 'base' } } }));
    return { world, authorize, made: [...world.names(ConfigMap), ...world.names(RoleBinding)] };
  }

  describe.each([
    ['a Kubernetes component', component, 'settings', /user guest does not have permissions to 'get'/],
    ['an SCC', scc, 'devworkspace-use-builds', /user is not permitted to use the builds SCC/],
  ])('%s', (_, spec, object, refusal) => {
    test('is made for an editor who may, and not reviewed again while the workspace runs', async () => {
      const { world, authorize, made } = await importing(spec, 'admin');
      expect(made).toContain(object);
      authorize.mockClear();
      await world.rollOut('app');
      await world.cluster.checkIdempotence();
      expect([world.status('app').phase, authorize.mock.calls]).toEqual(['Running', []]);
    });

    test('is refused to one who may not', async () => {
      const { world, made } = await importing(spec, 'guest');
      expect(world.get('app')).toHaveCondition('FailedStart', 'True', {
        reason: 'BadRequest',
        message: refusal,
      });
      expect(made).not.toContain(object);
    });

    test("is refused if the editor only touched someone else's workspace", async () => {
      const { world, made } = await importing(spec, 'admin', { creator: 'guest' });
      expect(world.status('app').message).toContain('needs a known author');
      expect(made).not.toContain(object);
    });

    test('is refused without admission, whoever the workspace claims edited it', async () => {
      const { world, made } = await importing(spec, 'admin', { hasAdmission: false });
      expect(world.status('app').message).toContain('needs the admission server');
      expect(made).not.toContain(object);
    });
  });

  test('an SCC that has left the import is revoked at the next start', async () => {
    const { world } = await importing(scc, 'admin');
    await world.setStarted('app', false);
    await world.cluster.patch(DevWorkspaceTemplate, named('base'), { spec: { attributes: null } });
    await world.setStarted('app', true);
    expect(world.names(RoleBinding)).toEqual(['devworkspace-default-rolebinding']);
  });

  test("an SCC written into the Deployment's record is not granted", async () => {
    const { world } = await importing({}, 'guest');
    await world.rollOut('app');
    const run = JSON.parse(world.deployment('app').metadata.annotations['evenkeel.dev/run']);
    const annotations = { 'evenkeel.dev/run': JSON.stringify({ ...run, scc: 'builds' }) };
    await world.cluster.patch(Deployment, world.deployment('app'), { metadata: { annotations } });
    await world.cluster.settle();
    expect(world.names(RoleBinding)).toEqual(['devworkspace-limited-rolebinding']);
    expect(world.get('app')).toHaveCondition('DevWorkspaceWarning', 'True', { message: /not permitted/ });
  });
});

describe('what its authors could not get themselves', () => {
  const writtenBy = (username) => ({
    annotations: {
      [AdmissionAnnotation.editor]: JSON.stringify({ username, parts: ['parent'], isComplete: true }),
    },
  });
  const mounting = (volume) => ({ 'pod-overrides': { spec: { volumes: [{ name: 'v', ...volume }] } } });
  const rights = {
    admin: () => true,
    guest: () => false,
    insider: ({ verb, resource, subresource }) =>
      resource !== 'deployments' && (verb !== 'create' || resource !== 'pods' || subresource === 'exec'),
  };
  function guarded(options = {}) {
    const world = createWorld({
      options,
      authorize: ({ user, resourceAttributes }) => rights[user](resourceAttributes),
    });
    world.cluster.seed(mutating, { age: '1h' });
    return world;
  }

  test.each([
    ['admin', {}, 'default'],
    ['insider', {}, 'default'],
    ['guest', {}, 'limited'],
    ['guest', { trustWorkspaceAuthors: true }, 'default'],
  ])('the account of a workspace by %s, with %j, has the %s role', async (user, options, role) => {
    const world = guarded(options);
    await world.run('app', { metadata: writtenBy(user) });
    await world.cluster.checkIdempotence();
    expect([world.status('app').phase, world.names(RoleBinding)]).toEqual([
      'Running',
      [`devworkspace-${role}-rolebinding`],
    ]);
  });

  test.each([
    ['no admission', () => createWorld(), {}, 'limited'],
    ['no admission, and a forged record', () => createWorld(), writtenBy('admin'), 'limited'],
    ['no record', () => guarded(), {}, 'limited'],
    [
      'no admission, and trusted authors',
      () => createWorld({ options: { trustWorkspaceAuthors: true } }),
      {},
      'default',
    ],
  ])('with %s, an account gets only what is safe', async (_, create, metadata, role) => {
    const world = create();
    await world.run('app', { metadata });
    expect(world.names(RoleBinding)).toEqual([`devworkspace-${role}-rolebinding`]);
    expect(world.get('app')).toHaveCondition('ServiceAccountReady', 'True', {
      message: role === 'limited' ? /approve=.*--trust-workspace-authors/ : /ready$/,
    });
    await world.cluster.checkIdempotence();
  });

  test.each([
    ['with', 'default'],
    ['without', 'limited'],
  ])(
    'an account from before keeps its role while it runs, and %s admission starts with the %s one',
    async (mode, role) => {
      const world = guarded();
      await world.run('app', { metadata: writtenBy('admin') });
      await world.edit('app', { metadata: { annotations: { [AdmissionAnnotation.editor]: null } } });
      if (mode === 'without') await world.cluster.delete(MutatingWebhookConfiguration, mutating);
      await world.cluster.restart();
      await world.cluster.settle();
      expect(world.names(RoleBinding)).toEqual(['devworkspace-default-rolebinding']);
      for (const started of [false, true]) await world.setStarted('app', started);
      expect(world.names(RoleBinding)).toEqual([`devworkspace-${role}-rolebinding`]);
    },
  );

  test('a running workspace keeps its role until its devfile changes', async () => {
    const world = guarded();
    await world.run('app', { metadata: writtenBy('admin') });
    await world.edit('app', { metadata: writtenBy('guest') });
    expect(world.names(RoleBinding)).toEqual(['devworkspace-default-rolebinding']);
    await world.edit('app', { spec: { template: { components: [tools({ image: 'theirs' })] } } });
    expect(world.names(RoleBinding)).toEqual(['devworkspace-limited-rolebinding']);
  });

  test.each([
    { attributes: mounting({ secret: { secretName: 'keys' } }) },
    {
      components: [
        { ...tools(), attributes: { 'container-overrides': { envFrom: [{ secretRef: { name: 'keys' } }] } } },
      ],
    },
    ...[
      'nginx.ingress.kubernetes.io/default-backend',
      'nginx.ingress.kubernetes.io/mirror-host',
      'nginx.ingress.kubernetes.io/canary',
      'traefik.ingress.kubernetes.io/router.middlewares',
      'alb.ingress.kubernetes.io/group.name',
      'kubernetes.io/ingress.class',
    ].map((key) => ({ components: [editor({ annotation: { [key]: 'other' } })] })),
  ])('%j is refused to a guest only', async (template) => {
    const world = guarded();
    for (const user of ['guest', 'insider'])
      await world.add(workspace(user, { metadata: writtenBy(user), ...template }));
    expect(world.status('guest').message).toMatch(/user guest may .*evenkeel.dev\/approve/);
    expect(world.names(Deployment)).toEqual([world.id('insider')]);
  });

  test('an annotation that only tunes its own Ingress needs no right', async () => {
    const world = guarded();
    const annotation = { team: 'a', 'nginx.ingress.kubernetes.io/proxy-body-size': '1g' };
    await world.run('app', { metadata: writtenBy('guest'), components: [editor({ annotation })] });
    expect(world.status('app').phase).toBe('Running');
  });

  test('with no known author, a claim that appears after the check is never mounted', async () => {
    const world = createWorld();
    await world.add(
      workspace('app', {
        attributes: mounting({ persistentVolumeClaim: { claimName: 'later' } }),
      }),
    );
    expect(world.podSpec('app').nodeSelector).toEqual({ 'evenkeel.dev/unchecked-claims': 'true' });
    await world.setStarted('app', false);
    world.cluster.seed(PersistentVolumeClaim.manifest({ metadata: named('later') }));
    await world.edit('app', { spec: { started: true } });
    expect(world.status('app').message).toContain('needs the admission server');
  });

  test('a template that was missing when it was named gets nothing on that word', async () => {
    const world = guarded();
    const parent = { kubernetes: { name: 'base' } };
    await world.add(workspace('app', { metadata: writtenBy('admin'), parent, spec: { started: false } }));
    const attributes = { 'pod-overrides': { spec: { serviceAccountName: 'root' } } };
    await world.add(DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: { attributes } }));
    await world.edit('app', { spec: { started: true } });
    expect(world.status('app').message).toContain('import parent, which has changed');
  });

  test('a URL that did not answer when it was named gets nothing on that word', async () => {
    let devfile;
    const server = createServer((_, response) =>
      response.writeHead(devfile ? 200 : 404).end(JSON.stringify(devfile)),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const world = guarded({ imports: { allowLoopback: true } });
      const parent = { uri: `http://127.0.0.1:${server.address().port}/` };
      await world.add(workspace('app', { metadata: writtenBy('admin'), parent, spec: { started: false } }));
      devfile = {
        schemaVersion: '2.2.0',
        attributes: { 'pod-overrides': { spec: { serviceAccountName: 'root' } } },
      };
      await world.edit('app', { spec: { started: true } });
      expect(world.status('app').message).toContain('import parent, which has changed');
    } finally {
      server.close();
    }
  });
});
