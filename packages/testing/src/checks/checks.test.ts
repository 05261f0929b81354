import { ConfigMap, defineController, Deployment, Service } from '@evenkeel/runtime';
import { checkCrashSafety, createTestCluster, NotCrashSafeError } from '../index';
import { clusterWith, settings, site, Website, websiteCluster, websiteController } from '../website.fixture';

const controller = (reconcile, more = {}) =>
  defineController({ name: 'website', for: Website, writes: [ConfigMap], reconcile, ...more });

describe('checkIdempotence', () => {
  test('passes a controller that writes only what differs', async () => {
    const cluster = websiteCluster();
    await cluster.checkIdempotence();
    expect(cluster.passes.map(({ trigger }) => trigger)).toEqual([
      'initial list',
      'idempotence check',
      'initial list',
    ]);
  });

  test('catches a status that holds the current time', async () => {
    const cluster = clusterWith((_, { clock }) => ({ status: { note: `${clock.now()}` } }));
    await expect(cluster.checkIdempotence()).rejects.toThrow(
      /a second reconcile wrote:\n {2}patch Website web\/blog status .*"note"/,
    );
  });

  test('catches a write that changes nothing', async () => {
    const cluster = clusterWith(
      async (_, { client }) => void (await client.patch(ConfigMap, settings(), {})),
      { writes: [ConfigMap] },
    );
    cluster.seed(settings());
    await expect(cluster.checkIdempotence()).rejects.toThrow('patch ConfigMap web/settings');
  });

  test('catches a controller that relies on its memory', async () => {
    const controllers = () => {
      let isDone = false;
      return [
        controller(async (_, { client }) => {
          if (!isDone) await client.create(settings({}, { name: undefined, generateName: 'once-' }));
          isDone = true;
        }),
      ];
    };
    const cluster = createTestCluster({ controllers });
    cluster.seed(site);
    await expect(cluster.checkIdempotence()).rejects.toThrow(
      /a restarted manager wrote:\n {2}create ConfigMap web\/once-/,
    );
  });
});

describe('checkCrashSafety', () => {
  const scenarioOf =
    (makeController) =>
    async ({ createCluster }) => {
      const cluster = createCluster({ controllers: () => [makeController()] });
      await cluster.create(site);
      await cluster.settle();
    };

  test('passes a safe controller, and says where it crashed it', async () => {
    expect(await checkCrashSafety(scenarioOf(websiteController))).toEqual({
      crashPoints: ['apply Deployment web/blog', 'patch Website web/blog status'],
    });
  });

  test('catches an object that is made twice', async () => {
    const careless = () =>
      controller(async (website, { client }) => {
        if (website.status?.note) return undefined;
        const { metadata } = await client.create(settings({}, { name: undefined, generateName: 'data-' }));
        return { status: { note: metadata.name } };
      });
    const check = checkCrashSafety(scenarioOf(careless));
    await expect(check).rejects.toThrow(NotCrashSafeError);
    await expect(check).rejects.toThrow(
      /step 1 of 2 \(create ConfigMap web\/data-\w+\)[^]*ConfigMap web\/data-\w+ is left over/,
    );
  });

  test('catches work that is recorded before it is done', async () => {
    const hasty = () =>
      controller(async (website, { client, saveStatus }) => {
        if (website.status?.note) return;
        await saveStatus({ note: 'done' });
        await client.apply(settings());
      });
    await expect(checkCrashSafety(scenarioOf(hasty))).rejects.toThrow('ConfigMap web/settings is missing');
  });

  test('blames the crash for an error that follows it', async () => {
    const rigid = () =>
      controller(async (website, { client }) => {
        if (!website.status) await client.create(settings());
        return { status: { note: 'made' } };
      });
    await expect(checkCrashSafety(scenarioOf(rigid))).rejects.toThrow(
      /step 1 of 2 .* the scenario failed: .*already exists/,
    );
  });

  describe('with an outside service', () => {
    const scenario =
      (idOf) =>
      async ({ createCluster, crashPoint }) => {
        const machines = new Set();
        const launch = crashPoint('launch', (website) => {
          const id = idOf(website, machines);
          machines.add(id);
          return id;
        });
        const terminate = crashPoint('terminate', (id) => machines.delete(id));
        const reconcile = async (website) => ({
          status: { note: website.status?.note ?? (await launch(website)) },
        });
        const finalizers = [
          { name: 'example.dev/machine', cleanup: async ({ status }) => void (await terminate(status.note)) },
        ];
        const cluster = createCluster({ controllers: [controller(reconcile, { finalizers })] });
        await cluster.create(site);
        await cluster.settle();
        await cluster.delete(Website, site);
        await cluster.settle();
        return machines;
      };

    test('passes calls that can be repeated', async () => {
      const { crashPoints } = await checkCrashSafety(scenario(({ metadata }) => metadata.uid));
      expect(crashPoints).toEqual([
        'patch Website web/blog',
        'launch',
        'patch Website web/blog status',
        'terminate',
        'patch Website web/blog',
      ]);
    });

    test('catches what is orphaned there', async () => {
      await expect(checkCrashSafety(scenario((_, machines) => `m${machines.size}`))).rejects.toThrow(
        /\(launch\)[^]*returned: is \["m0"\], not \[\]/,
      );
    });
  });

  test('tells randomness from a crash, and compares the rest once it is normalized', async () => {
    let made = 0;
    const random = () =>
      controller(
        async (_, { client }) =>
          void (await client.modify(
            ConfigMap,
            settings(),
            (current) => current ?? settings({ key: `${made++}` }),
          )),
      );
    await expect(checkCrashSafety(scenarioOf(random))).rejects.toThrow(
      /even with no crash[^]*\.data\.key is "1", not "0"/,
    );
    const { crashPoints } = await checkCrashSafety(scenarioOf(random), {
      normalize: ({ data, ...rest }) => rest,
    });
    expect(crashPoints).toHaveLength(1);
  });

  describe('with a list whose order a restart turns around', () => {
    const check = (manifestOf, more) => {
      let lives = 0;
      const fickle = () => {
        const names = lives++ === 0 ? ['a', 'b'] : ['b', 'a'];
        return controller(async (_, { client }) => void (await client.apply(manifestOf(names))), more);
      };
      return checkCrashSafety((tools) => ((lives = 0), scenarioOf(fickle)(tools)));
    };
    const { metadata } = settings();
    const service = (names) => {
      const ports = [{ port: 80 }];
      const loadBalancerSourceRanges = names.map((name) => `10.0.0.${name.charCodeAt(0)}/32`);
      return Service.manifest({ metadata, spec: { type: 'LoadBalancer', ports, loadBalancerSourceRanges } });
    };

    test("catches it in a pod's spec", async () => {
      const labels = { app: 'blog' };
      const deployment = (args) => {
        const template = { metadata: { labels }, spec: { containers: [{ name: 'c', image: 'mv', args }] } };
        return Deployment.manifest({ metadata, spec: { selector: { matchLabels: labels }, template } });
      };
      await expect(check(deployment, { writes: [Deployment] })).rejects.toThrow(
        'containers[0].args[0] is "b", not "a"',
      );
    });

    test('catches it in a child, and passes it in an object that others may write too', async () => {
      await expect(check(service, { owns: [Service] })).rejects.toThrow('loadBalancerSourceRanges[0] is');
      expect((await check(service, { writes: [Service] })).crashPoints).toHaveLength(1);
    });
  });

  test('compares a Set whatever its order', async () => {
    let runs = 0;
    const { crashPoints } = await checkCrashSafety(async (tools) => {
      await scenarioOf(websiteController)(tools);
      return new Set(runs++ === 0 ? ['a', 'b'] : ['b', 'a']);
    });
    expect(crashPoints).toHaveLength(2);
  });

  test('refuses an unknown option, and a scenario that proves nothing', async () => {
    await expect(checkCrashSafety(scenarioOf(websiteController), { normalise() {} })).rejects.toThrow(
      'unknown key "normalise"',
    );
    await expect(checkCrashSafety(scenarioOf(() => controller(() => undefined)))).rejects.toThrow(
      'wrote nothing',
    );
    await expect(checkCrashSafety(async () => createTestCluster())).rejects.toThrow(
      'with the createCluster that it is given',
    );
  });
});
