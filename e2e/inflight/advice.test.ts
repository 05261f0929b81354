import { checkNodes } from '@evenkeel/inflight-check-controller';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Deployment, Job, Namespace, Node, Pod, PodDisruptionBudget } from '@evenkeel/runtime';
import { eventually, kubectl } from '../support';
import { evict } from './set-up';

let cluster: LocalCluster;
beforeAll(async () => {
  cluster = await startLocalCluster({ node: true });
});
afterAll(() => cluster.stop());

const labels = { app: 'db' };
const selector = { matchLabels: labels };

/** A namespace and a node of one name. The pods start only when a test says so. */
async function setUp(name: string) {
  const { client } = cluster;
  const metadata = { namespace: name, name: 'db' };
  await client.create(Namespace.manifest({ metadata: { name } }));
  await cluster.addNode({ name });
  const template = {
    metadata: { labels, annotations: { 'evenkeel.dev/simulated': 'false' } },
    spec: {
      nodeName: name,
      terminationGracePeriodSeconds: 0,
      containers: [{ name: 'main', image: 'example.test/main' }],
    },
  };
  const pods = () => client.list(Pod, { namespace: name });
  const start = async (count: number, ready = 'True') => {
    await eventually(async () => expect(await pods()).toHaveLength(count));
    const status = { phase: 'Running', conditions: [{ type: 'Ready', status: ready }] };
    for (const pod of await pods()) await client.patch(Pod, pod, { status }, { subresource: 'status' });
  };
  const workloads = {
    deployment: (replicas: number) =>
      client.create(Deployment.manifest({ metadata, spec: { replicas, selector, template } })),
    job: (parallelism: number) =>
      client.create(
        Job.manifest({
          metadata,
          spec: {
            parallelism,
            template: { ...template, spec: { ...template.spec, restartPolicy: 'Never' } },
          },
        }),
      ),
    async bare(count: number) {
      for (let index = 0; index < count; index++) {
        const pod = Pod.manifest({
          ...template,
          metadata: { ...template.metadata, namespace: name, name: `p${index}` },
        });
        // The namespace's service account comes a moment later.
        await eventually(() => client.create(pod));
      }
    },
  };
  return {
    ...workloads,
    pods,
    start,
    budget: (spec: object, budgetName = 'db') =>
      client.create(
        PodDisruptionBudget.manifest({
          metadata: { ...metadata, name: budgetName },
          spec: { selector, ...spec },
        }),
      ),
    edit: (spec: object) => client.patch(PodDisruptionBudget, metadata, { spec }),
    async scale(replicas: number) {
      await client.patch(Deployment, metadata, { spec: { replicas } });
      await start(replicas);
    },
    taint: () =>
      client.patch(
        Node,
        { name },
        { spec: { taints: [{ key: 'karpenter.sh/disrupted', effect: 'NoSchedule' }] } },
      ),
    findings: async (options = {}) => (await checkNodes(client, { names: [name], ...options })).findings,
  };
}

type World = Awaited<ReturnType<typeof setUp>>;
const INTEGER = 'only an integer minAvailable';
const useInteger = ({ edit }: World) => edit({ maxUnavailable: null, minAvailable: 1 });

test.concurrent.each([
  [
    'job',
    'job',
    { maxUnavailable: 1 },
    'DisruptionAllowed=False: SyncFailed: jobs.batch does not implement the scale subresource',
    INTEGER,
    useInteger,
  ],
  ['job-percent', 'job', { minAvailable: '50%' }, 'SyncFailed', INTEGER, useInteger],
  ['bare', 'bare', { maxUnavailable: 1 }, 'lacks a controller; DisruptionAllowed=False', INTEGER, useInteger],
  ['bare-all', 'bare', { minAvailable: 2 }, '2 healthy, 2 required', 'minAvailable to 1', useInteger],
  ['no-limit', 'deployment', {}, 'it sets no limit', INTEGER, useInteger],
  [
    'never',
    'deployment',
    { maxUnavailable: 0 },
    'never allows',
    'relax the budget',
    ({ edit }: World) => edit({ maxUnavailable: 1 }),
  ],
  [
    'too-few',
    'deployment',
    { minAvailable: 3 },
    '2 healthy, 3 required',
    'up to 4 healthy pods',
    ({ scale }: World) => scale(4),
  ],
  [
    'percent',
    'deployment',
    { minAvailable: '80%' },
    '2 healthy, 2 required',
    'up to 5 healthy pods',
    ({ scale }: World) => scale(5),
  ],
  [
    'unready',
    'deployment',
    { maxUnavailable: 1 },
    '0 healthy, 1 required',
    'AlwaysAllow',
    ({ edit }: World) => edit({ unhealthyPodEvictionPolicy: 'AlwaysAllow' }),
  ],
] as const)(
  'the advice on a budget lets the eviction through: %s',
  async (name, workload, spec, detail, advice, follow) => {
    const world = await setUp(name);
    await world[workload](2);
    await world.start(2, name === 'unready' ? 'False' : 'True');
    await world.budget(spec);
    await world.taint();
    await eventually(async () =>
      expect(await world.findings()).toMatchObject([
        {
          reason: 'BudgetBlocksEviction',
          detail: expect.stringContaining(detail),
          advice: expect.stringContaining(advice),
        },
      ]),
    );
    const [pod] = await world.pods();
    expect(await evict(cluster, pod)).toMatchObject({ status: 429 });
    await follow(world);
    await eventually(async () => expect(await evict(cluster, pod)).toMatchObject({ status: 201 }));
    expect(await world.findings()).toEqual([]);
  },
);

test.concurrent('overlapping budgets end when one selector is narrowed', async () => {
  const { deployment, start, budget, edit, taint, findings } = await setUp('overlap');
  await deployment(2);
  await start(2);
  for (const name of ['db', 'all']) await budget({ maxUnavailable: 1 }, name);
  await taint();
  expect(await findings()).toMatchObject([
    { reason: 'OverlappingBudgets', advice: expect.stringContaining('narrow') },
  ]);
  await edit({ selector: { matchLabels: { tier: 'other' } } });
  await eventually(async () => expect(await findings()).toEqual([]));
});

test.concurrent('a budget that paces a drain is no finding until the replacement is late', async () => {
  const { deployment, start, budget, pods, taint, findings } = await setUp('paced');
  await deployment(2);
  await start(2);
  await budget({ maxUnavailable: 1 });
  await taint();
  const [first, second] = await pods();
  await eventually(async () => expect(await evict(cluster, first, [])).toMatchObject({ status: 201 }));
  expect(await evict(cluster, second)).toMatchObject({ status: 429 });
  expect(await findings()).toEqual([]);
  await eventually(async () =>
    expect(await findings({ now: Date.now() + 360_000 })).toMatchObject([
      { advice: expect.stringContaining('unhealthy pods') },
    ]),
  );
});

test.concurrent(
  'kubectl drain stops where it is said to, and goes through with the flag that is advised',
  async () => {
    const { bare, start, findings } = await setUp('by-hand');
    await bare(1);
    await start(1);
    const drain = (...flags: string[]) => kubectl(cluster.kubeconfigPath, ['drain', 'by-hand', ...flags]);
    await expect(drain()).rejects.toThrow('--force');
    const later = { now: Date.now() + 3_600_000 };
    expect(await findings(later)).toMatchObject([
      { reason: 'PodNotOwned', advice: expect.stringContaining('--force') },
    ]);
    await drain('--force');
    expect(await findings()).toEqual([]);
    expect(await findings(later)).toMatchObject([{ reason: 'LeftCordoned' }]);
  },
);
