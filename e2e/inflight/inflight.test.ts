import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflightCheckController, podsByNode } from '@evenkeel/inflight-check-controller';
import { budgetsView, evictionVerdict } from '@evenkeel/inflight-check-controller/internal';
import { type ClusterAccess, type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  defineController,
  defineKind,
  keyOf,
  Namespace,
  Node,
  Pod,
  PodDisruptionBudget,
  Type,
  VolumeAttachment,
  PersistentVolumeClaim,
} from '@evenkeel/runtime';
import fc from 'fast-check';
import { kubectl, leastPrivilege, spawnManager } from '../support';
import {
  addKarpenterNodes,
  addNode,
  addPod,
  BARE_API_SERVER,
  evict,
  expectDescribed,
  expectEvent,
  expectKarpenterFindings,
  runManager,
} from './set-up';

let cluster: LocalCluster;
let account: ClusterAccess;
let config: string;

beforeAll(async () => {
  cluster = await startLocalCluster({ apiServer: BARE_API_SERVER });
  account = await leastPrivilege(cluster, [inflightCheckController()]);
  config = join(cluster.folder, 'config.yaml');
  writeFileSync(
    config,
    'inflightCheck: { initialization: { timeout: 0s }, termination: { cordonedFor: 1s } }',
  );
});
afterAll(() => cluster.stop());

async function addBudget(namespace: string, name: string, spec: object, status: object) {
  const budget = await cluster.client.create(
    PodDisruptionBudget.manifest({ metadata: { namespace, name }, spec }),
  );
  await cluster.client.patch(PodDisruptionBudget, budget, { status }, { subresource: 'status' });
}

const anything = Type.Optional(Type.Unsafe({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true }));
const schema = Type.Object({ spec: anything, status: anything });

const BLOCKING = [
  { maxUnavailable: 0, selector: { matchLabels: { app: 'db' } } },
  { observedGeneration: 1 },
] as const;

async function checkNodes(args: string[], { kubeconfigPath } = account) {
  const command = spawnManager(['check', 'nodes', `--kubeconfig=${kubeconfigPath}`, ...args]);
  return { code: (await command.exited).code, stdout: command.stdout(), stderr: command.stderr() };
}

describe('evenkeel check nodes', () => {
  beforeAll(async () => {
    await cluster.client.create(Namespace.manifest({ metadata: { name: 'once' } }));
    await addNode(cluster, 'calm', { metadata: { labels: { group: 'calm' } } });
    await addPod(cluster, 'calm', { namespace: 'once', name: 'db-0', labels: { app: 'db' } });
    await addBudget('once', 'db', ...BLOCKING);
  });

  test('exits 0 with no findings, and a cordon that the managed fields date as fresh is none', async () => {
    await kubectl(cluster.kubeconfigPath, ['cordon', 'calm']);
    const node = await cluster.client.get(Node, { name: 'calm' }, { keepManagedFields: true });
    expect(
      node?.metadata.managedFields?.filter(({ fieldsV1 }) =>
        JSON.stringify(fieldsV1).includes('f:unschedulable'),
      ),
    ).toMatchObject([{ manager: expect.stringContaining('kubectl'), time: expect.any(String) }]);
    expect(await checkNodes(['-l', 'group=calm'])).toEqual({
      code: 0,
      stdout: 'No findings on 1 node.\n',
      stderr: '',
    });
  });

  test('--assume-drain exits 1 with a table, or with JSON', async () => {
    const table = await checkNodes(['calm', '--assume-drain']);
    expect(table).toMatchObject({ code: 1, stderr: '' });
    expect(table.stdout.split('\n')).toEqual([
      expect.stringMatching(/^NODE +FINDING +AGE +NEXT STEP$/),
      expect.stringMatching(
        /^calm +Can't drain node, PDB once\/db is blocking evictions .* - +Waiting will not help/,
      ),
      expect.stringMatching(/^calm +Can't drain node, pod once\/db-0 is not owned/),
      '',
    ]);
    const json = await checkNodes(['calm', '--drainer=karpenter', '-o', 'json']);
    expect(JSON.parse(json.stdout)).toMatchObject({
      findings: [{ node: 'calm', reason: 'BudgetBlocksEviction' }],
    });
  });

  test.each([
    [['absent'], 'node "absent" not found'],
    [['-l', 'a b'], 'invalid label selector'],
    [['-o', 'xml'], 'Allowed choices are table, json'],
  ])('%j exits 2', async (args, cause) => {
    expect(await checkNodes(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('needs no right to kinds that the cluster does not serve', async () => {
    const reader = defineController({
      name: 'reader',
      for: Node,
      reads: [Pod, PodDisruptionBudget],
      writesStatus: false,
      reconcile() {},
    });
    const access = await leastPrivilege(cluster, [reader], {
      account: { namespace: 'default', name: 'reader' },
    });
    expect(await checkNodes(['calm', '--assume-drain'], access)).toMatchObject({ code: 1, stderr: '' });
  });

  test('exits 2 without the right to list nodes', async () => {
    const nobody = await cluster.serviceAccount({ namespace: 'default', name: 'nobody' });
    expect(await checkNodes([], nobody)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('forbidden'),
    });
  });
});

test('under the generated RBAC, kubectl describe node shows the findings, before and after CRDs arrive', async () => {
  await addNode(cluster, 'unborn', {
    status: { conditions: [{ type: 'Ready', status: 'False', reason: 'NoNetwork' }] },
  });
  await addNode(cluster, 'plain');
  await addPod(cluster, 'plain', { name: 'db-0', labels: { app: 'db' } });
  await addBudget('default', 'db', ...BLOCKING);
  const manager = runManager(account, `--config=${config}`);
  try {
    await expectDescribed(cluster, 'unborn', ['Node status is NotReady: NoNetwork']);
    await kubectl(cluster.kubeconfigPath, ['cordon', 'plain']);
    const blockers = [
      "Can't drain node, PDB default/db is blocking",
      "Can't drain node, pod default/db-0 is not owned",
    ];
    await expectDescribed(cluster, 'plain', blockers);
    await manager.waitFor(
      /Inflight check failed for node plain, Can't drain node, PDB default\/db is blocking evictions/,
    );
    await kubectl(cluster.kubeconfigPath, ['uncordon', 'plain']);
    await expectDescribed(cluster, 'plain', [...blockers, 'Inflight checks pass again']);

    await cluster.installCrds(
      Object.entries({ NodeClaim: 'v1', NodePool: 'v1', Provisioner: 'v1alpha5' }).map(([kind, version]) =>
        defineKind({ group: 'karpenter.sh', version, kind, scope: 'Cluster', schema }),
      ),
    );
    await addKarpenterNodes(cluster);
    await expectKarpenterFindings(cluster);
    expect(manager.log().filter(({ level }) => level !== 'info')).toEqual([]);
  } finally {
    await manager.stop();
  }
});

/** An account with the rights that a reader of these kinds has in a manager that watches `team`. */
function confinedAccount(name: string) {
  const reads = [Pod, PodDisruptionBudget, PersistentVolumeClaim, VolumeAttachment];
  const reader = defineController({ name: 'reader', for: Node, reads, writesStatus: false, reconcile() {} });
  return leastPrivilege(cluster, [reader], {
    account: { namespace: 'default', name },
    watchNamespaces: ['team'],
  });
}

test('with rights in one namespace, it says what it cannot see, until it is given the rest', async () => {
  const access = await confinedAccount('confined');
  const { client } = cluster;
  await addNode(cluster, 'shared', {
    spec: { taints: [{ key: 'karpenter.sh/disruption', effect: 'NoSchedule' }] },
  });
  for (const namespace of ['team', 'once'])
    await addPod(cluster, 'shared', { namespace, name: 'db-1', labels: { app: 'db' } });
  await addBudget('team', 'db', ...BLOCKING);
  const spec = {
    nodeName: 'shared',
    attacher: 'disk.example',
    source: { persistentVolumeName: 'unknown-user' },
  };
  await client.create(VolumeAttachment.manifest({ metadata: { name: 'mounted' }, spec }));
  const impatient = join(cluster.folder, 'impatient.yaml');
  writeFileSync(impatient, 'inflightCheck: { termination: { timeout: 0s } }');

  const once = await checkNodes(['shared', `--config=${impatient}`], access);
  expect(once).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot list pods') });
  expect(once.stdout).toMatch(/Can't see all pods.*\n.*nothing is ruled out/);

  const manager = runManager(access, '--watch-namespaces=team', `--config=${impatient}`);
  try {
    const seen = [
      "Can't see all pods, poddisruptionbudgets, persistentvolumeclaims",
      "Can't drain node, PDB team/db",
    ];
    await expectDescribed(cluster, 'shared', seen);
    await manager.waitFor(/Missing permissions: .*list pods cluster-wide/);

    const account = { namespace: 'default', name: 'confined' };
    await leastPrivilege(cluster, [inflightCheckController()], { account, watchNamespaces: ['team'] });
    await expectEvent(cluster, 'shared', 'PDB once/db is blocking');
    await expectEvent(cluster, 'shared', 'Volume unknown-user is still attached');
    expect(await checkNodes(['shared'], access)).toMatchObject({ code: 1, stderr: '' });
  } finally {
    await manager.stop();
  }
});

test('Machines are read at the version that is served, in any namespace, and are no blind spot', async () => {
  const Machine = defineKind({ group: 'cluster.x-k8s.io', version: 'v1beta2', kind: 'Machine', schema });
  const manager = runManager(account, '--watch-namespaces=team', `--config=${config}`);
  try {
    await cluster.installCrds([Machine]);
    const metadata = { namespace: 'once', name: 'worker', labels: { group: 'machines' } };
    const machine = await cluster.client.create(Machine.manifest({ metadata }));
    const conditions = [{ type: 'InfrastructureReady', status: 'False', reason: 'NoHost' }];
    await cluster.client.updateStatus({ ...machine, status: { conditions } });
    await expectEvent(cluster, 'worker', 'Machine has no node: InfrastructureReady=False');
  } finally {
    await manager.stop();
  }
  const flags = ['-l', 'group=machines', `--config=${config}`];
  expect(await checkNodes(flags)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /machine\/once\/worker +Machine has no node: InfrastructureReady=False: NoHost/,
    ),
  });
  expect(await checkNodes(flags, await confinedAccount('no-machines'))).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('cannot list machines'),
  });
});

const app = fc.constantFrom('a', 'b', 'c');
const small = fc.nat(2);
const randomBudget = fc.record({
  spec: fc.record({
    selector: fc.oneof(
      fc.constantFrom(undefined, {}),
      fc.record({ matchLabels: fc.record({ app }) }),
      app.map((value) => ({ matchExpressions: [{ key: 'app', operator: 'NotIn', values: [value] }] })),
      fc
        .constantFrom('Exists', 'DoesNotExist')
        .map((operator) => ({ matchExpressions: [{ key: 'tier', operator }] })),
    ),
    unhealthyPodEvictionPolicy: fc.constantFrom(undefined, 'IfHealthyBudget', 'AlwaysAllow'),
  }),
  status: fc.record({
    observedGeneration: fc.constantFrom(1, 1, 1, 0),
    disruptionsAllowed: fc.nat(1),
    currentHealthy: small,
    desiredHealthy: small,
  }),
});
const randomPod = fc.record({
  labels: fc.record({ app, tier: fc.constant('web') }, { requiredKeys: [] }),
  phase: fc.constantFrom(...Array(8).fill('Running'), 'Pending', 'Succeeded', 'Failed', 'Unknown'),
  ready: fc.constantFrom('True', 'True', 'False', 'Unknown', undefined),
  isTerminating: fc.constantFrom(...Array(9).fill(false), true),
});
const randomNamespace = fc.record({
  budgets: fc.array(randomBudget, { minLength: 1, maxLength: 2 }),
  pods: fc.array(randomPod, { minLength: 8, maxLength: 8 }),
});

/** The server's answer to a dry-run eviction, in the words of our verdict. */
async function serversVerdict(pod: Pod) {
  const { status, body } = await evict(cluster, pod);
  if (status === 429) return body.includes('still being processed') ? 'stale' : 'exhausted';
  if (status === 403 && body.includes('too many evictions')) return 'backlog';
  if (status === 500 && body.includes('more than one PodDisruptionBudget')) return 'overlap';
  return status === 201 ? 'allowed' : body;
}

test("our verdict on each of 328 random pods is the API server's answer to a dry-run eviction", async () => {
  const { client } = cluster;
  const namespaces = fc.sample(randomNamespace, { seed: 20221117, numRuns: 40, unbiased: true });
  const disruptedPods = Object.fromEntries(
    Array.from({ length: 2001 }, (_, i) => [`p${i}`, '2030-01-01T00:00:00Z']),
  );
  const backlog = {
    spec: { selector: {} },
    status: { observedGeneration: 1, disruptionsAllowed: 1, disruptedPods },
  };
  for (const [index, { budgets, pods }] of [
    ...namespaces,
    { ...namespaces[0], budgets: [backlog] },
  ].entries()) {
    const namespace = `random-${index}`;
    await client.create(Namespace.manifest({ metadata: { name: namespace } }));
    await Promise.all([
      ...budgets.map(({ spec, status }, i) => addBudget(namespace, `b${i}`, spec, status)),
      ...pods.map(async ({ labels, phase, ready, isTerminating }, i) => {
        const status = { phase, conditions: ready ? [{ type: 'Ready', status: ready }] : [] };
        const metadata = { namespace, name: `p${i}`, labels, finalizers: ['example.test/hold'] };
        const pod = await addPod(cluster, 'random', metadata, status);
        if (isTerminating) await client.delete(Pod, pod);
      }),
    ]);
  }

  const budgets = (await client.list(PodDisruptionBudget)).map((budget) => budgetsView.shape(budget));
  const [ours, servers] = [{}, {}];
  for (const pod of await client.list(Pod, { fields: 'spec.nodeName=random' })) {
    ours[keyOf(pod)] = evictionVerdict(podsByNode.view.shape(pod), budgets).outcome;
    servers[keyOf(pod)] = await serversVerdict(pod);
  }
  expect(ours).toEqual(servers);
  expect(Object.keys(ours)).toHaveLength(328);
  expect(new Set(Object.values(ours))).toEqual(
    new Set(['allowed', 'backlog', 'exhausted', 'overlap', 'stale']),
  );
});
