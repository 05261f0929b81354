import { setUp } from '../cluster.fixture';
import { NodePool } from '../cluster/karpenter';
import type { ShapeOptions } from './shape-check';

const INITIALIZED = { 'karpenter.sh/nodepool': 'pool', 'karpenter.sh/initialized': 'true' };
const LARGE = { 'node.kubernetes.io/instance-type': 'large' };
const HALF = 'Expected 128Gi of resource memory, but found 64Gi (50.0% of expected)';

function launched(shape: ShapeOptions = {}, labels: object = INITIALIZED) {
  const world = setUp({ shape });
  const capacity = { cpu: '2', memory: '67108864Ki', pods: '58', 'ephemeral-storage': '20Gi' };
  world.node(
    { metadata: { labels: { ...labels, ...LARGE } }, status: { capacity, allocatable: capacity } },
    '5m',
  );
  world.claim({
    spec: { resources: { requests: { memory: '1Gi', pods: '3', 'ephemeral-storage': '1Gi' } } },
    status: { capacity: { cpu: '4', memory: '128Gi', pods: '110', 'ephemeral-storage': '20Gi' } },
  });
  return world;
}

test("the claim's capacity is compared for what it requests, and is named as the source", async () => {
  expect(await launched().findings()).toMatchObject([
    {
      message: HALF,
      detail: 'according to NodeClaim claim',
      advice: expect.stringContaining('The node works'),
    },
    { subject: 'pods' },
  ]);
});

test('what was expected at launch outranks a template or a table that changed since', async () => {
  const { seed, findings } = launched({ instanceTypes: { large: { 'ephemeral-storage': '100Gi' } } });
  seed(NodePool, 'pool', { spec: { template: { spec: { resources: { 'ephemeral-storage': '100Gi' } } } } });
  expect((await findings()).map(({ subject }) => subject)).toEqual(['memory', 'pods']);
});

test.each([
  [{ ignoredResources: ['pods'] }, ['memory']],
  [{ resources: ['cpu'] }, ['cpu']],
  [{ threshold: 0.51 }, ['memory']],
  [{ threshold: 0.5 }, []],
])('the options %j', async (shape, subjects) => {
  expect((await launched(shape).findings()).map(({ subject }) => subject)).toEqual(subjects);
});

test('a node that is still starting is not measured', async () => {
  expect(await launched({}, {}).findings()).toEqual([]);
});

const expected = { cpu: '1100m', memory: '128Gi', 'fake.com/gpu': 1, 'fake.com/none': 0 };
test.each([
  ['a table', { large: expected }, [HALF, 'Expected resource fake.com/gpu not found']],
  ['a function', (type) => (type === 'large' ? { memory: '128Gi' } : undefined), [HALF]],
  ['a table without the type', { small: expected }, []],
  ['nothing', undefined, []],
])('with no claim, the expectation comes from %s', async (_, instanceTypes, texts) => {
  const { node, messages } = setUp({ shape: { instanceTypes } });
  node({ metadata: { labels: LARGE }, status: { capacity: { cpu: '990m', memory: '64Gi' } } });
  expect(await messages()).toEqual(texts);
});

test('a device plugin gets as long to register as the node gets to start', async () => {
  const { cluster, node, events } = setUp({ shape: { instanceTypes: { large: { 'fake.com/gpu': 1 } } } });
  node({ metadata: { labels: LARGE }, status: { capacity: { cpu: '1' } } }, '1m');
  await cluster.advance('58m');
  expect(events()).toEqual([]);
  await cluster.advance('1m');
  expect(events()).toEqual([expect.stringContaining('Expected resource fake.com/gpu not found')]);
});

test("a table that lacks the type of one of Karpenter's nodes is reported", async () => {
  const { node, messages } = setUp({ shape: { instanceTypes: {} } });
  node({ metadata: { labels: { ...INITIALIZED, 'beta.kubernetes.io/instance-type': 'constructor' } } });
  expect(await messages()).toEqual(['Instance Type "constructor" not found']);
});
