import { Annotation, Label } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  Deployment,
  Event,
  PersistentVolumeClaim,
  Pod,
  RoleBinding,
  ServiceAccount,
} from '@evenkeel/runtime';
import { createWorld, named, tools, workspace } from '../world.fixture';

describe('failing', () => {
  async function withPod(fields, setup) {
    const world = createWorld(setup);
    await world.add(workspace('app', fields));
    const pod = world.addPod('app');
    await world.cluster.settle();
    return { world, pod };
  }
  const mismatch = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";
  const full = '0/1 nodes are available: 1 Insufficient cpu.';

  test('an Event alone fails the workspace, which stops itself and can start again', async () => {
    const { world, pod } = await withPod();
    world.cluster.setStatus(Deployment, world.deployment('app'), { replicas: 1 });
    await world.cluster.settle();
    await world.report(pod, 'FailedScheduling', mismatch);
    const message = `Error creating DevWorkspace deployment: Detected unrecoverable event FailedScheduling: ${mismatch}`;
    expect(world.get('app')).toMatchObject({
      spec: { started: false },
      status: { phase: 'Failing', message },
    });

    await world.cluster.delete(Pod, pod);
    await world.rollOut('app');
    expect(world.status('app')).toMatchObject({ phase: 'Failed', message });
    expect(world.get('app')).toHaveCondition('FailedStart', 'True', { reason: 'InfrastructureFailure' });
    expect(world.get('app')).toHaveCondition('Started', 'False', {
      message: 'Workspace stopped due to error',
    });
    await world.cluster.checkIdempotence();

    await world.edit('app', { spec: { started: true } });
    const { generation } = world.deployment('app').metadata;
    world.cluster.setStatus(Deployment, world.deployment('app'), { observedGeneration: generation });
    expect(world.addPod('app').metadata.name).toBe(pod.metadata.name);
    await world.cluster.settle();
    expect(world.status('app').phase).toBe('Starting');
    expect(world.status('app').conditions.map(({ type }) => type)).not.toContain('FailedStart');
  });

  test('a count that rises is noticed, and Events that decide nothing wake nobody', async () => {
    const { world, pod } = await withPod();
    world.cluster.clearHistory();
    await world.report(pod, 'Pulling', 'Pulling image', { type: 'Normal' });
    await world.report(pod, 'SomethingElse', 'whatever');
    expect(world.cluster.passes).toEqual([]);

    const event = await world.report(pod, 'FailedMount', 'MountVolume.SetUp failed for volume "v"', {
      count: 2,
    });
    expect(world.status('app').message).toMatch(/^Waiting for a volume to be mounted/);
    await world.cluster.patch(Event, event, { count: 3 });
    await world.cluster.settle();
    expect(world.status('app').message).toContain('FailedMount 3 times');
  });

  test('an evicted pod does not fail its replacement', async () => {
    const { world } = await withPod();
    const status = { phase: 'Failed', reason: 'Evicted' };
    const evicted = world.addPod('app', { nodeName: 'a', status, metadata: { name: 'evicted' } });
    await world.report(evicted, 'FailedMount', 'MountVolume.SetUp failed for volume "v"', { count: 3 });
    expect(world.status('app')).toMatchObject({
      phase: 'Starting',
      message: 'Waiting for workspace deployment',
    });
  });

  test('a container that lacks its Secret says so, at once and at the timeout', async () => {
    const { world, pod } = await withPod();
    const waiting = { reason: 'CreateContainerConfigError', message: 'secret "nope" not found' };
    world.cluster.setStatus(Pod, pod, { containerStatuses: [{ name: 'tools', state: { waiting } }] });
    await world.cluster.settle();
    const cause = 'container tools, which has state CreateContainerConfigError: secret "nope" not found';
    expect(world.status('app').message).toBe(`Waiting for ${cause}`);
    await world.cluster.advance('5m');
    expect(world.status('app')).toMatchObject({ phase: 'Failed', message: expect.stringContaining(cause) });
  });

  test('a shortage of capacity fails when the grace period ends', async () => {
    const { world, pod } = await withPod({}, { options: { schedulingGrace: '45s' } });
    await world.report(pod, 'FailedScheduling', full);
    await world.cluster.advance('44s');
    expect(world.status('app').message).toBe(`Waiting for a node with room for the pod: ${full}`);
    await world.cluster.advance('1s');
    expect(world.status('app').phase).toBe('Failed');
  });

  test('a promised node is awaited until the progress timeout, however the message changes', async () => {
    const { world, pod } = await withPod();
    await world.report(pod, 'FailedScheduling', full);
    await world.report(pod, 'TriggeredScaleUp', 'pod triggered scale-up', { type: 'Normal' });
    await world.cluster.advance('4m59s');
    await world.report(pod, 'FailedScheduling', '0/2 nodes are available: 2 Insufficient cpu.');
    expect(world.status('app').phase).toBe('Starting');
    await world.cluster.advance('1s');
    expect(world.status('app').message).toBe(
      "DevWorkspace failed to progress past step 'Waiting for workspace deployment' for longer than timeout (5m). " +
        'It was waiting for the autoscaler to add a node: 0/2 nodes are available: 2 Insufficient cpu.',
    );
  });

  test('a workspace that queues for the shared claim names the one that has it', async () => {
    const world = createWorld();
    await world.run('first');
    world.addPod('first', { nodeName: 'a', status: { phase: 'Running' } });
    await world.add(workspace('second'));
    const pod = world.addPod('second', { nodeName: 'b' });
    await world.report(
      pod,
      'FailedMount',
      'Unable to attach or mount volumes: unmounted volumes=[claim-devworkspace]',
      { count: 5 },
    );
    expect(world.status('second').message).toBe(
      'Waiting for claim claim-devworkspace, which is in use by workspace first',
    );
  });

  test.each([
    [
      'the configuration',
      (world) => world.configure({ workspace: { ignoredUnrecoverableEvents: ['FailedScheduling'] } }),
    ],
    [
      "the namespace's ConfigMap",
      (world) =>
        world.add(
          ConfigMap.manifest({
            metadata: {
              ...named('settings'),
              labels: { [Label.watchConfigMap]: 'true', [Label.namespacedConfig]: 'true' },
            },
            data: { ignoredUnrecoverableEvents: 'FailedScheduling' },
          }),
        ),
    ],
  ])('an Event that %s ignores shows at the timeout', async (_, ignore) => {
    const { world, pod } = await withPod();
    await ignore(world);
    await world.report(pod, 'FailedScheduling', mismatch);
    expect(world.status('app').phase).toBe('Starting');
    await world.cluster.advance('5m');
    expect(world.status('app').message).toMatch(
      /\(5m\)\. Ignored events: Detected unrecoverable event FailedScheduling/,
    );
  });

  test('the timeout follows the configuration, and never fails the reconcile that succeeds', async () => {
    const { world } = await withPod();
    await world.add(workspace('late'));
    await world.cluster.advance('2m');
    world.cluster.markReady(Deployment, world.deployment('late'));
    await world.configure({ workspace: { progressTimeout: '1m' } });
    expect(world.status('app').message).toMatch(/longer than timeout \(1m\)$/);
    expect(world.status('late').phase).toBe('Running');
  });

  test('in debug mode the pod stays for the length of the timeout', async () => {
    const { world, pod } = await withPod({ metadata: { annotations: { [Annotation.debugStart]: 'true' } } });
    world.cluster.markFailed(Pod, pod);
    await world.cluster.advance('4m59s');
    expect([world.status('app').phase, world.deployment('app').spec.replicas]).toEqual(['Failing', 1]);
    await world.cluster.advance('1s');
    expect([world.status('app').phase, world.deployment('app').spec.replicas]).toEqual(['Failed', 0]);
  });

  test('a refused write fails the workspace; an outage is retried, but not for ever', async () => {
    const world = createWorld();
    world.cluster.failNext({ kind: PersistentVolumeClaim, verb: 'create' }, 403, {
      message: 'exceeded quota',
    });
    await world.add(workspace('refused'));
    expect(world.status('refused').message).toBe('Error provisioning storage: exceeded quota');

    world.cluster.failNext({ kind: ConfigMap, verb: 'patch' }, 500);
    await world.run('retried');
    expect(world.status('retried').phase).toBe('Running');

    const conditions = [
      { type: 'Started', status: 'True', message: 'Starting', lastTransitionTime: '2029-01-01T00:00:00Z' },
    ];
    world.cluster.seed({
      ...workspace('stuck'),
      status: { devworkspaceId: 'stuck', phase: 'Starting', conditions },
    });
    world.cluster.failNext({ kind: RoleBinding, verb: 'patch' }, 500, { message: 'etcd is full' });
    await world.cluster.settle();
    expect(world.status('stuck').message).toMatch(/longer than timeout \(5m\)\. Last error: etcd is full$/);
  });

  test.each([
    [
      { attributes: { 'controller.devfile.io/storage-type': 'async' } },
      /^Error provisioning storage: .*async/,
    ],
    [
      { components: [tools({ volumeMounts: [{ name: 'nowhere' }] })] },
      /unable to find the following volume mounts/,
    ],
    [{ parent: { kubernetes: { name: 'absent' } } }, /^Error processing devfile: .*not found/],
  ])('a bad devfile fails alone: %j', async (template, message) => {
    const world = createWorld();
    await world.add(workspace('bad', template));
    await world.run('good');
    expect(world.status('bad')).toMatchObject({ phase: 'Failed', message: expect.stringMatching(message) });
    expect(world.status('good').phase).toBe('Running');
  });
});

test('a workspace is not Stopped while it has a pod that the cache has yet to hear of', async () => {
  const world = createWorld();
  await world.add(workspace('app'));
  world.cluster.holdWatch(Deployment);
  await world.rollOut('app');
  await world.edit('app', { spec: { started: false } });
  const phases = world.cluster.writes
    .filter(({ kind }) => kind.kind === 'DevWorkspace')
    .map(({ body }) => body?.status?.phase);
  expect(phases).toContain('Stopping');
  expect(phases).not.toContain('Stopped');
});

describe('the first status of a new workspace', () => {
  test('is not written, since it is about to be replaced', async () => {
    const world = createWorld();
    await world.add(workspace('app'));
    const messages = world.cluster.writes
      .filter(({ name, subresource }) => name === 'app' && subresource === 'status')
      .map(({ body }) => body.status.message);
    expect(messages).not.toContainEqual(expect.stringContaining('Initializing'));
    expect(messages).toContain(world.status('app').message);
  });

  test('is written when a step fails, so that its owner sees that it has begun', async () => {
    const world = createWorld();
    world.cluster.failNext({ kind: ServiceAccount }, 500, { times: 1000 });
    await world.cluster.create(workspace('app'));
    await world.cluster.settle();
    expect(world.status('app')).toMatchObject({ phase: 'Starting', devworkspaceId: expect.any(String) });
  });
});
