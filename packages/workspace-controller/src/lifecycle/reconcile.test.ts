import {
  Annotation,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  Label,
} from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  Deployment,
  PersistentVolumeClaim,
  Pod,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
} from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { workspaceController } from '../index';
import { createWorld, editor, named, namespace, tools, workspace } from '../world.fixture';

const metric = async ({ cluster }, name) => (await cluster.registry.getSingleMetric(name).get()).values;

describe('starting', () => {
  test('the controller works alone, with no options and no configuration', async () => {
    const cluster = createTestCluster({ controllers: [workspaceController()] });
    const { metadata } = await cluster.create(workspace('app'));
    await cluster.settle();
    const id = `workspace${metadata.uid.replaceAll('-', '').slice(0, 16)}`;
    cluster.markReady(Deployment, named(id));
    await cluster.settle();
    expect(cluster.get(DevWorkspace, named('app')).status).toMatchObject({
      devworkspaceId: id,
      phase: 'Running',
      message: 'Workspace is running',
    });
  });

  test('it passes its steps in order, and then writes nothing more', async () => {
    const world = createWorld();
    await world.add(workspace('app', { components: [editor()] }));
    expect(world.status('app')).toMatchObject({
      phase: 'Starting',
      message: 'Waiting for workspace deployment',
    });

    await world.rollOut('app');
    const mainUrl = `http://${world.id('app')}-ide-3100.example.test`;
    expect(world.status('app')).toMatchObject({ phase: 'Running', mainUrl, message: mainUrl });
    expect(world.status('app').conditions.map(({ type, status }) => `${type} ${status}`)).toEqual(
      [
        'Started',
        'DevWorkspaceResolved',
        'StorageReady',
        'RoutingReady',
        'ServiceAccountReady',
        'DeploymentReady',
        'Ready',
        'StorageRecorded',
      ].map((type) => `${type} True`),
    );
    expect(world.get('app').metadata).toMatchObject({
      annotations: { [Annotation.startedAt]: String(world.cluster.clock.now()) },
      finalizers: ['storage.controller.devfile.io', 'rbac.controller.devfile.io'],
    });
    await world.cluster.checkIdempotence();
    world.cluster.clearHistory();
    await world.cluster.advance('1h');
    expect(world.cluster.passes).toEqual([]);
  });

  test('five in a namespace cost at most 15 writes each', async () => {
    const world = createWorld();
    const names = ['a', 'b', 'c', 'd', 'e'];
    for (const name of names) await world.cluster.create(workspace(name, { components: [editor()] }));
    await world.cluster.settle();
    for (const name of names) await world.rollOut(name);
    expect(names.map((name) => world.status(name).phase)).toEqual(names.map(() => 'Running'));
    expect(world.cluster.writes.length / names.length).toBeLessThanOrEqual(15);
  });

  test.each([
    ['its own account', {}],
    ['a shared account', { serviceAccount: { serviceAccountName: 'shared' } }],
  ])(
    'with %s, a start or a deletion costs as many reconciles beside many as beside few',
    async (_, settings) => {
      const world = createWorld({ config: { workspace: settings } });
      const costOf = async (step) => {
        world.cluster.clearHistory();
        await step();
        return world.cluster.passes.length;
      };
      const costs = [];
      for (let index = 0; index < 12; index++) costs.push(await costOf(() => world.run(`w${index}`)));
      expect(costs.at(-1)).toBe(costs[2]);
      expect(await costOf(() => world.remove('w0'))).toBeLessThan(6);
    },
  );

  test('without containers it runs with no Deployment', async () => {
    const world = createWorld();
    await world.add(workspace('app', { components: [] }));
    expect([world.status('app').phase, world.deployment('app')]).toEqual(['Running', undefined]);
  });

  test('a stale status of the Deployment is not taken for readiness', async () => {
    const world = createWorld();
    await world.run('app');
    await world.edit('app', { spec: { template: { components: [tools({ image: 'tools:2' })] } } });
    expect(world.status('app').phase).toBe('Starting');
    const { generation } = world.deployment('app').metadata;
    world.cluster.setStatus(Deployment, world.deployment('app'), {
      observedGeneration: generation,
      updatedReplicas: null,
    });
    await world.cluster.settle();
    expect(world.status('app').phase).toBe('Starting');
    await world.rollOut('app');
    expect(world.status('app').phase).toBe('Running');
    expect(await metric(world, 'devworkspace_started_success_total')).toMatchObject([{ value: 1 }]);
  });

  test('metrics count starts, their time and failures', async () => {
    const world = createWorld();
    await world.add(workspace('app', { metadata: { labels: { [Label.source]: 'che' } } }));
    await world.cluster.advance('25s');
    await world.rollOut('app');
    await world.add(workspace('bad', { components: [tools(), tools()] }));
    const labels = { source: 'che', routingclass: 'basic' };
    expect(await metric(world, 'devworkspace_started_total')).toContainEqual({ labels, value: 1 });
    expect(await metric(world, 'devworkspace_startup_time')).toContainEqual(
      expect.objectContaining({ metricName: 'devworkspace_startup_time_sum', value: 25 }),
    );
    expect(await metric(world, 'devworkspace_fail_total')).toEqual([
      { labels: { source: 'unknown', reason: 'BadRequest' }, value: 1 },
    ]);
  });
});

describe('the id override', () => {
  const asking = (name, id) =>
    workspace(name, { metadata: { annotations: { [Annotation.idOverride]: id } } });

  test.each([
    ['x'.repeat(26), 'maximum length for DevWorkspace ID override is 25 characters'],
    [
      '../other',
      'DevWorkspace ID override must be lower-case letters, digits and dashes, starting with a letter',
    ],
  ])('%s is refused', async (id, cause) => {
    const world = createWorld();
    await world.add(asking('app', id));
    expect(world.status('app')).toMatchObject({
      phase: 'Failed',
      message: `Failed to set DevWorkspace ID: ${cause}`,
    });
    await world.cluster.checkIdempotence();
  });

  test('of two that ask at once, one gets it', async () => {
    const world = createWorld();
    await world.cluster.create(asking('a', 'mine'));
    await world.add(asking('b', 'mine'));
    expect(world.id('a')).toBe('mine');
    expect(world.status('b').message).toMatch(/override already exists in namespace$/);
    await world.remove('b');
    expect(world.names(Deployment)).toEqual(['mine']);
  });

  test('one that was refused gets it once it is free, though another asks at that moment', async () => {
    const world = createWorld();
    await world.add({ ...asking('holder', 'mine'), spec: { started: false } });
    await world.add(asking('a', 'mine'));
    await world.cluster.delete(DevWorkspace, named('holder'));
    await world.add(asking('b', 'mine'));
    await world.cluster.advance('5s');
    expect([world.id('a'), world.id('b')].sort()).toEqual(['', 'mine']);
    await world.cluster.checkIdempotence();
  });

  test('it is refused in another namespace too, as is the id that another was given', async () => {
    const world = createWorld();
    await world.add(asking('a', 'mine'));
    await world.add(workspace('b'));
    for (const id of ['mine', world.id('b')]) {
      const copy = asking(id, id);
      const ref = await world.cluster.create({ ...copy, metadata: { ...copy.metadata, namespace: 'other' } });
      await world.cluster.settle();
      expect(world.cluster.get(DevWorkspace, ref).status.message).toMatch(/exists in another namespace$/);
    }
  });

  test("a second workspace with the id in its status leaves the first one's pod alone", async () => {
    const world = createWorld();
    await world.run('a');
    const before = [world.deployment('a'), world.routing('a')];
    world.cluster.seed({ ...workspace('b'), status: { devworkspaceId: world.id('a') } });
    await world.cluster.advance('10m');
    expect(world.status('b')).toMatchObject({
      phase: 'Failed',
      message: expect.stringContaining('workspace a,'),
    });
    expect([world.deployment('a'), world.routing('a')]).toEqual(before);
  });
});

describe('stopping', () => {
  test('it scales to zero and keeps everything else', async () => {
    const world = createWorld();
    await world.run('app', { components: [editor()] });
    const { mainUrl } = world.status('app');
    await world.edit('app', {
      metadata: { annotations: { [Annotation.stoppedBy]: 'inactivity' } },
      spec: { started: false },
    });
    expect(world.status('app')).toMatchObject({ phase: 'Stopping', message: 'Stopping' });
    await world.rollOut('app');
    expect(world.status('app')).toMatchObject({ phase: 'Stopped', message: 'Stopped', mainUrl });
    expect(world.get('app')).toHaveCondition('Ready', 'Unknown');
    expect(world.get('app').metadata.annotations).toEqual({
      [Annotation.stoppedBy]: 'inactivity',
      'evenkeel.dev/started-as': `team/app/${world.id('app')}`,
      'evenkeel.dev/started-on': 'claim-devworkspace',
    });
    expect(world.routing('app').status).toEqual({ phase: 'Stopped', message: 'DevWorkspace is not started' });
    expect(world.names(Service)).toHaveLength(1);
    await world.cluster.checkIdempotence();

    await world.setStarted('app', true);
    expect(world.status('app').phase).toBe('Running');
    expect(Object.keys(world.get('app').metadata.annotations)).toEqual([
      'evenkeel.dev/started-as',
      'evenkeel.dev/started-on',
      Annotation.startedAt,
    ]);
  });

  test('a workspace that never started gets an id and nothing else', async () => {
    const world = createWorld();
    await world.add(workspace('app', { spec: { started: false } }));
    expect(world.status('app')).toMatchObject({
      phase: 'Stopped',
      devworkspaceId: expect.stringMatching(/^workspace/),
    });
    expect(world.cluster.writes).toHaveLength(1);
  });

  test('cleanupOnStop removes its own objects, waits for the pod, and not for objects of others', async () => {
    const world = createWorld({ config: { workspace: { cleanupOnStop: true } } });
    await world.run('app');
    const pod = world.addPod('app');
    const labels = { [Label.id]: world.id('app'), [Label.watchSecret]: 'true' };
    await world.add(Secret.manifest({ metadata: { ...named('foreign'), labels } }));
    await world.edit('app', { spec: { started: false } });
    expect(world.status('app').phase).toBe('Stopping');
    await world.cluster.delete(Pod, pod);
    await world.cluster.settle();
    expect(world.status('app').phase).toBe('Stopped');
    const count = (kind) => world.names(kind).length;
    expect([Deployment, DevWorkspaceRouting].map(count)).toEqual([0, 0]);
    expect([Secret, PersistentVolumeClaim, ServiceAccount, RoleBinding, ConfigMap].map(count)).toEqual([
      1, 1, 1, 1, 1,
    ]);
  });
});

describe("a workspace's own configuration", () => {
  const attributes = { 'controller.devfile.io/devworkspace-config': { name: 'special', namespace } };

  test('it is layered over the global one', async () => {
    const world = createWorld();
    const config = { workspace: { imagePullPolicy: 'Never' } };
    await world.add(DevWorkspaceOperatorConfig.manifest({ metadata: named('special'), config }));
    await world.run('app', { attributes });
    expect(world.podSpec('app').containers[0].imagePullPolicy).toBe('Never');
  });

  test('a missing one is a warning, for as long as it is missing', async () => {
    const world = createWorld();
    await world.run('app', { attributes });
    expect(world.status('app').message).toBe('Workspace is running (1 warnings)');
    expect(world.status('app').conditions[0]).toMatchObject({
      type: 'DevWorkspaceWarning',
      message: expect.stringMatching(
        /^Error applying external .* could not fetch external DWOC with name special/,
      ),
    });
    await world.add(DevWorkspaceOperatorConfig.manifest({ metadata: named('special') }));
    expect(world.status('app').message).toBe('Workspace is running');
  });
});

describe('the health probe', () => {
  test('it is repeated until the editor answers, and never once the workspace runs', async () => {
    const probe = jest
      .fn()
      .mockRejectedValueOnce(new Error('refused'))
      .mockResolvedValueOnce(503)
      .mockResolvedValue(401);
    const world = createWorld({ options: { probe } });
    await world.run('app', { components: [editor({ path: '/ide/?token=1' })] });
    expect(world.status('app').message).toBe('Waiting for workspace health check to become available');
    await world.cluster.advance('1s');
    expect(world.status('app').message).toBe('Waiting for editor to start');
    await world.cluster.advance('1s');
    expect(world.status('app').phase).toBe('Running');
    await world.cluster.checkIdempotence();
    expect(probe).toHaveBeenCalledTimes(3);
    expect(probe.mock.calls[0][0].href).toBe(
      `http://${world.id('app')}-ide-3100.example.test/ide/healthz?token=1`,
    );
  });

  test('a probe or an import that hangs holds up no other workspace', async () => {
    const hang = () => new Promise(() => {});
    const world = createWorld({
      options: { workers: 1, probe: hang, imports: { fetch: hang, timeout: '1h' } },
    });
    const { cluster } = world;
    await world.add(workspace('probed', { components: [editor()] }));
    cluster.markReady(Deployment, world.deployment('probed'));
    await cluster.create(workspace('importing', { parent: { uri: 'https://registry.test/slow' } }));
    await cluster.settle({ leaveRunning: true });
    await cluster.create(workspace('quick', { components: [] }));
    await cluster.settle({ leaveRunning: true });
    expect(['probed', 'importing', 'quick'].map((name) => world.status(name).phase)).toEqual([
      'Starting',
      'Starting',
      'Running',
    ]);
  });
});
