import { DevWorkspace, DevWorkspaceTemplate, Label } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  Deployment,
  jsonHash,
  PersistentVolumeClaim,
  Pod,
  Role,
  RoleBinding,
  ServiceAccount,
} from '@evenkeel/runtime';
import { base64, createWorld, editor, named, namespace, secret, tools, workspace } from '../world.fixture';

describe('imports', () => {
  test('an outage of the API server while reading a template is retried, not blamed on the devfile', async () => {
    const world = createWorld();
    await world.add(
      DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: { components: [editor()] } }),
    );
    world.cluster.failNext({ kind: DevWorkspaceTemplate, verb: 'get' }, 500);
    await world.run('app', {
      components: [],
      spec: { contributions: [{ name: 'base', kubernetes: { name: 'base' } }] },
    });
    expect(world.status('app').phase).toBe('Running');
  });

  test('settings without effect are warnings that last for the run', async () => {
    const world = createWorld({
      config: { workspace: { postStartTimeout: 'soon' } },
    });
    await world.run('app', { projects: [{ name: 'p', git: { remotes: { origin: 'https://git.test/p' } } }] });
    await world.cluster.checkIdempotence();
    expect(
      world
        .status('app')
        .conditions.slice(0, 2)
        .map(({ message }) => message),
    ).toEqual([
      expect.stringMatching(/^Projects are not cloned/),
      expect.stringMatching(/postStartTimeout is ignored/),
    ]);
  });
});

describe('service accounts', () => {
  const shared = (fields) => ({ workspace: { serviceAccount: { serviceAccountName: 'shared', ...fields } } });
  const theirs = ServiceAccount.manifest({
    metadata: named('shared'),
    imagePullSecrets: [{ name: 'theirs' }],
  });

  test("an administrator's account keeps its pull secrets, and outlives the workspaces", async () => {
    const world = createWorld({ config: shared() });
    await world.add(theirs);
    await world.run('app');
    expect(world.podSpec('app')).toMatchObject({
      serviceAccountName: 'shared',
      imagePullSecrets: [{ name: 'theirs' }],
    });
    await world.remove('app');
    expect(world.cluster.get(ServiceAccount, theirs).imagePullSecrets).toEqual([{ name: 'theirs' }]);
  });

  test('with creation disabled, an unlabelled account is used as it is, with the labelled pull secrets', async () => {
    const world = createWorld({ config: shared({ disableCreation: true }) });
    await world.add(theirs);
    await world.add(
      secret('a', Label.pullSecret, {
        type: 'kubernetes.io/dockercfg',
        data: { '.dockercfg': base64('{}') },
      }),
    );
    await world.add(secret('opaque', Label.pullSecret));
    await world.run('app');
    expect(world.podSpec('app').imagePullSecrets).toEqual([{ name: 'a' }, { name: 'theirs' }]);
    expect(world.get('app')).toHaveCondition('ServiceAccountReady', 'True', {
      message: 'Using existing ServiceAccount shared',
    });
    expect(world.cluster).not.toHaveWritten({ kind: ServiceAccount });
  });

  test('disabling creation needs a name', async () => {
    const world = createWorld({ config: { workspace: { serviceAccount: { disableCreation: true } } } });
    await world.add(workspace('app'));
    expect(world.status('app').message).toMatch(/^Configured ServiceAccount name is required/);
  });

  test('the legacy role and its binding give way to the new ones', async () => {
    const world = createWorld();
    const roleRef = { apiGroup: Role.group, kind: 'Role', name: 'workspace' };
    await world.add(Role.manifest({ metadata: named('workspace') }));
    await world.add(RoleBinding.manifest({ metadata: named('devworkspacedw'), roleRef }));
    await world.run('app');
    expect([world.names(Role), world.names(RoleBinding)]).toEqual([
      ['devworkspace-limited-role'],
      ['devworkspace-limited-rolebinding'],
    ]);
  });

  test("on OpenShift the account's pull secret is awaited, briefly", async () => {
    const world = createWorld({ openShift: true });
    await world.add(workspace('app'));
    expect(world.status('app').message).toBe('Waiting for DevWorkspace pull secrets');
    await world.cluster.advance('5s');
    expect(world.status('app').message).toBe('Waiting for workspace deployment');
    expect(world.podSpec('app').securityContext?.runAsUser).toBeUndefined();
    expect(world.names(RoleBinding)).toContain(`devworkspace-registry-image-puller-${namespace}-binding`);
  });
});

describe('Kubernetes components', () => {
  const inlined = (object) => ({
    name: 'extra',
    kubernetes: { deployByDefault: true, inlined: JSON.stringify(object) },
  });
  const trusting = (more = {}) => createWorld({ options: { trustWorkspaceAuthors: true }, ...more });
  const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { a: '1' } };
  const pod = (image, command) => ({
    ...{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'db' } },
    spec: { containers: [{ name: 'db', image, command }] },
  });

  test('they are made, repaired while running, and go with the workspace', async () => {
    const world = trusting();
    await world.run('app', { components: [tools(), inlined(settings)] });
    expect(world.get('app')).toHaveCondition('KubernetesComponentsProvisioned', 'True');
    await world.cluster.checkIdempotence();
    await world.cluster.patch(ConfigMap, named('settings'), { data: { a: 'drift' } });
    await world.cluster.settle();
    expect(world.cluster.get(ConfigMap, named('settings')).data).toEqual({ a: '1' });
    await world.remove('app');
    expect(world.names(ConfigMap)).not.toContain('settings');
  });

  test('a pod that cannot be updated is replaced', async () => {
    const world = trusting();
    await world.run('app', { components: [tools(), inlined(pod('db:1', ['a']))] });
    const { uid } = world.cluster.get(Pod, named('db')).metadata;
    world.cluster.failNext({ kind: Pod, verb: 'patch' }, 422);
    await world.edit('app', { spec: { template: { components: [tools(), inlined(pod('db:1', ['b']))] } } });
    await world.cluster.advance('2s');
    expect(world.cluster.get(Pod, named('db')).spec.containers[0].command).toEqual(['b']);
    expect(world.cluster.get(Pod, named('db')).metadata.uid).not.toBe(uid);
  });

  test.each([
    [settings, 'object settings exists and is not owned by this workspace'],
    [
      { ...settings, metadata: { name: 'workspace0123456789abcdef-metadata' } },
      'is kept for the workspace controller',
    ],
    [
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'claim-che-workspace' } },
      'is kept for the workspace controller',
    ],
    [{ ...settings, kind: 'Gadget' }, 'no kind "Gadget" is registered for version "v1"'],
    [
      { apiVersion: RoleBinding.apiVersion, kind: 'RoleBinding', metadata: { name: 'x' } },
      'RBAC objects are not permitted',
    ],
    [
      { apiVersion: DevWorkspace.apiVersion, kind: 'DevWorkspace', metadata: { name: 'x' } },
      'DevWorkspace objects are not permitted',
    ],
    [
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'x' } },
      'cluster-scoped objects are not permitted',
    ],
  ])('%j is refused', async (object, cause) => {
    const world = trusting();
    await world.add(ConfigMap.manifest({ metadata: named('settings') }));
    await world.add(workspace('app', { components: [tools(), inlined(object)] }));
    expect(world.status('app').message).toMatch(
      /^Error provisioning workspace Kubernetes components: could not process component extra/,
    );
    expect(world.status('app').message).toContain(cause);
  });

  test('without admission, none is made', async () => {
    const world = createWorld();
    await world.add(
      DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: { components: [inlined(settings)] } }),
    );
    await world.add(workspace('imported', { parent: { kubernetes: { name: 'base' } } }));
    await world.add(workspace('own', { components: [inlined(settings)] }));
    for (const name of ['imported', 'own'])
      expect(world.status(name).message).toMatch(/needs the admission server.*--trust-workspace-authors/);
    expect(world.names(ConfigMap)).not.toContain('settings');
  });

  test('one that was made before is left as it is, and its workspace keeps running', async () => {
    const options = { trustWorkspaceAuthors: true };
    const world = createWorld({ options });
    await world.run('app', { components: [tools(), inlined(settings)] });
    const before = [world.deployment('app'), world.status('app'), world.names(ConfigMap)];
    options.trustWorkspaceAuthors = false;
    await world.cluster.restart();
    await world.cluster.settle();
    expect([world.deployment('app'), world.status('app'), world.names(ConfigMap)]).toEqual(before);
  });

  test.each(['running', 'stopped', 'started without an inventory'])(
    'one that leaves the devfile of a workspace that is %s goes, but a claim stays',
    async (state) => {
      const world = trusting();
      const claim = {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'data' },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      };
      await world.run('app', {
        components: [tools(), inlined(settings), { ...inlined(claim), name: 'claim' }],
      });
      if (state === 'stopped') await world.setStarted('app', false);
      const annotations = state.endsWith('inventory') ? { 'evenkeel.dev/components': null } : {};
      await world.edit('app', { metadata: { annotations }, spec: { template: { components: [tools()] } } });
      expect(world.names(ConfigMap)).not.toContain('settings');
      expect(world.names(PersistentVolumeClaim)).toContain('data');
    },
  );

  test("a forged inventory deletes nothing that is not the workspace's component", async () => {
    const world = trusting();
    await world.add(ConfigMap.manifest({ metadata: named('settings') }));
    await world.run('app');
    const before = world.names(ConfigMap);
    const entries = before.map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', name, source: 'gone' }));
    await world.edit('app', {
      metadata: { annotations: { 'evenkeel.dev/components': JSON.stringify(entries) } },
      spec: { started: false },
    });
    expect(world.names(ConfigMap)).toEqual(before);
  });

  test('two components cannot define one object', async () => {
    const world = trusting();
    await world.add(
      workspace('app', {
        components: [inlined(settings), { ...inlined({ ...settings, data: {} }), name: 'twin' }],
      }),
    );
    expect(world.status('app').message).toContain('more than one component defines ConfigMap settings');
  });

  test('one named like a generated file starts no fight, and gives way when that file is needed', async () => {
    const world = trusting();
    const name = 'devworkspace-gitconfig';
    await world.run('neighbour');
    await world.run('app', { components: [tools(), inlined({ ...settings, metadata: { name } })] });
    await world.cluster.checkIdempotence();
    expect(world.cluster.get(ConfigMap, named(name)).data).toEqual(settings.data);

    await world.add(secret('token', Label.gitCredential, { data: { credentials: base64('x') } }));
    for (const each of ['neighbour', 'app']) await world.rollOut(each);
    await world.cluster.checkIdempotence();
    expect(Object.keys(world.cluster.get(ConfigMap, named(name)).data)).toEqual(['gitconfig']);
    expect([world.status('neighbour').phase, world.status('app').phase]).toEqual(['Running', 'Running']);
  });

  test("on OpenShift a bare pod does not get the manager's SCCs", async () => {
    const world = trusting({ openShift: true });
    const metadata = { name: 'db', annotations: { 'openshift.io/required-scc': 'privileged' } };
    await world.add(workspace('app', { components: [inlined({ ...pod('db:1', ['a']), metadata })] }));
    await world.cluster.advance('5s');
    expect(world.cluster.get(Pod, named('db')).metadata.annotations).toMatchObject({
      'openshift.io/required-scc': 'restricted-v2',
    });
  });

  test('no hash of an inlined Secret or of a proxy password is stored, and an old one goes without a restart', async () => {
    const runWith = async (password) => {
      const world = trusting({
        config: { routing: { proxyConfig: { httpProxy: `http://me:${password}@proxy` } } },
      });
      const object = {
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name: 'login' },
        data: { password: base64(password) },
      };
      await world.run('app', { components: [tools(), inlined(object)] });
      return world;
    };
    const record = (world) => world.deployment('app').metadata.annotations['evenkeel.dev/run'];
    const [world, twin] = [await runWith('one'), await runWith('two')];
    const run = record(world);
    expect(record(twin)).toBe(run);

    const { template } = world.deployment('app').spec;
    const spec = jsonHash({ ...world.get('app').spec, started: undefined });
    const annotations = { 'evenkeel.dev/run': JSON.stringify({ ...JSON.parse(run), spec }) };
    await world.configure({ workspace: { progressTimeout: '9m' } });
    await world.cluster.patch(Deployment, world.deployment('app'), { metadata: { annotations } });
    await world.cluster.settle();
    expect([record(world), world.deployment('app').spec.progressDeadlineSeconds]).toEqual([run, 300]);

    await world.configure({ routing: { proxyConfig: { httpProxy: 'http://me:rotated@proxy' } } });
    await world.rollOut('app');
    expect(world.get('app')).toHaveCondition('SettingsOutdated', 'True');
    expect(world.deployment('app').spec.template).toEqual(template);
  });
});
