import { inspect, isDeepStrictEqual } from 'node:util';
import { ConfigMap, ConflictError, defineController, Secret, TerminalError } from '@evenkeel/runtime';
import { createTestCluster, NotSettledError, ReconcileError } from '../index';
import { clusterWith, settings, site, Website } from '../website.fixture';

// Each pause counts as a second, so that the test of a hanging reconcile does not wait for real.
jest.mock('../time/event-loop', () => ({
  ...jest.requireActual('../time/event-loop'),
  realPause: async () => 1000,
}));

const failing = (error) => clusterWith(() => Promise.reject(error));

test('undeclared access fails with the declaration to add, even when errors are allowed', async () => {
  const reading = clusterWith((_, { cache }) => void cache.list(Secret));
  await expect(reading.settle({ allowErrors: true })).rejects.toThrow('declare `reads: [Secret]`');
  const writing = clusterWith((_, { client }) => client.create(settings()));
  await expect(writing.settle()).rejects.toThrow(
    "declare `access: [{ kind: ConfigMap, verbs: ['create'] }]`",
  );
});

test('mutating a cached object fails, with advice', async () => {
  const cluster = clusterWith((website) => void (website.spec.image = 'other'));
  await expect(cluster.settle({ allowErrors: true })).rejects.toThrow(
    /read only property 'image'[^]*change a copy/,
  );
});

test("a reconciler's error fails the test with its object, its cause and its stack", async () => {
  const cause = new Error('no luck');
  const error = await failing(cause)
    .settle()
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ReconcileError);
  expect(error).toMatchObject({
    cause,
    message: expect.stringContaining('Controller "website" failed to reconcile web/blog: no luck'),
  });
  expect(error.stack).toContain('mistakes.test.ts');
});

test('so does a terminal error, and a conflict that never ends', async () => {
  await expect(failing(new TerminalError('hopeless')).settle()).rejects.toThrow('hopeless');
  await expect(failing(new ConflictError('always stale', 409, 'Conflict')).settle()).rejects.toThrow(
    'always stale',
  );
});

test("so does a task's error", async () => {
  const tasks = [{ name: 'sweep', run: () => Promise.reject(new Error('dusty')) }];
  await expect(clusterWith(() => undefined, { tasks }).settle()).rejects.toThrow(
    'Task "sweep" of controller "website" failed: dusty',
  );
});

test('only errors that match are allowed, and they are retried with backoff', async () => {
  await expect(failing(new Error('no luck')).settle({ allowErrors: /other/ })).rejects.toThrow('no luck');
  const cluster = failing(new Error('no luck'));
  await cluster.advance('35ms', { allowErrors: /luck/ });
  expect(cluster.passes).toHaveLength(4);
});

test('two controllers that fight fail with the object and the writes that repeat', async () => {
  const insisting = (name) =>
    defineController({
      name,
      for: Website,
      writes: [ConfigMap],
      reconcile: async (_, { client }) => void (await client.apply(settings({ colour: name }))),
    });
  const cluster = createTestCluster({ controllers: [insisting('red'), insisting('blue')] });
  cluster.seed(site);
  const error = await cluster.settle().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NotSettledError);
  expect(error.message).toMatch(/reconciled web\/blog 100 times/);
  expect(error.message).toMatch(/a fight with "blue" over ConfigMap settings at data.colour/);
});

test('so does one that requeues itself at once for ever', async () => {
  await expect(clusterWith(() => ({ requeueAfter: 0 })).settle()).rejects.toThrow(
    'reconciled web/blog 100 times',
  );
});

test('a reconcile that hangs is named', async () => {
  await expect(clusterWith(() => new Promise(() => undefined)).settle()).rejects.toThrow(
    /website: web\/blog[^]*leaveRunning/,
  );
});

test('many slow reconciles are not taken for one that hangs', async () => {
  const cluster = clusterWith(() => new Promise((resolve) => setImmediate(() => setImmediate(resolve))), {
    workers: 1,
  });
  for (let i = 0; i < 20; i++) cluster.seed({ ...site, metadata: { name: `site-${i}` } });
  await cluster.settle();
  expect(cluster.passes).toHaveLength(21);
});

test('a reconcile that polls without a pause is stopped, though it catches every error', async () => {
  const cluster = clusterWith(async (website, { client }) => {
    for (;;) await client.get(Website, website).catch(() => undefined);
  });
  await expect(cluster.settle()).rejects.toThrow('sent "get Website web/blog" 2000 times');
});

test('undeclared access fails even when the reconciler catches the error', async () => {
  const cluster = clusterWith((_, { client }) => client.create(settings()).catch(() => undefined));
  await expect(cluster.settle()).rejects.toThrow("verbs: ['create']");
});

test.each([
  ['site.spec.image = "other"', "read only property 'image'"],
  ['site.metadata.labels = {}', '.metadata.labels was added in Website web/blog'],
  ['delete site.spec.image', '.spec.image was deleted in Website web/blog'],
  ['cache.list(ConfigMap)[0].data.more = "x"', '.data.more was added in ConfigMap web/settings'],
  ['cache.list(ConfigMap)[0].metadata.finalizers.push("a.dev/c")', '.metadata.finalizers[1] was added'],
  ['return client.get(ConfigMap, ref).then((map) => { map.data.key = "x"; })', "property 'key'"],
  ['return client.modify(ConfigMap, ref, (map) => { map.data.key = "x"; return map; })', "property 'key'"],
])('a mutation fails outside strict mode too: %s', async (code, message) => {
  const sloppy = new Function('site', '{ cache, client }', 'ConfigMap', 'ref', code);
  const cluster = clusterWith((website, context) => sloppy(website, context, ConfigMap, settings()), {
    writes: [ConfigMap],
  });
  cluster.seed(settings({ key: 'value' }, { finalizers: ['a.dev/b'] }));
  await expect(cluster.settle({ allowErrors: true })).rejects.toThrow(message);
});

test('a guarded object can be cloned, compared and printed like any other', async () => {
  let seen;
  const cluster = clusterWith((website, { cache }) => {
    seen = {
      clone: structuredClone(website.spec).image,
      isEqual: isDeepStrictEqual(website.spec, { image: 'nginx:1', replicas: 1 }),
      isSame: cache.get(Website, website) === website,
      printed: inspect(website.spec),
    };
  });
  await cluster.settle();
  expect(seen).toEqual({
    clone: 'nginx:1',
    isEqual: true,
    isSame: true,
    printed: expect.stringContaining("image: 'nginx:1'"),
  });
});

test('a fault does not excuse a bug in the code that handles it', async () => {
  const cluster = clusterWith(
    async (_, { client }) => void (await client.apply(settings()).catch((error) => error.response.status)),
    { writes: [ConfigMap] },
  );
  cluster.failNext({ kind: ConfigMap }, 500);
  await expect(cluster.settle()).rejects.toThrow("reading 'status'");
});

test("a fault does not excuse another object's error", async () => {
  const cluster = clusterWith(
    async (website, { client }) => {
      if (website.metadata.name === 'blog') return void (await client.apply(settings()));
      await new Promise((resolve) => setImmediate(resolve));
      throw new TerminalError('unrelated');
    },
    { writes: [ConfigMap] },
  );
  cluster.seed({ ...site, metadata: { name: 'other' } });
  cluster.failNext({ kind: ConfigMap }, 500);
  await expect(cluster.settle()).rejects.toThrow('unrelated');
});
