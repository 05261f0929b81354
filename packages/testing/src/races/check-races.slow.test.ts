import { ConfigMap, Deployment, own, Secret } from '@evenkeel/runtime';
import { checkRaces } from '../index';
import { site, Website, websiteController } from '../website.fixture';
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

const buggy = scenarioOf(hastyJudge, keyThenApp);
const pruning = () => scaler(() => ({ prune: true }));

describe('a failure', () => {
  test('is a short story, the same every time, and its token replays it', async () => {
    const { message, token } = await raceIn(buggy);
    expect(message.split('\n')).toEqual([
      'In this order of events, the scenario ends differently:',
      '  The test created Secret default/key, but the watch of Secret lagged.',
      '  `judge` (default/shop) read Secret default/key before its watch delivered it, and wrote `status.phase: Failed` to App default/shop, which never changed again.',
      '  The watch of Secret caught up.',
      'In the end:',
      '  App default/shop: .status.phase is "Failed", not "Ready"',
      'In the usual order:',
      '  `judge` (default/shop) wrote `status.phase: Ready` to App default/shop.',
      `To run only this order, pass { replay: '${token}' }.`,
    ]);
    expect((await raceIn(buggy)).message).toBe(message);
    let runs = 0;
    expect((await raceIn((tools) => (runs++, buggy(tools)), { replay: token })).message).toBe(message);
    expect(runs).toBe(3);
  });

  test('stays short, however many writes follow the wrong turn', async () => {
    const busy = () =>
      judge(
        async ({ cache, client }) => {
          const data = { hasKey: `${cache.get(Secret, key) !== undefined}` };
          for (let i = 0; i < 15; i++) await client.apply(configMap(`part-${i}`, data));
          return true;
        },
        { writes: [ConfigMap] },
      );
    const [story] = (await raceIn(scenarioOf(busy, keyThenApp))).message.split('\nIn the end');
    expect(story.split('\n').slice(1)).toEqual([
      expect.stringContaining('the watch of Secret lagged'),
      expect.stringMatching(/read Secret default\/key before .* created ConfigMap default\/part-0/),
      expect.stringContaining('caught up'),
    ]);
  });

  test('names the item that a list of objects lacks', async () => {
    const { message } = await raceIn(async (tools) => {
      const cluster = tools.createCluster({ controllers: () => [hastyJudge()] });
      await keyThenApp(cluster);
      const isReady = cluster.get(App, app()).status.phase === 'Ready';
      return [{ name: 'always' }, ...(isReady ? [{ name: 'ready' }] : [])];
    });
    expect(message).toContain('returned: lacks {"name":"ready"}\n');
  });

  test('leaves out what apply notes for itself', async () => {
    const { message } = await raceIn(
      scenarioOf(
        () => scaler(deletesTheNext),
        async (cluster) => {
          for (const size of [3, 2, 1]) {
            await cluster.apply(app(size));
            await cluster.settle();
          }
        },
      ),
    );
    expect(message).toMatch(/The test wrote `spec.size: \d` to App/);
    expect(message).not.toContain('annotations');
  });

  test('no longer replays after its cure', async () => {
    const { token } = await raceIn(buggy);
    const cured = scenarioOf(() => judge(({ client }) => client.get(Secret, key)), keyThenApp);
    expect((await checkRaces(cured, { replay: token })).summary).toBe('Replayed one order.');
    expect((await checkRaces(cured, { replay: '000000001' })).summary).toMatch(/reached 0 of the token's 1/);
  });

  test.each([1, 2, 3])(
    'that needs two deviations is found with seed %i, and shrunk to them',
    async (seed) => {
      const eitherWillDo = () =>
        controller(
          'judge',
          ({ status }, { cache }) => {
            const isFound = cache.get(Secret, key) ?? cache.get(ConfigMap, named('key'));
            return status ? undefined : { status: { phase: isFound ? 'Ready' : 'Failed' } };
          },
          { reads: [Secret, ConfigMap] },
        );
      const scenario = scenarioOf(eitherWillDo, async (cluster) => {
        await cluster.create(configMap('key'));
        await keyThenApp(cluster);
      });
      const { message, token } = await raceIn(scenario, { seed });
      expect(message).toMatch(/watch of Secret lagged/);
      expect(message).toMatch(/watch of ConfigMap lagged/);
      expect(token.split('-')).toHaveLength(2);
    },
  );

  test('may be a reconcile that never succeeds again', async () => {
    const rigid = () =>
      controller(
        'rigid',
        async ({ status }, { client }) => {
          if (!status) await client.create(configMap('once'));
          return { status: { phase: 'Ready' } };
        },
        { writes: [ConfigMap] },
      );
    expect((await raceIn(scenarioOf(rigid, createApp))).message).toMatch(/then failed: .*already exists/);
  });
});

describe('no alarm', () => {
  test('where the test looks after each settle, so that no state can be skipped', async () => {
    await expectNoRace(
      scenarioOf(
        () => scaler(deletesTheNext),
        async (cluster) => {
          await createApp(cluster, 3);
          const counts = [];
          for (const size of [2, 1]) {
            counts.push(cluster.list(ConfigMap).length);
            await resize(cluster, size);
          }
          return counts;
        },
      ),
      80,
    );
  });

  test('where a restart has listed the Secret', async () => {
    await expectNoRace(
      scenarioOf(hastyJudge, async (cluster) => {
        await cluster.create(key);
        await cluster.restart();
        await createApp(cluster);
      }),
    );
  });

  test('where time has passed since the Secret was made', async () => {
    await expectNoRace(
      scenarioOf(hastyJudge, async (cluster) => {
        await cluster.create(key);
        await cluster.advance('1s');
        await createApp(cluster);
      }),
    );
  });

  test('where the test asserts on a stub in mid-scenario', async () => {
    const { discarded } = await expectNoRace(async ({ createCluster }) => {
      let seen;
      const cluster = createCluster({
        controllers: [controller('mirror', ({ spec }) => void (seen = spec.size))],
      });
      await createApp(cluster, 3);
      expect(seen).toBe(3);
      await resize(cluster, 2);
    });
    expect(discarded).toBeGreaterThan(0);
  });

  test('where the test answers what a controller made, and times and generations differ', async () => {
    await expectNoRace(
      scenarioOf(websiteController, async (cluster) => {
        await cluster.create(site);
        await cluster.settle();
        for (const image of ['nginx:2', 'nginx:3']) {
          await cluster.patch(Website, site, { spec: { image } });
          await cluster.settle();
        }
        cluster.markReady(Deployment, site);
        await cluster.advance('1m');
        cluster.markFailed(Deployment, site);
        await cluster.settle();
        cluster.markReady(Deployment, site);
        await cluster.settle();
      }),
      130,
    );
  });

  test('where the test applies an object again that usually has gone by then', async () => {
    const finalizers = [{ name: 'example.dev/slow', cleanup: () => undefined }];
    await expectNoRace(
      scenarioOf(
        () => controller('tidy', () => undefined, { finalizers }),
        async (cluster) => {
          await createApp(cluster);
          await cluster.delete(App, app());
          await cluster.settle();
          await cluster.apply(app());
          await cluster.settle();
        },
      ),
      80,
    );
  });

  test('where children have other generated names, uids and versions', async () => {
    const replacing = () =>
      controller(
        'replacer',
        async ({ spec }, { client }) => {
          const [data, all] = [{ size: `${spec.size}` }, await client.list(ConfigMap)];
          for (const old of all) if (old.data.size !== data.size) await client.delete(ConfigMap, old);
          const { metadata } =
            all.find((one) => one.data.size === data.size) ??
            (await client.create(
              ConfigMap.manifest({ metadata: { generateName: 'v-', namespace: 'default' }, data }),
            ));
          return { status: { phase: `${metadata.name} ${metadata.uid} ${metadata.resourceVersion}` } };
        },
        { writes: [ConfigMap] },
      );
    await expectNoRace(scenarioOf(replacing, threeTwoOne), 120);
  });

  test('where a controller polls the server for the work of another', async () => {
    const controllers = () => [
      controller('maker', async (_, { client }) => void (await client.apply(configMap('made'))), {
        writes: [ConfigMap],
      }),
      controller(
        'poller',
        async (_, { client }) => {
          await client.list(Secret);
          const isMade = await client.get(ConfigMap, named('made'));
          return { status: { phase: isMade ? 'Ready' : 'Waiting' }, requeueAfter: '30s' };
        },
        { writes: [ConfigMap, Secret] },
      ),
    ];
    await expectNoRace(scenarioOf(controllers, createApp));
  });

  test.each([
    ['kind', ConfigMap],
    ['own view', own(ConfigMap)],
  ])('where a controller counts on seeing its own write in the %s', async (_, view) => {
    let misses = 0;
    const trusting = () =>
      controller(
        'trusting',
        async (_, { cache, client }) => {
          await client.apply(configMap('mine'));
          if (!cache.get(view, named('mine'))) misses++;
        },
        { owns: [view] },
      );
    await expectNoRace(scenarioOf(trusting, createApp));
    expect(misses).toBe(0);
  });

  test('where a reconcile trips over an object that is not yet in its cache, and recovers', async () => {
    const careless = () => judge(({ cache }) => cache.get(Secret, key).metadata.name);
    await expectNoRace(scenarioOf(careless, keyThenApp), 30);
  });

  test('where a reconcile sleeps until its cache has caught up', async () => {
    const patient = () =>
      judge(async ({ cache, clock }) => {
        while (!cache.get(Secret, key)) await new Promise((resolve) => clock.setTimer(100, resolve));
        return true;
      });
    await expectNoRace(scenarioOf(patient, keyThenApp));
  });

  test('where a key fails in every order, and the test allows that', async () => {
    const failing = () => controller('failing', () => Promise.reject(new Error('down')));
    await expectNoRace(
      scenarioOf(failing, async (cluster) => {
        await cluster.create(app());
        await cluster.settle({ allowErrors: /down/ });
        await cluster.create(key);
        await cluster.settle();
      }),
    );
  });
});

describe('the report', () => {
  test('says when the budget ends before the single deviations do', async () => {
    const report = await checkRaces(scenarioOf(pruning, threeTwoOne), { budget: 5 });
    expect(report).toMatchObject({ runs: 5, singles: 5 });
    expect(report.untriedSingles).toBeGreaterThan(5);
    expect(report.summary).toMatch(/^The budget ended after 5 single deviations, with at least \d+ untried/);
  });

  test('says when there is nothing left to try', async () => {
    const { runs, summary } = await checkRaces(
      scenarioOf(() => controller('idle', () => undefined), createApp),
    );
    expect(runs).toBeLessThan(20);
    expect(summary).toMatch(/^Tried all \d+ single deviations, and all \d+ combinations\.$/);
  });
});

test('refuses bad options, and a scenario that proves nothing', async () => {
  await expect(checkRaces(buggy, { budget: 0 })).rejects.toThrow('budget of checkRaces is a whole number');
  await expect(checkRaces(buggy, { seed: 0.5 })).rejects.toThrow('seed of checkRaces is a whole number');
  await expect(checkRaces(buggy, { replay: 'yesterday' })).rejects.toThrow('"yesterday" is not a token');
  await expect(checkRaces(buggy, { runs: 1 })).rejects.toThrow('unknown key "runs"');
  await expect(checkRaces(scenarioOf(hastyJudge, (cluster) => cluster.create(app())))).rejects.toThrow(
    'does the scenario settle?',
  );
  let runs = 0;
  await expect(checkRaces(async (tools) => (await buggy(tools), runs++))).rejects.toThrow(
    'even with no race',
  );
});
