import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  ConfigMap,
  createClient,
  defineController,
  defineKind,
  Deployment,
  Event,
  ForbiddenError,
  Job,
  type KubeObject,
  Lease,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  type PodSpec,
  Secret,
  StorageClass,
  Type,
} from '@evenkeel/runtime';
import { eventually, leastPrivilege } from '../support';

const Website = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Website',
  schema: Type.Object({ spec: Type.Object({ title: Type.String() }) }),
});

const namespace = 'default';
const container = { name: 'c', image: 'example.test/any:1' };
let cluster: LocalCluster;

beforeAll(async () => {
  cluster = await startLocalCluster({ node: true, crds: [Website] });
}, 600_000);
afterAll(() => cluster?.stop());

const createPod = (name: string, spec: Partial<PodSpec> = {}, annotations = {}) =>
  cluster.client.create(
    Pod.manifest({ metadata: { name, namespace, annotations }, spec: { containers: [container], ...spec } }),
  );
const mounting = (volume: object) => ({
  volumes: [{ name: 'v', ...volume }],
  containers: [{ ...container, volumeMounts: [{ name: 'v', mountPath: '/v' }] }],
});
const createClaim = (name: string, storageClassName?: string) =>
  cluster.client.create(
    PersistentVolumeClaim.manifest({
      metadata: { name, namespace },
      spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '3Gi' } } },
    }),
  );
const reaches = (kind, object: KubeObject, expected: object) =>
  eventually(async () => expect(await cluster.client.get(kind, object)).toMatchObject(expected));
const vanishes = (kind, ref) =>
  eventually(async () => expect(await cluster.client.get(kind, ref)).toBeUndefined());
const eventOf = ({ metadata }: KubeObject, reason: string, atLeast = 1) =>
  eventually(async () => {
    const fields = { 'involvedObject.uid': metadata.uid, reason };
    const [event] = await cluster.client.list(Event, { namespace, fields });
    expect(event.count ?? 1).toBeGreaterThanOrEqual(atLeast);
    return event;
  });
const RUNNING = { status: { phase: 'Running' } };

test.concurrent('a Deployment becomes available, and its pod goes when it does', async () => {
  const labels = { app: 'web' };
  const spec = { initContainers: [{ ...container, name: 'init' }], containers: [container] };
  const deployment = await cluster.client.create(
    Deployment.manifest({
      metadata: { name: 'web', namespace },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    }),
  );
  await reaches(Deployment, deployment, { status: { availableReplicas: 1 } });
  const [pod] = await cluster.client.list(Pod, { labels });
  expect(pod.status?.initContainerStatuses).toMatchObject([{ state: { terminated: { exitCode: 0 } } }]);
  await cluster.client.delete(Deployment, deployment);
  await vanishes(Pod, pod);
});

test.concurrent('a Job completes', async () => {
  const template = { spec: { restartPolicy: 'Never', containers: [container] } };
  const job = await cluster.client.create(
    Job.manifest({ metadata: { name: 'job', namespace }, spec: { template } }),
  );
  await reaches(Job, job, { status: { succeeded: 1, completionTime: expect.any(String) } });
});

test.concurrent('a claim is bound and can grow, and its volume goes when it does', async () => {
  const claim = await createClaim('data');
  await reaches(PersistentVolumeClaim, claim, { status: { phase: 'Bound', capacity: { storage: '3Gi' } } });
  const capacity = { storage: '5Gi' };
  await cluster.client.patch(PersistentVolumeClaim, claim, { spec: { resources: { requests: capacity } } });
  await reaches(PersistentVolumeClaim, claim, { status: { capacity } });
  await reaches(PersistentVolume, { name: `pvc-${claim.metadata.uid}` }, { spec: { capacity } });
  await cluster.client.delete(PersistentVolumeClaim, claim);
  await vanishes(PersistentVolume, { name: `pvc-${claim.metadata.uid}` });
});

test.concurrent('a class that waits for its first consumer works too', async () => {
  const fields = { provisioner: 'evenkeel.dev/simulated', volumeBindingMode: 'WaitForFirstConsumer' };
  await cluster.client.create(StorageClass.manifest({ metadata: { name: 'lazy' }, ...fields }));
  await eventOf(await createClaim('lazy', 'lazy'), 'WaitForFirstConsumer');
  await reaches(
    Pod,
    await createPod('lazy', mounting({ persistentVolumeClaim: { claimName: 'lazy' } })),
    RUNNING,
  );
});

test.concurrent('a missing Secret is a FailedMount with a rising count, until the Secret comes', async () => {
  const pod = await createPod('mounts', mounting({ secret: { secretName: 'late' } }));
  expect(await eventOf(pod, 'FailedMount', 3)).toMatchObject({
    message: 'MountVolume.SetUp failed for volume "v" : secret "late" not found',
    source: { component: 'kubelet', host: 'simulated-node' },
  });
  const containerStatuses = [{ state: { waiting: { reason: 'ContainerCreating' } } }];
  await reaches(Pod, pod, { status: { phase: 'Pending', containerStatuses } });
  await cluster.client.create(Secret.manifest({ metadata: { name: 'late', namespace } }));
  await reaches(Pod, pod, RUNNING);
});

test.concurrent('a missing ConfigMap in the environment holds its container back', async () => {
  const pod = await createPod('env', {
    containers: [{ ...container, envFrom: [{ configMapRef: { name: 'env' } }] }],
  });
  const waiting = { reason: 'CreateContainerConfigError', message: 'configmap "env" not found' };
  await reaches(Pod, pod, { status: { containerStatuses: [{ state: { waiting } }] } });
  expect((await eventOf(pod, 'Failed')).message).toBe('Error: configmap "env" not found');
  await cluster.client.create(ConfigMap.manifest({ metadata: { name: 'env', namespace } }));
  await reaches(Pod, pod, RUNNING);
});

test.concurrent('the real scheduler refuses what does not fit, until a node is added', async () => {
  const resources = { limits: { 'example.dev/gpu': '1' } };
  const pod = await createPod('gpu', { containers: [{ ...container, resources }] });
  expect((await eventOf(pod, 'FailedScheduling')).message).toContain('Insufficient example.dev/gpu');
  await cluster.addNode({ name: 'with-gpu', capacity: { 'example.dev/gpu': '1' } });
  await reaches(Pod, pod, { ...RUNNING, spec: { nodeName: 'with-gpu' } });
});

test.concurrent('a pod that opts out keeps the status that a test gives it', async () => {
  const held = await createPod('held', { nodeName: 'simulated-node' }, { 'evenkeel.dev/simulated': 'false' });
  await reaches(Pod, await createPod('after-held'), RUNNING);
  expect((await cluster.client.get(Pod, held))?.status?.containerStatuses).toBeUndefined();
  await cluster.client.delete(Pod, held);
  await vanishes(Pod, held);
});

test.concurrent('the node stays Ready by renewing its Lease, without rewriting itself', async () => {
  const name = 'simulated-node';
  const renewal = async () =>
    (await cluster.client.get(Lease, { name, namespace: 'kube-node-lease' }))?.spec?.renewTime;
  const [first, before] = [await renewal(), await cluster.client.get(Node, { name })];
  await eventually(async () => expect(await renewal()).not.toBe(first));
  const { status } = (await cluster.client.get(Node, { name })) ?? {};
  expect(status?.conditions).toContainEqual(expect.objectContaining({ type: 'Ready', status: 'True' }));
  expect(status).toEqual(before?.status);
});

test.concurrent('a ServiceAccount may do what it was granted and no more', async () => {
  const controller = defineController({ name: 'sites', for: Website, reconcile: () => undefined });
  const client = await createClient(await leastPrivilege(cluster, [controller]));
  await expect(client.list(Website)).resolves.toEqual([]);
  await expect(client.list(Secret)).rejects.toThrow(ForbiddenError);
  client.close();
});
