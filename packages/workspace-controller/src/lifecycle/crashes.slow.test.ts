import { Deployment, Job } from '@evenkeel/runtime';
import { checkCrashSafety } from '@evenkeel/testing';
import { createWorld, editor, workspace } from '../world.fixture';

test('a crash after any write, from start through failure to deletion, changes nothing in the end', async () => {
  const { crashPoints } = await checkCrashSafety(async ({ createCluster }) => {
    const world = createWorld({ create: createCluster });
    await world.cluster.create(workspace('neighbour', { spec: { started: false } }));
    await world.run('app', { components: [editor()] });
    const running = world.status('app');
    world.cluster.markFailed(Deployment, world.deployment('app'));
    await world.cluster.settle();
    await world.rollOut('app');
    const failed = world.status('app');
    expect(failed.phase).toBe('Failed');
    await world.remove('app');
    world.cluster.markReady(Job, world.cluster.list(Job)[0]);
    await world.cluster.settle();
    return { running, failed };
  });
  expect(crashPoints.length).toBeGreaterThan(20);
}, 180_000);
