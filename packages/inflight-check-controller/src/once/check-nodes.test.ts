import { type Client, ConfigMap, ForbiddenError, Pod, VolumeAttachment } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { DISRUPTED, scaleDown, setUp } from '../cluster.fixture';
import type { NodeCheck } from '../index';
import { checkNodes } from './check-nodes';

/** A client that can only list. */
function lister(client: Client, forbidden?: object) {
  const listed: string[] = [];
  const list: Client['list'] = (kind, options) => {
    listed.push(kind.kind);
    if (kind === forbidden) return Promise.reject(new ForbiddenError('no right', 403, 'Forbidden'));
    return client.list(kind, options);
  };
  return { client: { list } as Client, listed };
}

function withNodes(count: number, spec = {}) {
  const world = setUp({}, createTestCluster());
  for (let index = 0; index < count; index++) {
    world.node({ metadata: { name: `n${index}`, labels: { even: `${index % 2 === 0}` } }, spec });
    world.pod(`p${index}`, { spec: { nodeName: `n${index}` } });
  }
  world.budget('db');
  return world;
}

test('a healthy cluster is checked without listing a pod', async () => {
  const { client, listed } = lister(withNodes(2).cluster.client);
  expect(await checkNodes(client)).toEqual({ nodes: ['n0', 'n1'], findings: [], errors: [] });
  expect(listed).toEqual(['Node', 'NodeClaim', 'NodePool', 'Machine']);
});

test.each([
  [3, 3],
  [21, 1],
])('the pods of %i nodes take %i lists', async (nodes, lists) => {
  const { client, listed } = lister(withNodes(nodes).cluster.client);
  const { findings } = await checkNodes(client, { assumeDrain: true });
  expect(findings).toHaveLength(nodes);
  for (const { node, detail } of findings) expect(detail).toContain(`pod shop/p${node.slice(1)};`);
  expect(listed.filter((kind) => kind === 'Pod')).toHaveLength(lists);
});

test('nodes are chosen by name and by selector', async () => {
  const { client } = withNodes(3).cluster;
  expect(await checkNodes(client, { selector: 'even=true' })).toMatchObject({ nodes: ['n0', 'n2'] });
  expect(await checkNodes(client, { names: ['n1', 'typo'] })).toMatchObject({
    nodes: ['n1'],
    errors: ['node "typo" not found'],
  });
});

test('a list that is refused and a check that throws are errors that hide no finding', async () => {
  const { client } = lister(withNodes(1, { taints: [DISRUPTED] }).cluster.client, VolumeAttachment);
  const broken: NodeCheck = { name: 'broken', run: () => JSON.parse('{') };
  expect(await checkNodes(client, { checks: [broken] })).toMatchObject({
    findings: [{ reason: 'CannotSee' }, { node: 'n0', check: 'termination', reason: 'BudgetBlocksEviction' }],
    errors: [
      'cannot list volumeattachments, so the findings may be incomplete: no right',
      expect.stringContaining('check broken failed on node n0: '),
    ],
  });
});

test('with pods out of sight, no volume is called unused and nothing is ruled out', async () => {
  const world = withNodes(0);
  world.node({ spec: { taints: [scaleDown(180)] } });
  world.attachment('mounted');
  const { findings } = await checkNodes(lister(world.cluster.client, Pod).client, {
    names: ['n'],
    now: world.cluster.clock.now(),
  });
  expect(findings).toMatchObject([
    { reason: 'CannotSee', message: "Can't see all pods" },
    { reason: 'DrainStalled', detail: 'for 3h; nothing is ruled out' },
  ]);
});

test('a check of your own reads any kind', async () => {
  const { cluster, messages } = withNodes(2);
  await cluster.create(ConfigMap.manifest({ metadata: { namespace: 'ops', name: 'n1' } }));
  const retired: NodeCheck = {
    name: 'retired',
    reads: [ConfigMap],
    run: ({ metadata: { name } }, { cache }) =>
      cache.get(ConfigMap, { namespace: 'ops', name }) ? [{ reason: 'R', message: name, advice: '' }] : [],
  };
  expect(await messages({ checks: [retired] })).toEqual(['n1']);
});
