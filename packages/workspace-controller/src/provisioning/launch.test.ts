import { DevWorkspace, DevWorkspaceTemplate, Label } from '@evenkeel/devworkspace-api';
import { ConfigMap, Pod, Role, RoleBinding, ServiceAccount } from '@evenkeel/runtime';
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
      config: { workspace: { backupCronJob: { enable: true, registry: { path: 'r' } } } },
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
      expect.stringMatching(/backups are not supported/),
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
      ['devworkspace-default-role'],
      ['devworkspace-default-rolebinding'],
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
  const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { a: '1' } };
  const pod = (image, command) => ({
    ...{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'db' } },
    spec: { containers: [{ name: 'db', image, command }] },
  });

  test('they are made, repaired while running, and go with the workspace', async () => {
    const world = createWorld();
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
    const world = createWorld();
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
    const world = createWorld();
    await world.add(ConfigMap.manifest({ metadata: named('settings') }));
    await world.add(workspace('app', { components: [tools(), inlined(object)] }));
    expect(world.status('app').message).toMatch(
      /^Error provisioning workspace Kubernetes components: could not process component extra/,
    );
    expect(world.status('app').message).toContain(cause);
  });

  test('without admission, imported ones are refused', async () => {
    const world = createWorld();
    await world.add(
      DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: { components: [inlined(settings)] } }),
    );
    await world.add(workspace('app', { parent: { kubernetes: { name: 'base' } } }));
    expect(world.status('app').message).toContain(
      'an imported Kubernetes component needs the admission server',
    );
  });
});
