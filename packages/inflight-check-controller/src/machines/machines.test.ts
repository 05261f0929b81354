import { declareKind } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { condition, deleted, setUp } from '../cluster.fixture';
import { NodeClaim, NodePool } from '../cluster/karpenter';
import { inflightCheckController } from '../index';

const AWAITING = condition(
  'Initialized=Unknown',
  'AwaitingReconciliation',
  'object is awaiting reconciliation',
);
const NOT_FOUND = condition('Registered=Unknown', 'NodeNotFound', 'Node not registered with cluster');
const LAUNCHED = condition('Launched=True');
const IN_POOL = { 'karpenter.sh/nodepool': 'pool' };

describe('a NodeClaim', () => {
  test('with no node is reported after five minutes, until one comes', async () => {
    const { cluster, claim, node, events, findings } = setUp();
    const stored = claim({ status: { conditions: [AWAITING, LAUNCHED, NOT_FOUND] } }, '0s');
    await cluster.advance('4m59s');
    expect(events()).toEqual([]);
    await cluster.advance('1s');
    const message =
      'NodeClaim has no node: Registered=Unknown: NodeNotFound: Node not registered with cluster';
    expect(cluster).toHaveEvent({ object: stored, message: new RegExp(message) });
    expect(await findings({ names: ['nodeclaim/claim'] })).toMatchObject([
      { node: 'nodeclaim/claim', message, age: '5m' },
    ]);
    node({}, '0s');
    cluster.setStatus(NodeClaim, stored, { conditions: [condition('Registered=True')] });
    await cluster.settle();
    expect(cluster).toHaveEvent({ object: stored, reason: 'PassedInflightCheck' });
  });

  test('whose launch has failed is reported at once', async () => {
    const { claim, messages } = setUp();
    const conditions = [AWAITING, condition('Launched=Unknown', 'LaunchFailed', 'quota exceeded'), NOT_FOUND];
    claim({ status: { providerID: undefined, conditions } }, '0s');
    expect(await messages()).toEqual([
      'NodeClaim has no node: Launched=Unknown: LaunchFailed: quota exceeded',
    ]);
  });

  test('that cannot register its node is quoted there at once, by the first condition that failed', async () => {
    const { claim, node, findings } = setUp();
    node({}, '1m');
    claim(
      {
        status: {
          conditions: [AWAITING, LAUNCHED, condition('Registered=False', 'UnregisteredTaintNotFound')],
        },
      },
      '2m',
    );
    expect(await findings()).toMatchObject([
      { node: 'n', message: expect.stringMatching(/: Registered=False: UnregisteredTaintNotFound$/) },
    ]);
  });

  test.each([
    [29, []],
    [30, ['DeletionStalled']],
  ])('deleted %i minutes ago, with no node', async (minutes, expected) => {
    const { claim, reasons } = setUp();
    claim({ metadata: deleted('karpenter.sh/termination', minutes) });
    expect(await reasons()).toEqual(expected);
  });
});

describe('a NodePool', () => {
  function failing(times: number) {
    const world = setUp();
    world.seed(NodePool, 'pool', {});
    const attempt = async () => {
      const claim = world.claim(
        { metadata: { labels: IN_POOL }, status: { conditions: [LAUNCHED, NOT_FOUND] } },
        '0s',
      );
      await world.cluster.advance('10s');
      return claim;
    };
    const fail = async () => {
      for (let turn = 0; turn < times; turn++) {
        await world.cluster.delete(NodeClaim, await attempt());
        await world.cluster.settle();
      }
    };
    return { ...world, attempt, fail };
  }

  test('that loses three claims in a row is reported, until one registers', async () => {
    const { cluster, node, attempt, fail, events } = failing(3);
    await fail();
    expect(events()).toEqual([
      expect.stringMatching(/keep failing .*3 failed, the last with: Registered=Unknown/),
    ]);
    const claim = await attempt();
    node({}, '0s');
    cluster.setStatus(NodeClaim, claim, { conditions: [condition('Registered=True')] });
    await cluster.settle();
    expect(events().at(-1)).toBe('Inflight checks pass again');
  });

  test('forgets a failure after an hour', async () => {
    const { cluster, fail, events } = failing(2);
    await fail();
    await cluster.advance('1h');
    await fail();
    expect(events()).toEqual([]);
  });

  test("is reported on Karpenter's word, and found by its nodes' label", async () => {
    const { seed, findings } = setUp();
    seed(NodePool, 'pool', {
      status: { conditions: [condition('NodeRegistrationHealthy=False', 'RegistrationFailed')] },
    });
    expect(await findings({ selector: IN_POOL })).toMatchObject([
      {
        node: 'nodepool/pool',
        reason: 'PoolFailing',
        detail: 'NodeRegistrationHealthy=False: RegistrationFailed',
      },
    ]);
  });
});

describe('a Machine', () => {
  test.each(['v1alpha4', 'v1beta1', 'v1beta2', 'v1'])('is read at %s', async (version) => {
    const kind = declareKind({ group: 'cluster.x-k8s.io', version, kind: 'Machine' });
    const cluster = createTestCluster({ controllers: [inflightCheckController()], kinds: [kind] });
    const { seed, events, findings } = setUp({}, cluster);
    const conditions = [
      condition('Ready=False', 'NotReady'),
      condition('InfrastructureReady=False', 'NoHost'),
    ];
    seed(kind, 'm', { status: { conditions } });
    await cluster.settle();
    const message = 'Machine has no node: InfrastructureReady=False: NoHost';
    expect(events()).toEqual([expect.stringContaining(message)]);
    expect(await findings()).toMatchObject([{ node: 'machine/shop/m', message }]);
  });

  const nodeRef = { name: 'elsewhere' };
  test.each([
    ['is young', {}, '9m', []],
    ['has its node in another cluster', { nodeRef }, '2h', []],
    ['has failed', { failureReason: 'CreateError' }, '0s', ['CreateError']],
    [
      'has failed, in v1beta2',
      { deprecated: { v1beta1: { failureMessage: 'no image' } } },
      '0s',
      ['no image'],
    ],
    [
      'has lost its node',
      { nodeRef, conditions: [condition('NodeHealthy=False', 'NodeNotFound')] },
      '2h',
      ['its Node elsewhere is gone'],
    ],
    ['says nothing', { phase: 'Pending' }, '10m', ['its phase is Pending, and no condition says why']],
  ])('that %s', async (_, status, age, causes) => {
    const { machine, messages } = setUp();
    machine({ status }, age);
    expect(await messages()).toEqual(causes.map((cause) => `Machine has no node: ${cause}`));
  });
});
