import { createTestCluster } from '@evenkeel/testing';
import fc from 'fast-check';
import {
  ConfigMap,
  createManager,
  defineController,
  defineIndex,
  defineView,
  Namespace,
  rbacFor,
} from '../../index';
import { seeded } from '../../seeded.fixture';
import { planShards } from './plan';
import { shardOf } from './shard-key';

describe('the shard of an object', () => {
  it('is the same in every release', () => {
    // The first four bytes of SHA-256("default") are 37 a8 ee c1.
    expect([shardOf('default/a', 256), shardOf('default/a', 7)]).toEqual([0xc1, 0x37a8eec1 % 7]);
  });

  it("is its namespace's, whatever its name", () => {
    expect(new Set(['team', 'team/a', 'team/b'].map((key) => shardOf(key, 256))).size).toBe(1);
  });
});

describe('the plan', () => {
  const names = fc.constantFrom(...'abcdefg');
  const members = fc.uniqueArray(names, { minLength: 1 });
  const holders = fc.array(fc.option(names, { nil: undefined }), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  const share = (owners, member) => owners.filter((owner) => owner === member).length;

  it('gives every shard to a member, in shares that differ by one at most', () => {
    fc.assert(
      fc.property(holders, members, (held, all) => {
        const shares = all.map((member) => share(planShards(held, all), member));
        expect(shares.reduce((sum, count) => sum + count)).toBe(held.length);
        expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
      }),
      seeded(),
    );
  });

  it('moves only the share of one that joins or leaves', () => {
    fc.assert(
      fc.property(holders, members, (held, all) => {
        const before = planShards(held, all);
        const joined = planShards(before, [...all, 'c2']);
        expect(joined.filter((owner, shard) => owner !== before[shard] && owner !== 'c2')).toEqual([]);
        const [leaver, ...rest] = [...all, 'c2'];
        const left = planShards(joined, rest);
        expect(joined.filter((owner, shard) => owner !== left[shard] && owner !== leaver)).toEqual([]);
      }),
      seeded(),
    );
  });

  it('takes no further shard from anyone, however far a handover has got', () => {
    const steps = fc.array(fc.constantFrom('waiting', 'released', 'claimed'), {
      minLength: 40,
      maxLength: 40,
    });
    fc.assert(
      fc.property(holders, members, steps, (held, all, step) => {
        const plan = planShards(held, all);
        const midway = held.map((holder, shard) => {
          if (holder === plan[shard] || step[shard] === 'waiting') return holder;
          return step[shard] === 'claimed' ? plan[shard] : undefined;
        });
        const again = planShards(midway, all.toReversed());
        expect(plan.filter((owner, shard) => midway[shard] === owner && again[shard] !== owner)).toEqual([]);
      }),
      seeded(),
    );
  });
});

describe('a view that is local to the shard', () => {
  const local = defineView(ConfigMap, { shardLocal: true });
  const namespaces = defineView(Namespace, { shardLocal: true });
  const byName = defineIndex(local, ({ metadata }) => metadata.name);

  /** What a reconcile of `team/a` finds, or the name of the error. */
  async function outcomeOf(read, reads = []) {
    let outcome;
    const controller = defineController({
      name: 'reader',
      for: local,
      shardable: true,
      reads: [byName, namespaces, ...reads],
      reconcile({ metadata }, { cache }) {
        if (metadata.namespace !== 'team') return;
        try {
          outcome = [read(cache)].flat().map((object) => object.metadata.namespace ?? object.metadata.name);
        } catch (error) {
          outcome = error.name;
        }
      },
    });
    const cluster = createTestCluster({ controllers: [controller] });
    for (const namespace of ['team', 'other']) {
      cluster.seed(Namespace.manifest({ metadata: { name: namespace } }));
      cluster.seed(ConfigMap.manifest({ metadata: { namespace, name: 'a' } }));
    }
    await cluster.settle();
    return outcome;
  }

  it.each([
    ['get', (namespace) => (cache) => cache.get(local, { namespace, name: 'a' })],
    ['get by the bare kind', (namespace) => (cache) => cache.get(ConfigMap, { namespace, name: 'a' })],
    ['get of the Namespace', (name) => (cache) => cache.get(namespaces, { name })],
    ['list', (namespace) => (cache) => cache.list(local, { namespace })],
    ['lookup', (namespace) => (cache) => cache.lookup(byName, 'a', { namespace })],
  ])("allows %s in the object's own namespace alone, even unsharded", async (_, readIn) => {
    expect([await outcomeOf(readIn('team')), await outcomeOf(readIn('other'))]).toEqual([
      ['team'],
      'NotCachedError',
    ]);
  });

  it('refuses a read across namespaces, unless the controller also declares the view as global', async () => {
    expect(await outcomeOf((cache) => cache.list(local))).toBe('NotCachedError');
    expect(await outcomeOf((cache) => cache.lookup(byName, 'a'))).toBe('NotCachedError');
    expect(await outcomeOf((cache) => cache.list(ConfigMap), [ConfigMap])).toEqual(['other', 'team']);
  });

  it('is closed to tasks', async () => {
    const tasks = [
      { name: 'count', run: async ({ cache }) => void cache.list(local, { namespace: 'team' }) },
    ];
    const controller = defineController({ name: 'a', for: local, shardable: true, tasks, reconcile() {} });
    await expect(createTestCluster({ controllers: [controller] }).settle()).rejects.toThrow('`shardLocal`');
  });

  it('needs a shardable controller', () => {
    expect(() => defineController({ name: 'a', for: local, reconcile() {} })).toThrow('is not `shardable`');
  });
});

describe('the option', () => {
  const leaderElection = { name: 'main', namespace: 'operator' };

  it.each([0, 1.5, 257, Number.NaN])('refuses %d shards', (shards) => {
    expect(() => createManager({ controllers: [], leaderElection: { ...leaderElection, shards } })).toThrow(
      'from 1 to 256',
    );
  });

  it('widens the rights on Leases only for those who use it', () => {
    const verbs = (shards) =>
      rbacFor([], { leaderElection: { ...leaderElection, shards } }).namespaces.operator[0].verbs;
    expect([verbs(undefined), verbs(4)]).toEqual([['create'], ['create', 'delete', 'list', 'update']]);
  });
});
