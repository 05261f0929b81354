import { DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  controllerReference,
  Deployment,
  Namespace,
  Pod,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
} from '@evenkeel/runtime';
import { base64, createWorld, editor, named, namespace, secret, tools, workspace } from '../world.fixture';

const volumesOf = (world, name) => world.podSpec(name).volumes.map((volume) => volume.name);

describe('nobody loses a running editor', () => {
  const devfile = (image) =>
    `schemaVersion: 2.2.0\ncomponents: [{ name: ide, container: { image: "${image}" } }]`;

  async function runningOnImport() {
    const fetch = jest.fn().mockResolvedValue(devfile('ide:1'));
    const world = createWorld({ options: { imports: { fetch } } });
    await world.run('app', { parent: { uri: 'https://registry.test/ide' }, components: [editor()] });
    return { world, fetch, template: world.deployment('app').spec.template };
  }

  test('a changed import and an edited configuration wait for the next start', async () => {
    const { world, fetch, template } = await runningOnImport();
    const { mainUrl } = world.status('app');
    fetch.mockClear().mockResolvedValue(devfile('ide:2'));
    await world.cluster.restart();
    await world.configure({
      routing: { clusterHostSuffix: 'new.test' },
      workspace: { imagePullPolicy: 'Never', serviceAccount: { serviceAccountName: 'shared' } },
    });
    expect(world.deployment('app').spec.template).toEqual(template);
    expect(world.status('app')).toMatchObject({ phase: 'Running', message: mainUrl });
    expect(world.get('app')).toHaveCondition('SettingsOutdated', 'True');
    expect(fetch).not.toHaveBeenCalled();
    await world.cluster.checkIdempotence();

    await world.setStarted('app', false);
    await world.setStarted('app', true);
    expect(world.podSpec('app').containers[0]).toMatchObject({ image: 'ide:2', imagePullPolicy: 'Never' });
    expect(world.status('app').mainUrl).toMatch(/\.new\.test$/);
    expect(world.status('app').conditions.map(({ type }) => type)).not.toContain('SettingsOutdated');
  });

  test('a setting that needs no restart causes no write', async () => {
    const { world } = await runningOnImport();
    world.cluster.clearHistory();
    await world.configure({
      webhook: { replicas: 3 },
      workspace: { progressTimeout: '9m', cleanupOnStop: true },
    });
    expect(world.cluster).not.toHaveWritten();
  });

  test('many workspaces are marked a few at a time', async () => {
    const world = createWorld();
    const names = Array.from({ length: 12 }, (_, index) => `w${index}`);
    for (const name of names) await world.run(name);
    world.cluster.clearHistory();
    await world.configure({ workspace: { imagePullPolicy: 'Never' } });
    expect(world.cluster.writes).toHaveLength(10);
    await world.cluster.advance('1s');
    expect(world.cluster.writes).toHaveLength(12);
  });

  test('a registry outage does not stop a workspace that has no Deployment to go by', async () => {
    const { world, fetch } = await runningOnImport();
    fetch.mockRejectedValue(new Error('registry is down'));
    await world.cluster.restart();
    await world.cluster.delete(Deployment, world.deployment('app'));
    await world.cluster.advance('1h');
    expect([world.get('app').spec.started, world.status('app').message]).toEqual([
      true,
      expect.stringContaining('registry is down'),
    ]);

    fetch.mockResolvedValue(devfile('ide:1'));
    await world.cluster.advance('1m');
    expect(world.deployment('app')).toBeDefined();
  });

  test('a registry outage delays a new automount, and stops nothing', async () => {
    const { world, fetch, template } = await runningOnImport();
    fetch.mockRejectedValue(new Error('registry is down'));
    await world.cluster.restart();
    await world.add(secret('token', Label.mount));
    expect(world.deployment('app').spec.template).toEqual(template);
    expect(world.status('app').phase).toBe('Running');
    expect(world.get('app')).toHaveCondition('DevWorkspaceWarning', 'True', {
      message: /keeps running.*registry is down/,
    });

    fetch.mockResolvedValue(devfile('ide:1'));
    await world.cluster.advance('1m');
    expect(volumesOf(world, 'app')).toContain('token');
  });

  test('an edit waits out a registry outage, but a bad edit fails', async () => {
    const { world, fetch, template } = await runningOnImport();
    fetch.mockRejectedValue(new Error('registry is down'));
    await world.edit('app', { spec: { template: { components: [tools({ image: 'tools:2' })] } } });
    expect([world.status('app').phase, world.deployment('app').spec.template]).toEqual(['Running', template]);

    fetch.mockResolvedValue(devfile('ide:1'));
    await world.cluster.advance('1m');
    expect(world.podSpec('app').containers.map(({ image }) => image)).toContain('tools:2');
    await world.edit('app', { spec: { template: { components: [tools({ memoryLimit: 'lots' })] } } });
    expect(world.get('app')).toHaveCondition('FailedStart', 'True', { reason: 'BadRequest' });
  });

  test('a broken automount warns a running workspace, and fails a new one', async () => {
    const { world, template } = await runningOnImport();
    await world.add(
      secret('bad', Label.mount, { annotations: { 'controller.devfile.io/mount-access-mode': '9999' } }),
    );
    await world.add(workspace('new'));
    expect(world.deployment('app').spec.template).toEqual(template);
    expect(world.status('app').message).toMatch(/\(1 warnings\)$/);
    expect(world.status('new').message).toMatch(/^Failed to process automount resources/);
    await world.cluster.checkIdempotence();
  });

  test('new content, a mount-on-start object and a pull secret leave the pod alone', async () => {
    const world = createWorld();
    await world.add(secret('git', Label.gitCredential, { data: { credentials: base64('old') } }));
    await world.run('app');
    const { template } = world.deployment('app').spec;
    await world.cluster.patch(Secret, named('git'), { data: { credentials: base64('new') } });
    await world.add(
      secret('later', Label.mount, { annotations: { 'controller.devfile.io/mount-on-start': 'true' } }),
    );
    await world.add(
      secret('pull', Label.pullSecret, {
        type: 'kubernetes.io/dockercfg',
        data: { '.dockercfg': base64('{}') },
      }),
    );
    expect(world.deployment('app').spec.template).toEqual(template);
    expect(world.cluster.get(Secret, named('devworkspace-merged-git-credentials')).data.credentials).toBe(
      base64('new'),
    );

    await world.setStarted('app', false);
    await world.setStarted('app', true);
    expect(volumesOf(world, 'app')).toContain('later');
    expect(world.podSpec('app').imagePullSecrets).toEqual([{ name: 'pull' }]);
    expect(world.get('app')).toHaveCondition('PullSecretsReady', 'True');
    await world.cluster.checkIdempotence();
  });

  test('what surrounds the pod is repaired, and never read back from the metadata ConfigMap', async () => {
    const { world, template } = await runningOnImport();
    const { cluster } = world;
    const id = world.id('app');
    const { data } = cluster.get(ConfigMap, named(`${id}-metadata`));
    await cluster.patch(ConfigMap, named(`${id}-metadata`), {
      data: { 'flattened.devworkspace.yaml': 'components: []' },
    });
    await cluster.delete(DevWorkspaceRouting, named(`routing-${id}`));
    await cluster.delete(ServiceAccount, named(`${id}-sa`));
    await cluster.delete(RoleBinding, named('devworkspace-limited-rolebinding'));
    await cluster.patch(Deployment, named(id), { spec: { replicas: 0 } });
    await cluster.settle();

    expect(cluster.get(ConfigMap, named(`${id}-metadata`)).data).toEqual(data);
    expect([Service, ServiceAccount, RoleBinding].map((kind) => world.names(kind).length)).toEqual([1, 1, 1]);
    expect(world.deployment('app').spec).toMatchObject({ replicas: 1, template });
    expect(world.status('app').phase).toBe('Running');
    await cluster.checkIdempotence();
  });

  test('a pod that restarts is not rendered again', async () => {
    const { world, fetch, template } = await runningOnImport();
    fetch.mockRejectedValue(new Error('registry is down'));
    await world.cluster.restart();
    world.cluster.setStatus(Deployment, world.deployment('app'), { readyReplicas: null });
    await world.configure({ workspace: { imagePullPolicy: 'Never' } });
    expect(world.status('app').phase).toBe('Starting');
    await world.rollOut('app');
    expect([world.status('app').phase, world.deployment('app').spec.template]).toEqual(['Running', template]);
  });

  test("it waits out an outage of another class's routing controller, which a new workspace does not", async () => {
    const world = createWorld();
    const answer = async (phase) => {
      world.cluster.setStatus(DevWorkspaceRouting, world.routing('app'), { phase });
      await world.cluster.settle();
    };
    await world.add(workspace('app', { spec: { routingClass: 'che' } }));
    await answer('Ready');
    await world.rollOut('app');
    await answer('Preparing');
    await world.add(workspace('new', { spec: { routingClass: 'che' } }));
    await world.cluster.advance('1h');
    expect([world.status('app').phase, world.status('new').phase]).toEqual(['Starting', 'Failed']);
    await answer('Ready');
    expect([world.status('app').phase, world.deployment('app').spec.replicas]).toEqual(['Running', 1]);
  });

  test('until it has run, a workspace follows its settings', async () => {
    const world = createWorld();
    await world.add(workspace('app'));
    const annotations = { 'controller.devfile.io/node-selector': '{"pool":"dev"}' };
    await world.cluster.patch(Namespace, { name: namespace }, { metadata: { annotations } });
    await world.cluster.settle();
    expect(world.podSpec('app').nodeSelector).toEqual({ pool: 'dev' });
    await world.configure({ workspace: { progressTimeout: '20m' } });
    expect(world.deployment('app').spec.progressDeadlineSeconds).toBe(1200);
  });

  // Were these to change, an upgrade of the manager would replace every running pod.
  test("the hashes of a run outlive the manager's version", async () => {
    const world = createWorld();
    await world.add(secret('token', Label.mount));
    await world.run('app');
    expect(JSON.parse(world.deployment('app').metadata.annotations['evenkeel.dev/run'])).toMatchObject({
      spec: '29da35a84e621f1f34b5b5be8fba5bd5',
      automounts: '73a086ae8186eab014cfc2720cf374cb',
    });
  });
});

describe('takeover', () => {
  test("another operator's pod is kept until the next start", async () => {
    const world = createWorld();
    const { cluster } = world;
    const id = 'workspace0123';
    const owner = cluster.seed({ ...workspace('app'), status: { devworkspaceId: id, phase: 'Running' } });
    const labels = { [Label.id]: id };
    const container = { name: 'tools', image: 'tools:1', env: [{ name: 'THEIRS', value: '1' }] };
    const theirs = await cluster.create(
      Deployment.manifest({
        metadata: { ...named(id), labels, ownerReferences: [controllerReference(owner)] },
        spec: {
          selector: { matchLabels: labels },
          template: {
            metadata: { labels },
            spec: { containers: [container], serviceAccountName: `${id}-sa` },
          },
        },
      }),
    );
    await world.rollOut('app');
    expect(world.deployment('app').spec.template).toEqual(theirs.spec.template);
    expect(world.status('app')).toMatchObject({ phase: 'Running', devworkspaceId: id });
    await cluster.checkIdempotence();

    await world.setStarted('app', false);
    await world.setStarted('app', true);
    const variables = world.podSpec('app').containers[0].env.map(({ name }) => name);
    expect(variables).toContain('DEVWORKSPACE_ID');
    expect(variables).not.toContain('THEIRS');
  });
});

describe('an ephemeral workspace', () => {
  const ephemeral = { attributes: { 'controller.devfile.io/storage-type': 'ephemeral' } };

  test.each([
    ['by its type', ephemeral],
    [
      'by its projects',
      {
        components: [tools(), { name: 'projects', volume: { ephemeral: true } }, { name: 'm2', volume: {} }],
      },
    ],
  ])('%s gets a change of automounts only with an edit', async (_, template) => {
    const world = createWorld();
    await world.add(secret('old', Label.mount));
    await world.run('app', template);
    const before = world.deployment('app').spec;
    await world.add(secret('new', Label.mount));
    await world.add(secret('git', Label.gitCredential, { data: { credentials: base64('token') } }));
    await world.cluster.delete(Secret, named('old'));
    await world.cluster.restart();
    await world.cluster.settle();
    expect([world.status('app').phase, world.deployment('app').spec]).toEqual(['Running', before]);
    expect(world.get('app')).toHaveCondition('SettingsOutdated', 'True');
    await world.cluster.checkIdempotence();

    await world.edit('app', { spec: { template: { components: [tools({ image: 'tools:2' })] } } });
    expect(volumesOf(world, 'app')).toContain('new');
  });

  const inState = (state) => ({ phase: 'Running', containerStatuses: [{ name: 'tools', state }] });
  async function crash(world, pod) {
    world.cluster.setStatus(Pod, pod, inState({ waiting: { reason: 'CrashLoopBackOff' }, running: null }));
    world.cluster.setStatus(Deployment, world.deployment('app'), { readyReplicas: null });
    await world.cluster.advance('30s');
  }
  async function upFor(uptime) {
    const world = createWorld();
    await world.add(workspace('app', ephemeral));
    const startedAt = new Date(world.cluster.clock.now()).toISOString();
    const pod = world.addPod('app', { status: inState({ running: { startedAt } }) });
    await world.rollOut('app');
    await world.cluster.advance(uptime);
    return { world, pod };
  }

  test('whose container exits at once has never run, and fails', async () => {
    const { world, pod } = await upFor('1s');
    expect(world.status('app').phase).toBe('Starting');
    await crash(world, pod);
    expect(world.get('app')).toHaveCondition('FailedStart', 'True', { message: /CrashLoopBackOff/ });
  });

  test('keeps its pod through a crash in the moment after Running', async () => {
    const { world, pod } = await upFor('3s');
    expect(world.status('app').phase).toBe('Running');
    await crash(world, pod);
    expect([world.status('app').phase, world.deployment('app').spec.replicas]).toEqual(['Starting', 1]);
  });

  test.each([
    ['a crash loop', 'CrashLoopBackOff', /has state CrashLoopBackOff. The pod is kept/],
    ['a long silence', undefined, /^Waiting for workspace deployment/],
  ])('keeps its pod through %s', async (_, reason, message) => {
    const world = createWorld();
    await world.run('app', ephemeral);
    await world.cluster.advance('3m');
    if (reason) world.cluster.markFailed(Pod, world.addPod('app'), { reason });
    world.cluster.setStatus(Deployment, world.deployment('app'), { readyReplicas: null });
    await world.cluster.advance('1h');
    expect(world.status('app')).toMatchObject({ phase: 'Starting', message: expect.stringMatching(message) });
    expect(world.deployment('app').spec.replicas).toBe(1);
    await world.rollOut('app');
    expect(world.status('app').phase).toBe('Running');
  });
});
