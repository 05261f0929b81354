import { Annotation, DevWorkspace, devWorkspaceCrds, Label } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  type Client,
  ConfigMap,
  Deployment,
  Event,
  Ingress,
  Job,
  Namespace,
  PersistentVolumeClaim,
  Pod,
  ResourceQuota,
  RoleBinding,
  Secret,
  Service,
  StorageClass,
} from '@evenkeel/runtime';
import { eventually } from '../support';
import { configure, createNamespace, startManager, statusBecomes, tools, web, workspace } from './set-up';

// The API server, the controller manager and the scheduler are real. Only the node is simulated.

let cluster: LocalCluster;
let client: Client;
let manager: Awaited<ReturnType<typeof startManager>>;

beforeAll(async () => {
  cluster = await startLocalCluster({ crds: devWorkspaceCrds(), node: true });
  ({ client } = cluster);
  await configure(client);
  manager = await startManager(cluster, { schedulingGrace: '20s', trustWorkspaceAuthors: true });
}, 600_000);

afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

async function create(namespace, name, template = {}) {
  await createNamespace(client, namespace);
  return client.create(workspace(namespace, name, template));
}
const becomes = (ref, phase, message = /./) =>
  statusBecomes(client, ref, { phase, message: expect.stringMatching(message) });
const names = async (kind, namespace) =>
  (await client.list(kind, { namespace })).map(({ metadata }) => metadata.name);
const isGone = (kind, ref) =>
  eventually(async () => expect(await client.get(kind, ref)).toBeUndefined(), { intervalMs: 250 });
const overriding = (spec) => ({
  attributes: { 'controller.devfile.io/storage-type': 'ephemeral', 'pod-overrides': { spec } },
});

test.concurrent('a workspace runs, stops, starts again, loses its endpoint and is deleted', async () => {
  const namespace = 'life';
  const [app, neighbour] = [
    await create(namespace, 'app', { components: [web] }),
    await create(namespace, 'neighbour'),
  ];
  const { devworkspaceId: id } = (await becomes(app, 'Running')).status;
  await becomes(neighbour, 'Running');
  expect(await names(Ingress, namespace)).toEqual([`${id}-web`]);

  await client.patch(DevWorkspace, app, { spec: { started: false } });
  await becomes(app, 'Stopped');
  await client.patch(DevWorkspace, app, { spec: { started: true } });
  await becomes(app, 'Running');

  await client.patch(DevWorkspace, app, { spec: { template: { components: [tools()] } } });
  await isGone(Service, { namespace, name: `${id}-service` });
  await becomes(app, 'Running');

  await client.delete(DevWorkspace, app);
  await isGone(DevWorkspace, app);
  expect(manager.writes()).toContain(`create Job ${namespace}/cleanup-${id}`);
  const claim = await client.get(PersistentVolumeClaim, { namespace, name: 'claim-devworkspace' });
  expect(claim.metadata.deletionTimestamp).toBeUndefined();
  expect((await client.list(RoleBinding, { namespace }))[0].subjects).toHaveLength(1);

  await client.delete(DevWorkspace, neighbour);
  await isGone(DevWorkspace, neighbour);
  await isGone(PersistentVolumeClaim, claim);
  expect(await names(RoleBinding, namespace)).toEqual([]);
});

test.concurrent('foreground deletion and the deletion of a namespace both finish', async () => {
  const [first, second] = [await create('doomed', 'first'), await create('doomed', 'second')];
  await Promise.all([becomes(first, 'Running'), becomes(second, 'Running')]);
  await client.delete(DevWorkspace, first, { propagation: 'Foreground' });
  await isGone(DevWorkspace, first);
  await client.delete(Namespace, { name: 'doomed' });
  await isGone(DevWorkspace, second);
});

test.concurrent(
  "a claim that does not exist fails the workspace with the scheduler's words, until it is made",
  async () => {
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'absent' } }];
    const app = await create('no-claim', 'app', overriding({ volumes }));
    const failed = await becomes(
      app,
      'Failed',
      /Detected unrecoverable event FailedScheduling.*persistentvolumeclaim "absent" not found/,
    );
    expect(failed.spec.started).toBe(false);

    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    await client.create(
      PersistentVolumeClaim.manifest({ metadata: { namespace: 'no-claim', name: 'absent' }, spec }),
    );
    await client.patch(DevWorkspace, app, { spec: { started: true } });
    await becomes(app, 'Running');
  },
);

test.concurrent('a claim that is slow to bind is waited for', async () => {
  const namespace = 'slow-claim';
  await createNamespace(client, namespace);
  const spec = {
    storageClassName: 'late',
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
  };
  const claim = await client.create(
    PersistentVolumeClaim.manifest({ metadata: { namespace, name: 'claim-devworkspace' }, spec }),
  );
  const app = await create(namespace, 'app');
  await becomes(app, 'Starting', /^Waiting for claim claim-devworkspace to be bound$/);
  await client.create(
    StorageClass.manifest({ metadata: { name: 'late' }, provisioner: 'evenkeel.dev/simulated' }),
  );
  // Any change has the claim looked at again.
  await client.patch(PersistentVolumeClaim, claim, { metadata: { labels: { retry: 'now' } } });
  await becomes(app, 'Running');
});

test.concurrent('a missing Secret fails at the third Event', async () => {
  const attributes = { 'container-overrides': { volumeMounts: [{ name: 'v', mountPath: '/v' }] } };
  const app = await create('no-secret', 'app', {
    ...overriding({ volumes: [{ name: 'v', secret: { secretName: 'nope' } }] }),
    components: [{ ...tools(), attributes }],
  });
  await becomes(
    app,
    'Failed',
    /Detected unrecoverable event FailedMount \d+ times: .*secret "nope" not found/,
  );
});

test.concurrent('a selector that matches no node fails at once', async () => {
  const app = await create('no-match', 'app', overriding({ nodeSelector: { pool: 'none' } }));
  await becomes(app, 'Failed', /FailedScheduling.*didn't match Pod's node affinity\/selector/);
});

test.concurrent(
  'a pod that fits nowhere waits for an autoscaler, and runs if one promises a node',
  async () => {
    const needing = (cpu) => ({ ...overriding({}), components: [tools({ cpuRequest: cpu, cpuLimit: cpu })] });
    const namespace = 'no-room';
    const lucky = await create(namespace, 'lucky', needing('100'));
    const pod = await eventually(async () => {
      const [found] = await client.list(Pod, { namespace });
      expect(found).toBeDefined();
      return found;
    });
    const involvedObject = { kind: 'Pod', namespace, name: pod.metadata.name, uid: pod.metadata.uid };
    await client.create(
      Event.manifest({
        metadata: { namespace, name: 'scale-up' },
        involvedObject,
        type: 'Normal',
        reason: 'TriggeredScaleUp',
      }),
    );
    await becomes(lucky, 'Starting', /^Waiting for the autoscaler to add a node: .*Insufficient cpu/);

    // By the time that this one has used up its grace, the first would have too.
    const unlucky = await create(namespace, 'unlucky', needing('900'));
    await becomes(unlucky, 'Failed', /FailedScheduling.*Insufficient cpu/);
    await cluster.addNode({ name: 'large', capacity: { cpu: '128' } });
    await becomes(lucky, 'Running');
  },
);

test.concurrent("a quota's refusal of the pod fails the workspace", async () => {
  const metadata = { namespace: 'quota', name: 'none' };
  await createNamespace(client, metadata.namespace);
  await client.create(ResourceQuota.manifest({ metadata, spec: { hard: { pods: '0' } } }));
  await becomes(
    await create('quota', 'app', overriding({})),
    'Failed',
    /unrecoverable deployment condition: FailedCreate .*quota/,
  );
});

test.concurrent("a quota's refusal of the cleanup Job's pod is told, and no Job is left", async () => {
  const namespace = 'full';
  const [going, staying] = [await create(namespace, 'going'), await create(namespace, 'staying')];
  await Promise.all([becomes(going, 'Running'), becomes(staying, 'Running')]);
  const quota = await client.create(
    ResourceQuota.manifest({ metadata: { namespace, name: 'one' }, spec: { hard: { pods: '1' } } }),
  );
  await client.delete(DevWorkspace, going, { propagation: 'Foreground' });
  await becomes(going, 'Terminating', /pod of Job cleanup-.* exceeded quota: one/);
  expect((await client.list(Job, { namespace }))[0].metadata.ownerReferences).toMatchObject([
    { name: 'going' },
  ]);
  await client.delete(ResourceQuota, quota);
  await isGone(DevWorkspace, going);
  expect(await names(Job, namespace)).toEqual([]);
});

test.concurrent(
  'of those that ask for an id in one second, in falling order of names, one gets it',
  async () => {
    const annotations = { [Annotation.idOverride]: 'contested' };
    const refs = ['d', 'c', 'b', 'a'].map((name, index) => ({ name, namespace: `ids-${index % 2}` }));
    for (const { namespace } of refs) await createNamespace(client, namespace);
    for (const ref of refs)
      await client.create(
        DevWorkspace.manifest({ metadata: { ...ref, annotations }, spec: { started: false } }),
      );
    const answered = await Promise.all(
      refs.map((ref) => becomes(ref, expect.stringMatching(/Stopped|Failed/))),
    );
    expect(answered.map(({ status }) => status.devworkspaceId).sort()).toEqual(['', '', '', 'contested']);
  },
);

test.concurrent.each([
  ['invalid', { dnsPolicy: 'Guess' }, /dnsPolicy: Unsupported value: "Guess"/],
  ['unknown', { affinity: { nodeAffinity: { typo: {} } } }, /typo/],
])('a Deployment with an %s field fails with the cause', async (name, spec, message) => {
  await becomes(await create('refused', name, overriding(spec)), 'Failed', message);
});

test.concurrent('an automount replaces the pod; its content does not', async () => {
  const namespace = 'mounts';
  const app = await create(namespace, 'app');
  await becomes(app, 'Running');
  const labels = { [Label.watchSecret]: 'true', [Label.gitCredential]: 'true' };
  const secret = await client.create(
    Secret.manifest({ metadata: { namespace, name: 'git', labels }, stringData: { credentials: 'old' } }),
  );
  await eventually(async () => {
    const pods = await client.list(Pod, { namespace });
    expect(
      pods.map(({ spec, status }) => [
        status.phase,
        JSON.stringify(spec.volumes).includes('git-credentials'),
      ]),
    ).toEqual([['Running', true]]);
  });
  await becomes(app, 'Running');
  const [{ metadata }] = await client.list(Deployment, { namespace });

  await client.patch(Secret, secret, { stringData: { credentials: 'new' } });
  await eventually(async () => {
    const merged = await client.get(Secret, { namespace, name: 'devworkspace-merged-git-credentials' });
    expect(atob(merged.data.credentials)).toBe('new');
  });
  expect((await client.list(Deployment, { namespace }))[0].metadata.generation).toBe(metadata.generation);
});

test.concurrent(
  'Kubernetes components are made, and a pod among them is replaced when it must be',
  async () => {
    const namespace = 'components';
    const inlined = (name, object) => ({
      name,
      kubernetes: {
        deployByDefault: true,
        inlined: JSON.stringify({ apiVersion: 'v1', metadata: { name }, ...object }),
      },
    });
    const components = (command) => [
      inlined('db', {
        kind: 'Pod',
        spec: { serviceAccountName: 'default', containers: [{ name: 'db', image: 'db:1', command }] },
      }),
      inlined('settings', { kind: 'ConfigMap', data: { a: '1' } }),
      inlined('service', { kind: 'Service', spec: { ports: [{ port: 5432 }] } }),
    ];
    await createNamespace(client, namespace);
    await cluster.serviceAccount({ namespace, name: 'default' });
    const app = await create(namespace, 'app', { components: components(['a']) });
    await becomes(app, 'Running');
    expect([await names(Service, namespace), await names(ConfigMap, namespace)]).toEqual([
      ['service'],
      expect.arrayContaining(['settings']),
    ]);

    await client.patch(DevWorkspace, app, { spec: { template: { components: components(['b']) } } });
    await eventually(async () =>
      expect((await client.get(Pod, { namespace, name: 'db' })).spec.containers[0].command).toEqual(['b']),
    );
    await becomes(app, 'Running');
  },
);

test('none of this logged an error', () => {
  // Where a whole namespace is deleted, objects vanish in the middle of a reconcile.
  expect(manager.errors().filter(({ namespace }) => namespace !== 'doomed')).toEqual([]);
});
