import {
  ConfigMap,
  defineController,
  defineKind,
  defineValidator,
  DeniedError,
  Type,
} from '@evenkeel/runtime';
import { checkCrashSafety, createTestCluster } from '@evenkeel/testing';
import { defineOperator } from './define-operator';

const Site = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Site',
  schema: Type.Object({ spec: Type.Object({ title: Type.String() }) }),
});
const site = (title: string) =>
  Site.manifest({ metadata: { name: 'blog', namespace: 'default' }, spec: { title } });

function siteController(domain: string) {
  let reconciles = 0;
  return defineController({
    name: 'site',
    for: Site,
    owns: [ConfigMap],
    async reconcile({ metadata: { name, namespace } }, { client, log }) {
      if (reconciles++ === 0) log.info('First reconcile');
      await client.apply(
        ConfigMap.manifest({ metadata: { name, namespace }, data: { host: `${name}.${domain}` } }),
      );
    },
  });
}

const operator = defineOperator({
  name: 'site-operator',
  options: Type.Object({ domain: Type.String({ default: 'example.test', minLength: 1 }) }),
  controllers: ({ domain }) => [siteController(domain)],
  webhooks: [
    defineValidator({
      name: 'title.example.dev',
      for: Site,
      validate({ object }) {
        if (!object.spec.title) throw new DeniedError('a site needs a title');
      },
    }),
  ],
});

describe('in the test cluster', () => {
  test('an operator brings its kinds, its controllers with their default options, and its webhooks', async () => {
    const cluster = createTestCluster({ operator });
    await expect(cluster.create(site(''))).rejects.toThrow('a site needs a title');
    await cluster.create(site('Blog'));
    await cluster.settle();
    expect(cluster.get(ConfigMap, site('Blog')).data).toEqual({ host: 'blog.example.test' });
  });

  test('`with` gives it other options, and they are checked', async () => {
    const cluster = createTestCluster({ operator: operator.with({ domain: 'other.test' }) });
    await cluster.create(site('Blog'));
    await cluster.settle();
    expect(cluster.get(ConfigMap, site('Blog')).data).toEqual({ host: 'blog.other.test' });
    expect(() => createTestCluster({ operator: operator.with({ domain: '' }) })).toThrow(/domain/);
  });

  test('a restart forgets what its controllers kept in memory', async () => {
    const cluster = createTestCluster({ operator });
    await cluster.create(site('Blog'));
    await cluster.settle();
    await cluster.restart();
    await cluster.settle();
    expect(cluster.logs.filter(({ message }) => message === 'First reconcile')).toHaveLength(2);
  });

  test('other controllers run beside its own, also in a crash check', async () => {
    const labeller = defineController({
      name: 'labeller',
      for: ConfigMap,
      writesStatus: false,
      writes: [ConfigMap],
      reconcile: async (map, { client }) =>
        void (await client.patch(ConfigMap, map, { metadata: { labels: { seen: 'yes' } } })),
    });
    const { crashPoints } = await checkCrashSafety(async ({ createCluster }) => {
      const cluster = createCluster({ operator, controllers: [labeller] });
      await cluster.create(site('Blog'));
      await cluster.settle();
      expect(cluster.get(ConfigMap, site('Blog')).metadata.labels).toEqual({ seen: 'yes' });
    });
    expect(crashPoints.length).toBeGreaterThanOrEqual(2);
  });
});

test.each([
  [{ name: 'Site_Operator' }, /An operator's name/],
  [{ controller: [] }, /controller/],
  [{ options: Type.Object({ namespace: Type.String() }) }, /Every operator has the setting "namespace"/],
  [{ options: Type.Object({ 'dns-url': Type.String() }) }, /camel case/],
  [{ options: Type.Object({ keys: Type.Array(Type.String({ format: 'password' })) }) }, /within "keys"/],
])('a definition with %j is refused', (change, message) => {
  expect(() => defineOperator({ name: 'site-operator', controllers: [], ...change })).toThrow(message);
});
