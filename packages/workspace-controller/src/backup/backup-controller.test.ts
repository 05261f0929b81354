import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import {
  controllerReference,
  Deployment,
  Event,
  formatTime,
  Job,
  PersistentVolumeClaim,
  Pod,
  RoleBinding,
  Secret,
} from '@evenkeel/runtime';
import { base64, createWorld, named, workspace } from '../world.fixture';

const P = 'controller.devfile.io';
const COPY = named('devworkspace-backup-registry-auth');
const SOURCE = { name: 'push', namespace: 'devworkspace-controller' };
const RESTORE = { [`${P}/restore-workspace`]: true };

function backupWorld(backup = {}, more = {}) {
  const backupCronJob = { enable: true, schedule: '@every 1h', registry: { path: 'r.test/b/' }, ...backup };
  const options = { images: { projectClone: 'helper:1' } };
  const world = createWorld({ options, config: { workspace: { backupCronJob } }, ...more });
  const { cluster } = world;
  const jobs = () => cluster.list(Job).filter(({ metadata }) => metadata.labels[`${P}/backup-job`]);
  return {
    ...world,
    jobs,
    pod: () => jobs()[0].spec.template.spec,
    last: (name, key) => world.get(name).metadata.annotations?.[`${P}/last-backup-${key}`],
    events: (reason) => cluster.list(Event).flatMap((it) => (it.reason === reason ? it.message : [])),
    troubles: async () =>
      (await cluster.registry.metrics()).match(/(?<=^evenkeel_workspace_backup_trouble).*/gm),
    async wait(time) {
      await cluster.advance(time);
      await cluster.settle();
    },
    async stopped(name, fields) {
      await world.run(name, fields);
      await world.setStarted(name, false);
    },
    async end(type, message) {
      const conditions = [
        { type, status: 'True', message, lastTransitionTime: formatTime(cluster.clock.now()) },
      ];
      await cluster.patch(Job, jobs()[0], { status: { conditions } }, { subresource: 'status' });
      await cluster.settle();
    },
    addJobPod(status = { phase: 'Running' }) {
      const [job] = jobs();
      const { metadata, spec } = job.spec.template;
      const labels = { ...metadata.labels, 'batch.kubernetes.io/controller-uid': job.metadata.uid };
      const ownerReferences = [controllerReference(job)];
      return cluster.seed(
        Pod.manifest({
          metadata: { ...named('saver'), labels, ownerReferences },
          spec: { ...spec, nodeName: 'n' },
          status,
        }),
      );
    },
  };
}
const envOf = ({ env }) => Object.fromEntries(env.map(({ name, value }) => [name, value]));
const credentials = (ref, text, annotations) =>
  Secret.manifest({
    metadata: { ...ref, annotations },
    type: 'kubernetes.io/dockerconfigjson',
    data: { '.dockerconfigjson': base64(JSON.stringify({ auths: { [text]: {} } })) },
  });

describe('backups', () => {
  test('each stop is backed up once, at the next tick, from the recorded claim and beside its users', async () => {
    const world = backupWorld();
    await world.stopped('app');
    await world.stopped('fleeting', { attributes: { [`${P}/storage-type`]: 'ephemeral' } });
    await world.run('neighbour');
    world.addPod('neighbour', { nodeName: 'busy', status: { phase: 'Running' } });
    await world.configure({ workspace: { pvcName: 'renamed' } });
    await world.wait('59m');
    expect(world.jobs()).toEqual([]);

    await world.wait('2m');
    const { volumes, containers, affinity, ...pod } = world.pod();
    expect(pod).toMatchObject({ automountServiceAccountToken: false, securityContext: { runAsUser: 1234 } });
    expect(JSON.stringify(affinity)).toContain('busy');
    expect(volumes[0].persistentVolumeClaim.claimName).toBe('claim-devworkspace');
    expect(containers[0].volumeMounts[0]).toMatchObject({ subPath: world.id('app'), readOnly: true });
    expect(envOf(containers[0]).BACKUP_IMAGE).toBe('r.test/b/team/app:latest');
    await world.end('Complete');
    expect(world.last('app', 'successful')).toBe('true');
    await world.wait('5h');
    expect(world.jobs()).toEqual([]);

    await world.setStarted('app', true);
    await world.setStarted('app', false);
    await world.wait('61m');
    expect(world.jobs()).toHaveLength(1);
  });

  test('while they are off nothing is written, and then the missed tick is made up for', async () => {
    const world = backupWorld({ enable: false });
    await world.stopped('app', { attributes: { [`${P}/storage-type`]: 'per-workspace' } });
    const before = world.get('app');
    await world.wait('5h');
    expect([world.jobs(), world.get('app')]).toEqual([[], before]);
    await world.configure({ workspace: { backupCronJob: { enable: true } } });
    expect(world.pod().volumes[0].persistentVolumeClaim.claimName).toBe(`storage-${world.id('app')}`);
  });

  test('a failure shows with its cause, holds up no neighbour, and is tried again', async () => {
    const world = backupWorld();
    await world.stopped('a');
    await world.wait('1m');
    await world.stopped('b');
    await world.wait('61m');
    expect(world.jobs()).toHaveLength(1);
    const terminated = { exitCode: 1, message: `denied ${'é'.repeat(2000)}` };
    const pod = world.addJobPod({
      phase: 'Failed',
      containerStatuses: [{ name: 'c', state: { terminated } }],
    });
    await world.end('Failed', 'Gave up');
    const error = world.last('a', 'error');
    expect([error.slice(0, 16), Buffer.byteLength(error)]).toEqual(['Gave up: denied ', 1024]);
    expect(world.events('BackupFailed')).toHaveLength(1);
    expect(await world.troubles()).toEqual(['{workspace="team/a",trouble="failed"} 1']);
    expect(world.jobs()).toHaveLength(2);

    await world.cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    await world.remove('b');
    await world.wait('61m');
    await world.end('Complete');
    expect([world.last('a', 'error'), await world.troubles()]).toEqual([undefined, null]);
  });

  test('one that does not end is overdue, as is one without a valid schedule', async () => {
    const world = backupWorld();
    await world.stopped('app');
    await world.wait('61m');
    await world.wait('61m');
    expect(await world.troubles()).toEqual(['{workspace="team/app",trouble="overdue"} 1']);
    await world.configure({ workspace: { backupCronJob: { schedule: 'nightly' } } });
    expect(world.events('BackupOverdue').sort()).toEqual([
      expect.stringContaining('schedule is invalid'),
      expect.stringContaining('still waits for Job'),
    ]);
    await world.configure({ workspace: { backupCronJob: { enable: false } } });
    expect(await world.troubles()).toBeNull();
  });

  test('it waits for a pod that is still shutting down', async () => {
    const world = backupWorld();
    await world.run('app');
    const pod = world.addPod('app', { nodeName: 'n', status: { phase: 'Running' } });
    await world.setStarted('app', false);
    await world.wait('61m');
    expect([world.status('app').phase, world.jobs()]).toEqual(['Stopped', []]);
    await world.wait('61m');
    expect(world.events('BackupOverdue')).toEqual([expect.stringContaining('still waits for pod')]);
    await world.cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    await world.cluster.settle();
    expect(world.jobs()).toHaveLength(1);
  });

  test('neither it nor the cleanup asks for what Che adds to build containers', async () => {
    const world = backupWorld();
    const capabilities = { add: ['SETUID', 'SETGID'], drop: ['ALL'] };
    const building = { runAsUser: 7, allowPrivilegeEscalation: true, procMount: 'Unmasked', capabilities };
    const plain = { runAsUser: 7, allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
    await world.configure({ workspace: { containerSecurityContext: building, hostUsers: false } });
    await world.run('neighbour');
    await world.stopped('app');
    await world.wait('61m');
    expect(world.pod().containers[0].securityContext).toEqual(plain);
    await world.remove('app');
    const [cleanup] = world.cluster.list(Job);
    expect(cleanup.metadata.name).toMatch(/^cleanup-/);
    expect(cleanup.spec.template.spec.containers[0].securityContext).toEqual(plain);
  });

  test('a lost claim is a failure', async () => {
    const world = backupWorld();
    await world.stopped('app');
    await world.cluster.delete(PersistentVolumeClaim, named('claim-devworkspace'));
    await world.wait('61m');
    expect([world.jobs(), world.last('app', 'error')]).toEqual([[], expect.stringContaining('was deleted')]);
  });

  test.each([
    ['start', (world) => world.edit('app', { spec: { started: true } })],
    ['deletion', (world) => world.remove('app')],
  ])('a %s ends the backup before any file changes, and nothing is recorded', async (_, act) => {
    const world = backupWorld();
    await world.stopped('app');
    await world.wait('61m');
    const pod = world.addJobPod();
    await act(world);
    expect([world.cluster.list(Job), world.last('app', 'successful')]).toEqual([[], undefined]);
    expect(world.status('app').message).toMatch(/^Waiting for the backup/);
    await world.cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    await world.cluster.settle();
    expect(world.get('app')?.status.message ?? '').not.toContain('backup');
  });

  test("the DevWorkspace Operator's Job, which ended unseen, is recorded", async () => {
    const world = backupWorld({ enable: false });
    await world.stopped('app');
    await world.wait('2h');
    const metadata = {
      ...named('devworkspace-backup-x1'),
      labels: { [`${P}/devworkspace_id`]: world.id('app'), [`${P}/backup-job`]: 'true' },
      ownerReferences: [controllerReference(world.get('app'))],
    };
    const spec = { restartPolicy: 'Never', containers: [{ name: 'c', image: 'theirs' }] };
    await world.add(Job.manifest({ metadata, spec: { template: { spec } } }));
    await world.end('Complete');
    await world.configure({ workspace: { backupCronJob: { enable: true } } });
    expect([world.jobs(), world.last('app', 'successful')]).toEqual([[], 'true']);
  });

  test.each([
    ['image-registry.openshift-image-registry.svc:5000', true],
    ['openshift.example.test', false],
    ['image-registry.openshift-image-registry.svc.example.test', false],
  ])('on OpenShift, %s gets the token of an account that may push: %s', async (path, isOwn) => {
    const world = backupWorld({ registry: { path } }, { openShift: true });
    await world.add(workspace('app'));
    await world.wait('10s');
    await world.rollOut('app');
    await world.setStarted('app', false);
    await world.wait('61m');
    const binding = world.cluster.get(RoleBinding, named(`devworkspace-image-builder-${world.id('app')}`));
    expect(world.pod().automountServiceAccountToken).toBe(isOwn);
    expect(binding?.subjects[0].name).toBe(world.pod().serviceAccountName);
    expect(envOf(world.pod().containers[0]).REGISTRY_TOKEN_HOST).toBe(isOwn ? path : undefined);
  });
});

describe('credentials', () => {
  const registry = { path: 'r.test', authSecret: 'push' };
  const shared = { [`${P}/allow-import-from`]: 'team' };

  test("the operator's are copied only where they are shared, with a warning, and are kept current", async () => {
    const world = backupWorld({ registry });
    await world.add(credentials(SOURCE, 'one'));
    await world.stopped('app');
    await world.wait('61m');
    expect(world.last('app', 'error')).toContain('is not shared with namespace team');
    expect([world.jobs(), world.cluster.get(Secret, COPY)]).toEqual([[], undefined]);

    for (const text of ['two', 'three']) {
      const { metadata, data } = credentials(SOURCE, text, shared);
      await world.cluster.patch(Secret, SOURCE, { metadata, data });
      await world.wait('61m');
      expect(world.cluster.get(Secret, COPY).data).toEqual(data);
      await world.end('Failed', 'Gave up');
    }
    expect(world.cluster.get(Secret, COPY).metadata.ownerReferences).toBeUndefined();
    expect(world.events('BackupCredentialsShared')).toHaveLength(1);
  });

  test("a namespace's own win, also without a label", async () => {
    const world = backupWorld({ registry });
    await world.add(credentials(SOURCE, 'all', shared));
    await world.add(credentials(COPY, 'own'));
    await world.stopped('app');
    await world.wait('61m');
    expect(world.jobs()).toHaveLength(1);
    expect(world.cluster.get(Secret, COPY).data).toEqual(credentials(COPY, 'own').data);
  });

  test('an external configuration names no Secret, and neither the image nor the registry of a backup', async () => {
    const world = backupWorld();
    await world.add(credentials(SOURCE, 'all', shared));
    const settings = { projectClone: { image: 'mine' }, backupCronJob: { registry } };
    await world.add(
      DevWorkspaceOperatorConfig.manifest({ metadata: named('mine'), config: { workspace: settings } }),
    );
    await world.stopped('app', { attributes: { ...RESTORE, [`${P}/devworkspace-config`]: named('mine') } });
    await world.wait('61m');
    expect(world.cluster.get(Secret, COPY)).toBeUndefined();
    const [container] = world.pod().containers;
    expect([container.image, envOf(container).BACKUP_IMAGE]).toEqual([
      'helper:1',
      'r.test/b/team/app:latest',
    ]);
  });

  test('a restore gets them too, and starts without', async () => {
    const world = backupWorld({ enable: false, registry });
    await world.run('first', { attributes: RESTORE });
    expect(world.status('first').phase).toBe('Running');
    expect(world.events('BackupCredentialsMissing')).toEqual([expect.stringContaining('does not exist')]);
    await world.add(credentials(SOURCE, 'all', shared));
    await world.run('second', { attributes: RESTORE });
    expect(world.cluster.get(Secret, COPY)).toBeDefined();
  });
});

describe('restores', () => {
  test('the container takes the place of project clone, and the workspace outlives the registry', async () => {
    const world = backupWorld();
    const projects = [{ name: 'p', git: { remotes: { origin: 'https://git.test/p' } } }];
    await world.stopped('app', { attributes: RESTORE, projects });
    const { initContainers } = world.podSpec('app');
    expect(initContainers).toMatchObject([
      { name: 'workspace-restore', image: 'helper:1', args: ['--restore'] },
    ]);
    expect(envOf(initContainers[0]).BACKUP_IMAGE).toBe('r.test/b/team/app:latest');

    await world.configure({ workspace: { backupCronJob: null } });
    await world.setStarted('app', true);
    expect(world.status('app').phase).toBe('Running');
    // Only the container can tell whether the restore ever ended.
    const [container] = world.podSpec('app').initContainers;
    expect([container.name, envOf(container).BACKUP_IMAGE]).toEqual(['workspace-restore', undefined]);
  });

  test('an automount among the projects is kept from the container, which must find them empty', async () => {
    const world = backupWorld();
    const labels = { [`${P}/mount-to-devworkspace`]: 'true', [`${P}/watch-secret`]: 'true' };
    const annotations = { [`${P}/mount-path`]: '/projects/keys' };
    await world.add(
      Secret.manifest({ metadata: { ...named('keys'), labels, annotations }, data: { a: base64('b') } }),
    );
    await world.run('app', { attributes: RESTORE });
    const { initContainers, containers } = world.podSpec('app');
    const hasIt = ({ volumeMounts }) => volumeMounts.some(({ mountPath }) => mountPath === '/projects/keys');
    expect([initContainers[0], containers[0]].map(hasIt)).toEqual([false, true]);
  });

  test('one that the DevWorkspace Operator restored keeps its pod', async () => {
    const world = backupWorld();
    await world.run('app', { attributes: RESTORE });
    const initContainers = [{ ...world.podSpec('app').initContainers[0], image: 'theirs' }];
    await world.cluster.patch(Deployment, world.deployment('app'), {
      metadata: { annotations: { 'evenkeel.dev/run': null } },
      spec: { template: { spec: { initContainers } } },
    });
    await world.cluster.restart();
    await world.rollOut('app');
    expect([world.status('app').phase, world.podSpec('app').initContainers]).toEqual([
      'Running',
      initContainers,
    ]);
  });

  test('a source image needs no configured registry', async () => {
    const world = createWorld({ options: { images: { projectClone: 'helper:1' } } });
    await world.run('app', { attributes: { ...RESTORE, [`${P}/restore-source-image`]: 'r.test/x:1' } });
    expect(envOf(world.podSpec('app').initContainers[0]).BACKUP_IMAGE).toBe('r.test/x:1');
  });

  test.each([
    [undefined, 'set workspace.backupCronJob.registry.path'],
    ['', 'must be the name of a backup'],
    [{ a: 1 }, 'must be the name of a backup'],
  ])('a new workspace with the source %j fails rather than start empty', async (source, cause) => {
    const world = backupWorld({ registry: { path: '' } });
    await world.add(workspace('app', { attributes: { ...RESTORE, [`${P}/restore-source-image`]: source } }));
    const { message } = world.cluster.get(DevWorkspace, named('app')).status;
    expect(message).toMatch(new RegExp(`^Failed to set up workspace-restore init container: .*${cause}`));
  });
});
