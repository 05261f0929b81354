import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  Annotation,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceTemplate,
  Label,
} from '@evenkeel/devworkspace-api';
import {
  CronJob,
  Deployment,
  Event,
  Job,
  Namespace,
  PersistentVolumeClaim,
  Pod,
  Role,
  RoleBinding,
} from '@evenkeel/runtime';
import { createWorld, named, namespace, workspace } from '../world.fixture';

const storage = (type) => ({ attributes: { 'controller.devfile.io/storage-type': type } });
const subjects = (world, name = 'devworkspace-limited-rolebinding') =>
  world.cluster.get(RoleBinding, named(name))?.subjects.map((subject) => subject.name);

async function pair(setup) {
  const world = createWorld(setup);
  await world.run('going');
  await world.run('staying');
  return { world, id: world.id('going'), job: () => world.cluster.list(Job)[0] };
}

function addPodOf(world, { metadata: { name, uid }, spec: { template } }) {
  const ownerReferences = [{ apiVersion: 'batch/v1', kind: 'Job', name, uid }];
  const metadata = { ...template.metadata, ...named('cleaner'), ownerReferences };
  return world.cluster.seed(Pod.manifest({ metadata, spec: template.spec }));
}

describe('storage', () => {
  test("a Job removes the workspace's directory, once its pod has ended, beside the pods that have the claim", async () => {
    const { world, id, job } = await pair({ options: { images: { cleanupJob: 'shell:1' } } });
    const pod = world.addPod('going', { nodeName: 'old' });
    world.addPod('staying', { nodeName: 'busy', status: { phase: 'Running' } });
    await world.remove('going');
    expect(world.status('going')).toMatchObject({
      phase: 'Terminating',
      message: "Waiting for the workspace's pod to end",
    });
    expect(job()).toBeUndefined();

    await world.cluster.delete(Pod, pod);
    await world.cluster.settle();
    expect(job()).toBeUndefined();
    await world.cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    await world.cluster.settle();
    const { containers, affinity } = job().spec.template.spec;
    expect(containers[0]).toMatchObject({ name: `cleanup-${id}`, image: 'shell:1' });
    expect(affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0]).toEqual(
      {
        matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['busy'] }],
      },
    );
    await world.cluster.checkIdempotence();

    world.cluster.markReady(Job, job());
    await world.cluster.settle();
    expect([world.names(DevWorkspace), world.names(Job)]).toEqual([['staying'], []]);
    expect(world.names(PersistentVolumeClaim)).toEqual(['claim-devworkspace']);
  });

  test("the Job's command removes that directory and no other", async () => {
    const { world, id, job } = await pair();
    await world.remove('going');
    const [{ command, args, volumeMounts }] = job().spec.template.spec.containers;
    const root = mkdtempSync(join(tmpdir(), 'claim-'));
    try {
      for (const directory of [id, `${id}0`, 'other'])
        mkdirSync(join(root, directory, 'projects'), { recursive: true });
      expect(args.at(-1)).toBe(`${volumeMounts[0].mountPath}${id}`);
      execFileSync(command[0], [...args.slice(0, -1), join(root, id)]);
      expect(readdirSync(root).sort()).toEqual(['other', `${id}0`]);
    } finally {
      rmSync(root, { recursive: true });
    }
  });

  test('an id that is not a plain name removes nothing', async () => {
    const { world, job } = await pair();
    const metadata = { finalizers: ['storage.controller.devfile.io'] };
    world.cluster.seed({ ...workspace('odd', { metadata }), status: { devworkspaceId: 'a..b' } });
    await world.remove('odd');
    expect(world.status('odd')).toMatchObject({
      phase: 'Error',
      message: expect.stringMatching(/^Refusing to remove/),
    });
    expect(job()).toBeUndefined();
  });

  test.each([
    ['was refused the id', undefined],
    ['has the id in its status', { devworkspaceId: 'mine', phase: 'Stopped' }],
  ])(
    "deleting a copy of a workspace that %s leaves the original's pod, files and rights",
    async (_, status) => {
      const world = createWorld();
      await world.run('original', { metadata: { annotations: { [Annotation.idOverride]: 'mine' } } });
      const { annotations, finalizers } = world.get('original').metadata;
      const { uid } = world.deployment('original').metadata;
      world.cluster.seed({ ...workspace('copy', { metadata: { annotations, finalizers } }), status });
      if (!status) await world.cluster.settle();
      await world.remove('copy');
      expect([world.names(DevWorkspace), world.names(Job)]).toEqual([['original'], []]);
      expect(world.cluster.get(Deployment, named('mine')).metadata.uid).toBe(uid);
      expect(subjects(world)).toEqual(['mine-sa']);
    },
  );

  test('a workspace is cleaned although another has asked for its id', async () => {
    const world = createWorld();
    const metadata = { annotations: { [Annotation.idOverride]: 'mine' } };
    await world.run('original', { metadata });
    await world.add(workspace('copy', { metadata }));
    await world.remove('original');
    expect(world.names(Job)).toEqual(['cleanup-mine']);
  });

  test.each([
    ['that never had a volume keeps no workspace', {}, ['staying']],
    ['that names its volume is waited for', { volumeName: 'restored' }, ['going', 'staying']],
  ])('an unbound claim %s', async (_, spec, remaining) => {
    const { world, job } = await pair();
    await world.cluster.patch(PersistentVolumeClaim, named('claim-devworkspace'), { spec });
    await world.remove('going');
    const pod = addPodOf(world, job());
    await world.report(pod, 'FailedScheduling', 'pod has unbound immediate PersistentVolumeClaims');
    expect(world.names(DevWorkspace)).toEqual(remaining);
  });

  test('the last workspace takes the claim and the roles with it', async () => {
    const world = createWorld();
    await world.run('app');
    await world.run('scratch', storage('ephemeral'));
    await world.remove('app');
    expect([world.names(PersistentVolumeClaim), world.names(DevWorkspace)]).toEqual([[], ['scratch']]);
    expect(subjects(world)).toEqual([`${world.id('scratch')}-sa`]);
    await world.remove('scratch');
    expect([world.names(Role), world.names(RoleBinding)]).toEqual([[], []]);
  });

  test('a stopped workspace that has since changed its storage type still keeps the claim', async () => {
    const { world } = await pair();
    await world.edit('staying', { spec: { started: false, template: storage('per-workspace') } });
    await world.remove('going');
    expect(world.names(PersistentVolumeClaim)).toEqual(['claim-devworkspace']);
  });

  test("a workspace's own claim is collected with it, also when the type is inherited", async () => {
    const world = createWorld();
    await world.add(
      DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: storage('per-workspace') }),
    );
    await world.run('app', { parent: { kubernetes: { name: 'base' } } });
    expect(world.names(PersistentVolumeClaim)).toEqual([`storage-${world.id('app')}`]);
    await world.remove('app');
    expect([world.names(PersistentVolumeClaim), world.names(DevWorkspace)]).toEqual([[], []]);
  });

  test("a workspace's storage type wins over its parent's", async () => {
    const world = createWorld();
    await world.add(DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: storage('ephemeral') }));
    await world.run('app', { parent: { kubernetes: { name: 'base' } }, ...storage('per-workspace') });
    expect(world.names(PersistentVolumeClaim)).toEqual([`storage-${world.id('app')}`]);
  });

  test.each([{}, { pvcName: 'claim-che-workspace' }])(
    'the legacy claim is used and cleaned, but never deleted: %j',
    async (settings) => {
      const world = createWorld({ config: { workspace: settings } });
      const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
      await world.add(PersistentVolumeClaim.manifest({ metadata: named('claim-che-workspace'), spec }));
      await world.run('app');
      await world.remove('app');
      expect(world.cluster.list(Job)[0].spec.template.spec.volumes[0].persistentVolumeClaim.claimName).toBe(
        'claim-che-workspace',
      );
      expect(world.names(PersistentVolumeClaim)).toEqual(['claim-che-workspace']);
    },
  );

  test("a stranger's claim that the workspace's own configuration names is cleaned, but never deleted", async () => {
    const world = createWorld();
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    await world.add(PersistentVolumeClaim.manifest({ metadata: named('database'), spec }));
    await world.add(
      DevWorkspaceOperatorConfig.manifest({
        metadata: named('own'),
        config: { workspace: { pvcName: 'database' } },
      }),
    );
    await world.run('app', { attributes: { 'controller.devfile.io/devworkspace-config': named('own') } });
    await world.remove('app');
    expect([world.names(PersistentVolumeClaim), world.names(Job).length]).toEqual([['database'], 1]);
  });

  test('a name too long for a label fails the workspace, but does not keep it for ever', async () => {
    const { world, job } = await pair();
    const name = 'n'.repeat(64);
    await world.add(workspace(name));
    expect(world.status(name).phase).toBe('Failed');
    await world.remove(name);
    world.cluster.markReady(Job, job());
    await world.cluster.settle();
    expect(world.get(name)).toBeUndefined();
  });

  test('a failed Job keeps the workspace, and deleting the Job tries again', async () => {
    const { world, id, job } = await pair();
    await world.remove('going');
    world.cluster.markFailed(Job, job());
    await world.cluster.settle();
    const message = `DevWorkspace PVC cleanup job failed: see logs for job "cleanup-${id}" for details`;
    expect(world.status('going')).toMatchObject({ phase: 'Error', message });
    await world.cluster.delete(Job, job());
    await world.cluster.settle();
    expect([world.status('going').phase, job().status?.failed]).toEqual(['Terminating', undefined]);
  });

  test('a Job whose pod cannot start says why', async () => {
    const { world, job } = await pair();
    await world.remove('going');
    const pod = addPodOf(world, job());
    world.cluster.markFailed(Pod, pod, { reason: 'ImagePullBackOff' });
    await world.cluster.settle();
    expect(world.status('going').message).toMatch(
      /Additional information: Container cleanup-\w+ has state ImagePullBackOff$/,
    );
  });

  test('a Job whose pod a quota refuses says so', async () => {
    const { world, job } = await pair();
    await world.remove('going');
    const involvedObject = { kind: 'Job', ...named(job().metadata.name), uid: job().metadata.uid };
    const message = 'Error creating: pods "cleaner" is forbidden: exceeded quota: none';
    world.cluster.seed(
      Event.manifest({ metadata: named('refusal'), involvedObject, reason: 'FailedCreate', message }),
    );
    await world.cluster.advance('2s');
    expect(world.status('going').message).toContain(message);
  });

  test.each([
    ['complete', true],
    ['still running', false],
  ])("an earlier workspace's Job, %s, is neither trusted nor started beside", async (_, isComplete) => {
    const world = createWorld();
    const metadata = { annotations: { [Annotation.idOverride]: 'mine' } };
    await world.run('staying');
    await world.run('first', { metadata });
    await world.remove('first');
    const [left] = world.cluster.list(Job);
    await world.cluster.patch(Job, left, { metadata: { ownerReferences: null } });
    const pod = addPodOf(world, left);
    await world.cluster.patch(Pod, pod, { metadata: { finalizers: ['test/slow'] } });
    if (isComplete) {
      world.cluster.markReady(Job, left);
      world.cluster.setStatus(Pod, pod, { phase: 'Succeeded' });
    }
    await world.cluster.patch(DevWorkspace, named('first'), { metadata: { finalizers: null } });
    await world.add(workspace('second', { metadata }));
    expect([world.names(Job), world.deployment('second') !== undefined]).toEqual([[], isComplete]);

    await world.cluster.patch(Pod, pod, { metadata: { finalizers: null } });
    await world.cluster.settle();
    await world.rollOut('second');
    await world.remove('second');
    const { uid } = world.get('second').metadata;
    expect(world.cluster.list(Job)).toMatchObject([
      { metadata: { labels: { 'evenkeel.dev/workspace-uid': uid } } },
    ]);
  });

  test('the Job goes when its claim does', async () => {
    const { world } = await pair();
    await world.remove('going');
    await world.remove('staying');
    expect([DevWorkspace, Job, PersistentVolumeClaim].flatMap(world.names)).toEqual([]);
  });

  const volumes = [{ name: 'v', persistentVolumeClaim: { claimName: 'claim-devworkspace' } }];
  const template = {
    metadata: { labels: { app: 'backup' } },
    spec: { volumes, containers: [{ name: 'c', image: 'c' }] },
  };
  const selector = { matchLabels: template.metadata.labels };
  const relabel = (labels) => (cluster) =>
    cluster.patch(PersistentVolumeClaim, named('claim-devworkspace'), { metadata: { labels } });
  const adding = (kind, spec) => (cluster) => cluster.seed(kind.manifest({ metadata: named('other'), spec }));

  test.each([
    ["is an administrator's", relabel({ [Label.pvcType]: null })],
    ['is automounted', relabel({ [Label.mount]: 'true' })],
    ['a pod mounts', adding(Pod, template.spec)],
    ['a Deployment without pods names', adding(Deployment, { replicas: 0, selector, template })],
    ['a CronJob names', adding(CronJob, { schedule: '@daily', jobTemplate: { spec: { template } } })],
    [
      'is not the one that it used',
      async (cluster) => {
        const [{ metadata, spec }] = cluster.list(PersistentVolumeClaim);
        await cluster.delete(PersistentVolumeClaim, metadata);
        cluster.seed(
          PersistentVolumeClaim.manifest({
            metadata: { ...named(metadata.name), labels: metadata.labels },
            spec,
          }),
        );
      },
    ],
  ])('the last workspace only cleans a claim that %s', async (_, arrange) => {
    const world = createWorld();
    await world.run('app');
    await world.setStarted('app', false);
    await arrange(world.cluster);
    await world.remove('app');
    expect([world.names(PersistentVolumeClaim), world.names(Job).length]).toEqual([
      ['claim-devworkspace'],
      1,
    ]);
  });

  test.each([
    ['as a rule', {}],
    ['with no Deployment', { cleanupOnStop: true }],
    ['with no account either', { cleanupOnStop: true, serviceAccount: { serviceAccountName: 'shared' } }],
  ])('orphaning keeps the files, also from the last workspace, %s', async (_, settings) => {
    const { world, id, job } = await pair({ config: { workspace: settings } });
    await world.setStarted('going', false);
    await world.cluster.delete(DevWorkspace, named('going'), { propagation: 'Orphan' });
    await world.cluster.settle();
    expect([world.names(DevWorkspace), world.names(Job)]).toEqual([['staying'], []]);
    await world.cluster.delete(Deployment, named(id));
    await world.remove('staying');
    expect(job().metadata.name).toBe(`cleanup-${world.id('staying')}`);
    world.cluster.markReady(Job, job());
    await world.cluster.settle();
    expect(world.names(PersistentVolumeClaim)).toEqual(['claim-devworkspace']);

    await world.run('heir', { metadata: { annotations: { [Annotation.idOverride]: id } } });
    await world.remove('heir');
    expect(world.names(PersistentVolumeClaim)).toEqual([]);
  });

  test('foreground deletion does not collect the Job before it has run, nor leave it behind', async () => {
    const { world, job } = await pair();
    await world.cluster.delete(DevWorkspace, named('going'), { propagation: 'Foreground' });
    await world.cluster.settle();
    expect(job().metadata.ownerReferences).toMatchObject([{ name: 'going' }]);
    world.cluster.markReady(Job, job());
    await world.cluster.settle();
    expect(world.names(DevWorkspace)).toEqual(['staying']);
  });

  test('a terminating namespace needs no cleanup', async () => {
    const { world } = await pair();
    await world.cluster.delete(Namespace, { name: namespace });
    await world.cluster.settle();
    expect(world.cluster.list(DevWorkspace)).toEqual([]);
    expect(world.cluster).not.toHaveWritten({ kind: Job });
  });
});
