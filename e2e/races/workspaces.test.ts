import { cheController } from '@evenkeel/che-controller';
import { DevWorkspace, DevWorkspaceRouting, DevWorkspaceTemplate, Label } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { ConfigMap, Deployment, Job, PersistentVolumeClaim, Pod, Secret } from '@evenkeel/runtime';
import { routingController } from '@evenkeel/workspace-controller';
import {
  CHE,
  cheCluster,
  ROUTING,
  routing,
  subPath,
  tlsSecret,
} from '../../packages/che-controller/src/che.fixture';
import {
  base64,
  createWorld,
  editor,
  named,
  secret,
  tools,
  workspace,
} from '../../packages/workspace-controller/src/world.fixture';
import { settleEach, testRaces } from './search';

/** The manager is running, and has seen the configuration. */
async function worldOf({ createCluster }, options = {}) {
  const world = createWorld({ create: createCluster, ...options });
  await world.cluster.restart();
  return world;
}

async function finishJobs({ cluster }) {
  for (const job of cluster.list(Job)) cluster.markReady(Job, job);
  await cluster.settle();
}

const withImage = (image) => ({ spec: { template: { components: [tools({ image })] } } });
const started = (isStarted) => ({ spec: { started: isStarted } });

/** A step that was once reached stays on as Unknown, which says the same as its absence. */
const withoutUnknown = (object) =>
  DevWorkspace.is(object) && object.status?.conditions
    ? {
        ...object,
        status: {
          ...object.status,
          conditions: object.status.conditions.filter(({ status }) => status !== 'Unknown'),
        },
      }
    : object;
const testWorkspace = (name, budget, scenario) => testRaces(name, budget, scenario, withoutUnknown);

describe('a workspace', () => {
  testWorkspace('is created, edited, stopped and started', 15, async (scenario) => {
    const world = await worldOf(scenario);
    await world.run('app', { components: [editor()] });
    await world.edit('app', withImage('tools:2'));
    await world.edit('app', started(false));
    await world.edit('app', started(true));
    await world.rollOut('app');
    expect(world.status('app').phase).toBe('Running');
    await world.setStarted('app', false);
    expect(world.status('app').phase).toBe('Stopped');
  });

  testWorkspace('is deleted beside another, and made again', 15, async (scenario) => {
    const world = await worldOf(scenario);
    await world.cluster.create(workspace('neighbour'));
    await world.run('app');
    await world.remove('app');
    await finishJobs(world);
    await world.add(workspace('app'));
    expect(world.names(Deployment)).toHaveLength(2);
  });

  testWorkspace('takes the shared claim with it, just as another comes', 15, async (scenario) => {
    const world = await worldOf(scenario);
    await world.run('old');
    await world.remove('old');
    await world.add(workspace('new'));
    await finishJobs(world);
    await world.rollOut('new');
    expect(world.status('new').phase).toBe('Running');
    expect(world.names(PersistentVolumeClaim)).toHaveLength(1);
  });

  testWorkspace('starts just after what it needs was made', 15, async (scenario) => {
    const world = await worldOf(scenario);
    const { cluster } = world;
    const plugin = { components: [{ name: 'side', container: { image: 'side:1' } }] };
    await world.configure({ workspace: { imagePullPolicy: 'Never', pvcName: 'files' } });
    await cluster.create(DevWorkspaceTemplate.manifest({ metadata: named('plugin'), spec: plugin }));
    await cluster.create(secret('token', Label.mount));
    const contributions = [{ name: 'plugin', kubernetes: { name: 'plugin' } }];
    await world.run('app', { spec: { contributions } });
    expect(world.status('app').phase).toBe('Running');
  });

  testWorkspace('fails, and is started again', 15, async (scenario) => {
    const world = await worldOf(scenario);
    await world.run('app');
    const waiting = { reason: 'CrashLoopBackOff' };
    const containerStatuses = [{ name: 'tools', ready: false, restartCount: 3, state: { waiting } }];
    world.cluster.markFailed(Deployment, world.deployment('app'));
    const pod = world.addPod('app', { status: { phase: 'Running', containerStatuses } });
    await world.cluster.settle();
    await world.cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    await world.rollOut('app');
    expect(world.status('app').phase).toBe('Failed');
    await world.edit('app', started(true));
    await world.rollOut('app');
    expect(world.status('app').phase).toBe('Running');
  });

  testWorkspace('has git credentials that change and go', 12, async (scenario) => {
    const world = await worldOf(scenario);
    const { cluster } = world;
    const data = (host) => ({ credentials: base64(`https://me:secret@${host}`) });
    await cluster.create(secret('git', Label.gitCredential, { data: data('a.test') }));
    await world.run('app');
    await cluster.patch(Secret, named('git'), { data: data('b.test') });
    await cluster.settle();
    await world.setStarted('app', false);
    await cluster.delete(Secret, named('git'));
    await cluster.settle();
    expect(world.names(Secret)).toEqual([]);
  });

  testWorkspace('is backed up when it has stopped', 12, async (scenario) => {
    const backupCronJob = { enable: true, schedule: '@every 1h', registry: { path: 'r.test/b/' } };
    const options = { images: { projectClone: 'helper:1' } };
    const world = await worldOf(scenario, { options, config: { workspace: { backupCronJob } } });
    await world.run('app');
    await world.setStarted('app', false);
    await world.cluster.advance('61m');
    expect(world.cluster.list(Job)).toHaveLength(1);
    await finishJobs(world);
    await world.cluster.advance('61m');
  });

  testWorkspace('comes and goes unseen, with a claim of its own', 12, async (scenario) => {
    const world = await worldOf(scenario);
    const attributes = { 'controller.devfile.io/storage-type': 'per-workspace' };
    await world.add(workspace('app', { attributes }));
    await world.remove('app');
    await world.add(workspace('app', { attributes }));
    expect(world.names(DevWorkspace)).toEqual(['app']);
    expect(world.names(PersistentVolumeClaim)).toHaveLength(1);
  });
});

describe("Che's routing", () => {
  const clusterOf = ({ createCluster }) =>
    createCluster({
      controllers: () => [routingController(), cheController({ publishSecureEndpoints: true })],
      kinds: [CheClusterV1],
    });

  testRaces('is created, edited, deleted and made again', 25, async (scenario) => {
    const cluster = clusterOf(scenario);
    await settleEach(
      cluster,
      () => cluster.create(tlsSecret('one')),
      () => cluster.create(cheCluster({ k8s: { tlsSecretName: 'tls' } })),
      () => cluster.create(routing()),
      () =>
        cluster.patch(DevWorkspaceRouting, ROUTING, { spec: { endpoints: { m1: [subPath('ide', 8888)] } } }),
      () => cluster.patch(CheClusterV1, CHE, { spec: { server: { cheHost: 'other.test' } } }),
      () => cluster.delete(DevWorkspaceRouting, ROUTING),
      () => cluster.create(routing()),
    );
    expect(cluster.get(DevWorkspaceRouting, ROUTING).status.phase).toBe('Ready');
  });

  testRaces('goes with its CheCluster', 25, async (scenario) => {
    const cluster = clusterOf(scenario);
    await settleEach(
      cluster,
      () => cluster.create(cheCluster()),
      () => cluster.create(routing()),
      () => cluster.delete(CheClusterV1, CHE),
      () => cluster.delete(DevWorkspaceRouting, ROUTING),
    );
    expect([...cluster.list(CheClusterV1), ...cluster.list(ConfigMap)]).toEqual([]);
  });
});
