import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { ConfigMap } from '@evenkeel/runtime';
import { createWorld, workspace } from '../world.fixture';
import { parseSchedule } from './schedule';

describe('schedules', () => {
  const from = Date.parse('2030-01-01T00:00:00Z');
  test.each([
    ['TZ=UTC 0 0 1 * *', '2030-02-01T00:00:00Z'],
    ['CRON_TZ=Asia/Tokyo 30 9 ? * *', '2030-01-01T00:30:00Z'],
    ['TZ=UTC @daily', '2030-01-02T00:00:00Z'],
    ['@every 1h30m', '2030-01-01T01:30:00Z'],
  ])('%s', (text, next) => expect(parseSchedule(text)(from)).toBe(Date.parse(next)));

  test.each(['', '* * * * * *', '61 * * * *', '@sometimes', '@every day', 'TZ=Nowhere/Land * * * * *'])(
    '"%s" is refused',
    (text) => expect(() => parseSchedule(text)).toThrow(),
  );
});

describe('pruning', () => {
  const stopped = (name) => workspace(name, { spec: { started: false } });
  async function prunable(policy) {
    const cleanupCronJob = { enable: true, schedule: '@every 2m', retainTime: 90, ...policy };
    const world = createWorld({ config: { workspace: { cleanupCronJob } } });
    await world.add(stopped('a'));
    await world.add(stopped('b'));
    return world;
  }

  test('age counts from the last stop, and a running workspace is never pruned', async () => {
    const world = await prunable();
    await world.run('recent');
    await world.run('running');
    await world.cluster.advance('1m');
    await world.setStarted('recent', false);
    await world.cluster.advance('1m');
    expect(world.names(DevWorkspace)).toEqual(['recent', 'running']);
    expect(world.cluster).toHaveLogged({ message: 'Pruned 2 DevWorkspaces' });
  });

  test('a workspace that has just failed, long after its start, is spared', async () => {
    const world = await prunable();
    await world.cluster.advance('119s');
    const conditions = [{ type: 'Started', status: 'True', lastTransitionTime: '2029-01-01T00:00:00Z' }];
    const status = { devworkspaceId: 'failing', phase: 'Failing', conditions };
    world.cluster.seed({ ...stopped('failing'), status });
    const stopping = { kind: DevWorkspace, name: 'failing', subresource: 'status' };
    world.cluster.failNext(stopping, 403, { times: 1000 });
    await world.cluster.advance('1s', { allowErrors: true });
    expect(world.names(DevWorkspace)).toEqual(['failing']);
  });

  test('a dry run only reports', async () => {
    const world = await prunable({ dryRun: true });
    await world.cluster.advance('2m');
    expect(world.cluster).toHaveLogged({ message: 'Found 2 DevWorkspaces to prune' });
    expect(world.names(DevWorkspace)).toEqual(['a', 'b']);
  });

  test('one failed delete does not stop the others', async () => {
    const world = await prunable();
    world.cluster.failNext({ kind: DevWorkspace, verb: 'delete', name: 'a' }, 500);
    await world.cluster.advance('2m');
    expect(world.names(DevWorkspace)).toEqual(['a']);
  });

  test('a workspace that was started a moment ago is spared', async () => {
    const world = await prunable();
    await world.cluster.advance('119s');
    world.cluster.holdWatch(DevWorkspace);
    await world.edit('a', { spec: { started: true } });
    await world.cluster.advance('1s');
    expect(world.names(DevWorkspace)).toEqual(['a']);
  });

  test('it follows edits: a bad schedule stops it, and a good one resumes it', async () => {
    const world = await prunable();
    await world.configure({ workspace: { cleanupCronJob: { schedule: 'often' } } });
    await world.cluster.advance('3m');
    expect(world.cluster).toHaveLogged({ level: 'error', message: /^Failed to add cronjob function/ });
    expect(world.names(DevWorkspace)).toHaveLength(2);
    await world.configure({ workspace: { cleanupCronJob: { schedule: '* * * * *' } } });
    await world.cluster.advance('1m');
    expect(world.names(DevWorkspace)).toEqual([]);
  });
});

describe('the legacy ConfigMap', () => {
  async function migrate(suffix, { hasGlobal }) {
    const { cluster } = createWorld();
    if (!hasGlobal)
      await cluster.delete(DevWorkspaceOperatorConfig, cluster.list(DevWorkspaceOperatorConfig)[0]);
    const metadata = { name: 'devworkspace-controller-configmap', namespace: 'devworkspace-controller' };
    await cluster.create(
      ConfigMap.manifest({ metadata, data: { 'devworkspace.routing.cluster_host_suffix': suffix } }),
    );
    await cluster.settle();
    const [global] = cluster.list(DevWorkspaceOperatorConfig);
    return {
      cluster,
      suffix: global?.config.routing.clusterHostSuffix,
      remains: cluster.list(ConfigMap).length > 0,
    };
  }

  test('it becomes the global configuration', async () => {
    expect(await migrate('old.test', { hasGlobal: false })).toMatchObject({
      suffix: 'old.test',
      remains: false,
    });
  });

  test('it is only deleted if that agrees, and stays if it says nothing', async () => {
    expect(await migrate('example.test', { hasGlobal: true })).toMatchObject({ remains: false });
    expect(await migrate('', { hasGlobal: false })).toMatchObject({ suffix: undefined, remains: true });
  });

  test('a disagreement is reported, and both stay', async () => {
    const { cluster, ...result } = await migrate('old.test', { hasGlobal: true });
    expect(result).toEqual({ suffix: 'example.test', remains: true });
    expect(cluster).toHaveLogged({ level: 'error', message: /cannot migrate/ });
  });
});
