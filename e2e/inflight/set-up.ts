import type { ClusterAccess, LocalCluster } from '@evenkeel/local-cluster';
import { Event, Node, Pod } from '@evenkeel/runtime';
import { eventually, kubectl, request, spawnManager } from '../support';

/** No controller manager runs, so nothing would make service accounts or lift a new node's taint. */
export const BARE_API_SERVER = {
  flags: { 'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition' },
};

const READY = [{ type: 'Ready', status: 'True' }];

export function addNode(
  { client }: LocalCluster,
  name: string,
  { metadata = {}, spec = {}, status = {} } = {},
) {
  return client.create(
    Node.manifest({
      metadata: { name, ...metadata },
      spec: { providerID: `example://${name}`, ...spec },
      status: { conditions: READY, ...status },
    }),
  );
}

export async function addPod(
  { client }: LocalCluster,
  nodeName: string,
  metadata: object,
  status: object = { phase: 'Running', conditions: READY },
) {
  const spec = { nodeName, containers: [{ name: 'main', image: 'example.test/main' }] };
  const pod = await client.create(Pod.manifest({ metadata: { namespace: 'default', ...metadata }, spec }));
  return client.patch(Pod, pod, { status }, { subresource: 'status' });
}

/** Asks the eviction API, by default as a dry run. */
export function evict(cluster: LocalCluster, { metadata: { namespace, name } }: Pod, dryRun = ['All']) {
  const url = `${cluster.server}/api/v1/namespaces/${namespace}/pods/${name}/eviction`;
  const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name }, deleteOptions: { dryRun } };
  return request(url, { ...cluster, body });
}

/** Waits until `kubectl describe node` shows an Event with each text, and no other but one with `tolerated`. */
export function expectDescribed(
  cluster: LocalCluster,
  node: string,
  texts: readonly string[],
  tolerated?: string,
) {
  const check = async () => {
    const description = await kubectl(cluster.kubeconfigPath, ['describe', 'node', node]);
    const events = [
      ...description.matchAll(/(?:Warning +Failed|Normal +Passed)InflightCheck .* inflight-check +(.*)/g),
    ].filter(([, message]) => !tolerated || !message.includes(tolerated));
    expect(events.map(([, message]) => message).sort()).toEqual(
      [...texts].sort().map((text) => expect.stringContaining(text)),
    );
  };
  return eventually(check, { intervalMs: 500 });
}

export function expectEvent({ client }: LocalCluster, name: string, text: string) {
  return eventually(async () => {
    const events = await client.list(Event, { fields: { 'involvedObject.name': name } });
    expect(events.map(({ message }) => message)).toContainEqual(expect.stringContaining(text));
  });
}

export function runManager({ kubeconfigPath }: ClusterAccess, ...flags: string[]) {
  return spawnManager(['run', '--controllers=inflight-check', `--kubeconfig=${kubeconfigPath}`, ...flags]);
}

/** Makes a stuck node for each thing that the checks read from Karpenter. */
export async function addKarpenterNodes(cluster: LocalCluster) {
  const { client } = cluster;
  const startupTaints = [{ key: 'my.startup.taint', effect: 'NoSchedule' }];
  const nodeClassRef = { group: 'example.test', kind: 'NodeClass', name: 'default' };
  const create = (apiVersion: string, kind: string, metadata: object, spec: object) =>
    client.create({ apiVersion, kind, metadata, spec });
  const addClaim = async (name: string, spec: object, capacity = {}) => {
    const metadata = { name, finalizers: ['karpenter.sh/termination'] };
    const claim = await create('karpenter.sh/v1', 'NodeClaim', metadata, {
      nodeClassRef,
      requirements: [],
      ...spec,
    });
    return client.updateStatus({ ...claim, status: { providerID: `example://${name}`, capacity } });
  };
  const labelled = (labels: object) => ({ metadata: { labels }, spec: { taints: startupTaints } });
  const initialized = { labels: { 'karpenter.sh/nodepool': 'pool', 'karpenter.sh/initialized': 'true' } };

  const template = { spec: { nodeClassRef, requirements: [], startupTaints } };
  await create('karpenter.sh/v1', 'NodePool', { name: 'pool' }, { template });
  await create('karpenter.sh/v1alpha5', 'Provisioner', { name: 'old' }, { startupTaints });
  await addNode(cluster, 'pooled', labelled({ 'karpenter.sh/nodepool': 'pool' }));
  await addNode(cluster, 'provisioned', labelled({ 'karpenter.sh/provisioner-name': 'old' }));

  await addClaim('claimed', { startupTaints, resources: { requests: { 'fake.com/vendor-a': '1' } } });
  await addNode(cluster, 'claimed', labelled({}));

  await addClaim('small', { resources: { requests: { memory: '1Gi' } } }, { memory: '128Gi' });
  await addNode(cluster, 'small', { metadata: initialized, status: { capacity: { memory: '64Gi' } } });

  const unborn = await addClaim('unborn-claim', {});
  const step = (type: string, status: string, reason: string) => ({
    type,
    status,
    reason,
    message: '',
    lastTransitionTime: '2024-01-01T00:00:00Z',
  });
  const conditions = [
    step('Initialized', 'Unknown', 'AwaitingReconciliation'),
    step('Launched', 'True', 'Launched'),
    step('Registered', 'Unknown', 'NodeNotFound'),
  ];
  await client.updateStatus({ ...unborn, status: { ...unborn.status, conditions } });

  await addClaim('leaving', { terminationGracePeriod: '1h' });
  await addNode(cluster, 'leaving', { metadata: initialized });
  await addPod(cluster, 'leaving', { name: 'job', annotations: { 'karpenter.sh/do-not-disrupt': 'true' } });
  await kubectl(cluster.kubeconfigPath, ['delete', 'nodeclaim/leaving', '--wait=false']);
}

/** What `addKarpenterNodes` is reported as, with no time allowed for initialization. */
export async function expectKarpenterFindings(cluster: LocalCluster) {
  const taint = 'Startup taint "my.startup.taint:NoSchedule" is still on the node';
  // With no time allowed, a node may be checked before the manager has found that its template's kind is served.
  const interim = 'Karpenter has not marked the node initialized';
  await expectDescribed(cluster, 'pooled', [taint], interim);
  await expectDescribed(cluster, 'provisioned', [taint], interim);
  await expectDescribed(cluster, 'claimed', [
    taint,
    'Expected resource "fake.com/vendor-a" didn\'t register',
  ]);
  await expectDescribed(cluster, 'small', [
    'Expected 128Gi of resource memory, but found 64Gi (50.0% of expected)',
  ]);
  await expectEvent(cluster, 'unborn-claim', 'NodeClaim has no node: Registered=Unknown: NodeNotFound');
  await expectDescribed(cluster, 'leaving', [
    'Drain deadline is',
    "Can't drain node, pod default/job has do not disrupt",
  ]);
}
