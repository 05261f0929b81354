import { ConfigMap, Pod, Secret, TerminalError } from '@evenkeel/runtime';
import {
  App,
  app,
  configMap,
  controller,
  createApp,
  deletesTheNext,
  expectNoRace,
  hastyJudge,
  judge,
  key,
  keyThenApp,
  named,
  raceIn,
  resize,
  scaler,
  scenarioOf,
  threeTwoOne,
} from './races.fixture';

const storyOf = async (controllers, act) => (await raceIn(scenarioOf(controllers, act))).message;

describe('a decision for good, from a stale cache', () => {
  const histories = {
    'before the first settle': keyThenApp,
    'by seeding': async (cluster) => {
      cluster.seed(key);
      cluster.seed(app());
      await cluster.settle();
    },
    'under a running manager': async (cluster) => {
      await cluster.settle();
      await keyThenApp(cluster);
    },
    'several settles earlier': async (cluster) => {
      await cluster.create(key);
      for (const name of ['a', 'b', 'c', 'd']) {
        await cluster.settle();
        await cluster.create(configMap(name));
      }
      await createApp(cluster);
    },
  };

  test.each(Object.entries(histories))('is found when the Secret is made %s', async (_, act) => {
    expect(await storyOf(hastyJudge, act)).toContain(
      '`judge` (default/shop) read Secret default/key before its watch delivered it, and wrote `status.phase: Failed` to App default/shop, which never changed again.',
    );
  });

  test('is found behind a list', async () => {
    const lists = () => judge(({ cache }) => cache.list(Secret, { namespace: 'default' }).length > 0);
    expect(await storyOf(lists, keyThenApp)).toMatch(/read Secret default\/key before/);
  });

  test("is found by the scenario's own assertion", async () => {
    const story = await storyOf(hastyJudge, async (cluster) => {
      await keyThenApp(cluster);
      if (cluster.get(App, app()).status.phase !== 'Ready') throw new Error('not ready');
    });
    expect(story).toMatch(/read Secret default\/key before[^]*The scenario then failed: not ready/);
  });

  const waiting = (whenAbsent) => () =>
    controller(
      'judge',
      (_, { cache }) => (cache.get(Secret, key) ? { status: { phase: 'Ready' } } : whenAbsent()),
      { reads: [Secret] },
    );
  const throwing = (error) => () => {
    throw error;
  };
  const cures = {
    'asking the server': () =>
      judge(({ cache, client }) => cache.get(Secret, key) ?? client.get(Secret, key)),
    'judging again': waiting(() => ({ status: { phase: 'Failed' } })),
    'looking later': waiting(() => ({ requeueAfter: '5s' })),
    'looking again at once': waiting(() => ({ requeueAfter: 0 })),
    'an error': waiting(throwing(new Error('no key yet'))),
    'a terminal error': waiting(throwing(new TerminalError('no key yet'))),
  };

  test.each(Object.entries(cures))('is cured by %s', async (_, cured) => {
    await expectNoRace(scenarioOf(cured, keyThenApp), 30);
  });
});

describe('a state that is never seen', () => {
  test('leaves a child behind when the size goes 3, 2, 1', async () => {
    expect(await storyOf(() => scaler(deletesTheNext), threeTwoOne)).toMatch(
      /`spec.size: 2`[^]*`spec.size: 1`[^]*2 changes at once[^]*shop-2 is left over[^]*usual order[^]*deleted ConfigMap default\/shop-2/,
    );
  });

  test.each([
    ['modify', (cluster, size) => cluster.modify(App, app(), (old) => ({ ...old, spec: { size } }))],
    ['apply', (cluster, size) => cluster.apply(app(size))],
    ['the plain client', (cluster, size) => cluster.client.patch(App, app(), { spec: { size } })],
  ])('is found when the test writes with %s', async (_, write) => {
    const story = await storyOf(
      () => scaler(deletesTheNext),
      async (cluster) => {
        await cluster.apply(app(3));
        await cluster.settle();
        expect(cluster.list(ConfigMap)).toHaveLength(3);
        for (const size of [2, 1]) {
          await write(cluster, size);
          await cluster.settle();
        }
      },
    );
    expect(story).toContain('ConfigMap default/shop-2 is left over');
  });

  test('is cured by deleting all the surplus', async () => {
    const deletesAll = async ({ spec }, { cache, client }) => {
      for (const child of cache.list(ConfigMap))
        if (Number(child.metadata.name.slice(5)) >= spec.size) await client.delete(ConfigMap, child);
    };
    await expectNoRace(
      scenarioOf(() => scaler(deletesAll), threeTwoOne),
      80,
    );
  });

  test('is cured by pruning', async () => {
    await expectNoRace(
      scenarioOf(() => scaler(() => ({ prune: true })), threeTwoOne),
      80,
    );
  });

  test("is found where it is a child's, such as a pod that is terminating", async () => {
    const pod = Pod.manifest({
      metadata: { ...named('db'), finalizers: ['example.dev/kubelet'] },
      spec: { containers: [{ name: 'db', image: 'db:1' }] },
    });
    const janitor = () =>
      controller(
        'janitor',
        async ({ status }, { cache, client }) => {
          if (!status) for (const child of [pod, configMap('data')]) await client.apply(child);
          if (cache.get(Pod, pod)?.metadata.deletionTimestamp) await client.delete(ConfigMap, named('data'));
          return { status: { phase: 'Ready' } };
        },
        { owns: [Pod, ConfigMap] },
      );
    const story = await storyOf(janitor, async (cluster) => {
      await createApp(cluster);
      await cluster.delete(Pod, pod);
      await cluster.settle();
      await cluster.patch(Pod, pod, { metadata: { finalizers: null } });
      await cluster.settle();
    });
    expect(story).toMatch(
      /began to delete Pod default\/db, but the watch of Pod lagged[^]*data is left over/,
    );
  });

  test('is found where an object is deleted and made again, and the controller goes by its name', async () => {
    const forgetful = () => {
      const greeted = new Set();
      return controller(
        'greeter',
        ({ metadata: { name } }) =>
          greeted.has(name) ? undefined : (greeted.add(name), { status: { size: 1 } }),
        { forget: ({ name }) => greeted.delete(name) },
      );
    };
    const story = await storyOf(forgetful, async (cluster) => {
      await createApp(cluster);
      await cluster.delete(App, app());
      await cluster.settle();
      await createApp(cluster);
    });
    expect(story).toMatch(/deleted App default\/shop, but the watch of App lagged[^]*\.status is absent/);
  });

  test('is found where a task follows changes, and only a new list skips one', async () => {
    const scenario = async ({ createCluster }) => {
      const sizes = new Set();
      const run = ({ cache }) =>
        new Promise((resolve) => {
          cache
            .changes(App)
            .subscribe({ next: ({ object }) => sizes.add(object.spec.size), complete: resolve });
        });
      const cluster = createCluster({
        controllers: [controller('counter', () => undefined, { tasks: [{ name: 'count', run }] })],
      });
      await createApp(cluster, 3);
      cluster.list(App);
      await resize(cluster, 2, 1);
      return sizes.has(2);
    };
    expect((await raceIn(scenario)).message).toMatch(/a new list skipped|manager died/);
  });
});

describe('writers that interleave', () => {
  const members = (object) => object.spec.members ?? [];
  const joining = (join) => () =>
    ['left', 'right'].map((name) => controller(name, join(name), { writes: [App] }));
  const patching = (read, isLocked) => (name) => async (cached, context) => {
    const object = await read(cached, context);
    if (members(object).includes(name)) return;
    const metadata = isLocked ? { resourceVersion: object.metadata.resourceVersion } : {};
    await context.client.patch(App, object, { metadata, spec: { members: [...members(object), name] } });
  };
  const fromCache = (object) => object;
  const fromServer = (object, { client }) => client.get(App, object);
  const once = (join) => (name) => {
    let hasJoined = false;
    return async (object, context) => {
      if (!hasJoined) await join(name)(object, context);
      hasJoined = true;
    };
  };

  test.each([
    ['the cache', fromCache],
    ['the server', fromServer],
  ])('lose a name when they read from %s and patch with no version', async (_, read) => {
    expect(await storyOf(joining(once(patching(read, false))), createApp)).toMatch(
      /`left`[^]*`right`[^]*\.spec\.members is/,
    );
  });

  test('lose a name in a shared object, though the usual order keeps them apart', async () => {
    const registrar = () =>
      controller(
        'registrar',
        async ({ metadata: { name }, status }, { client }) => {
          if (status) return undefined;
          const { data } = await client.get(ConfigMap, named('all'));
          const names = [...new Set([...data.names.split(','), name])].sort().join();
          await client.patch(ConfigMap, named('all'), { data: { names } });
          return { status: { phase: 'Ready' } };
        },
        { writes: [ConfigMap] },
      );
    const story = await storyOf(registrar, async (cluster) => {
      await cluster.create(configMap('all', { names: 'a' }));
      for (const name of ['b', 'c']) {
        await cluster.create(app(1, name));
        await cluster.settle();
      }
    });
    expect(story).toMatch(/ConfigMap default\/all: \.data\.names is "a,[bc]", not "a,b,c"/);
  });

  test('overtake each other within one reconcile', async () => {
    const eager = () =>
      controller(
        'eager',
        async (object, { client }) => {
          const write = (name) => client.patch(App, object, { spec: { members: [name] } });
          if (!object.spec.members) await Promise.all([write('left'), write('right')]);
        },
        { writes: [App] },
      );
    expect(await storyOf(eager, createApp)).toMatch(/slow to arrive[^]*members\[0\] is "left", not "right"/);
  });

  test("undo the user's edit when they write back what they read", async () => {
    const defaulter = () =>
      controller(
        'defaulter',
        async (object, { client }) => {
          if (!object.spec.members)
            await client.patch(App, object, { spec: { ...object.spec, members: ['a'] } });
        },
        { writes: [App] },
      );
    const story = await storyOf(defaulter, async (cluster) => {
      await createApp(cluster);
      await resize(cluster, 2);
    });
    expect(story).toContain('.spec.size is 1, not 2');
  });

  const modifying =
    (name) =>
    async (object, { client }) =>
      void (await client.modify(App, object, (now) => ({
        ...now,
        spec: { ...now.spec, members: [...new Set([...members(now), name])] },
      })));

  test.each([
    ['a version', once(patching(fromCache, true))],
    ['a version from the server', once(patching(fromServer, true))],
    ['modify', once(modifying)],
  ])('are cured by %s, whoever comes first', async (_, join) => {
    await expectNoRace(scenarioOf(joining(join), createApp));
  });
});

describe('a reconcile that is cut short', () => {
  test('is found where the first of two writes marks both as done', async () => {
    const hasty = () =>
      controller(
        'hasty',
        async (_, { cache, client }) => {
          if (cache.get(ConfigMap, named('first'))) return;
          for (const name of ['first', 'second']) await client.apply(configMap(name));
        },
        { owns: [ConfigMap] },
      );
    expect(await storyOf(hasty, createApp)).toMatch(/never got the answer[^]*default\/second is missing/);
  });

  test('is found where it takes a lost answer and a lag to make a child twice', async () => {
    const generating = (find) => () =>
      controller(
        'maker',
        async (_, context) => {
          if ((await find(context)).length > 0) return;
          await context.client.create(
            ConfigMap.manifest({ metadata: { generateName: 'data-', namespace: 'default' } }),
          );
        },
        { owns: [ConfigMap] },
      );
    expect(
      await storyOf(
        generating(({ cache }) => cache.list(ConfigMap)),
        createApp,
      ),
    ).toMatch(/never got the answer[^]*watch of ConfigMap lagged[^]*is left over/);
    await expectNoRace(
      scenarioOf(
        generating(({ client }) => client.list(ConfigMap)),
        createApp,
      ),
    );
  });

  test('is found where the controller remembers the last size', async () => {
    const remembering = () => {
      let last = 0;
      return scaler(async ({ spec }, { client }) => {
        for (let i = spec.size; i < last; i++) await client.delete(ConfigMap, named(`shop-${i}`));
        last = spec.size;
      });
    };
    const story = await storyOf(remembering, async (cluster) => {
      await createApp(cluster, 2);
      cluster.list(App);
      await resize(cluster, 1);
    });
    expect(story).toMatch(/The manager died while idle[^]*shop-1 is left over/);
  });

  test('is found where an outside call comes before the finalizer, and the object goes meanwhile', async () => {
    const scenario =
      (isCareful) =>
      async ({ createCluster, crashPoint }) => {
        const machines = new Set();
        const launch = crashPoint('launch', (name) => machines.add(name));
        const name = 'example.dev/machine';
        const reconcile = async ({ metadata }, { addFinalizer }) => {
          if (isCareful) await addFinalizer(name);
          await launch(metadata.name);
          await addFinalizer(name);
        };
        const finalizers = [
          { name, onDemand: true, cleanup: ({ metadata }) => void machines.delete(metadata.name) },
        ];
        const cluster = createCluster({ controllers: [controller('cloud', reconcile, { finalizers })] });
        await createApp(cluster);
        await cluster.delete(App, app());
        await cluster.settle();
        return machines;
      };
    expect((await raceIn(scenario(false))).message).toMatch(/returned: is \["shop"\], not \[\]/);
    await expectNoRace(scenario(true));
  });
});
