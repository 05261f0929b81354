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
  expect(error.message).toMatch(/\d+ × patch ConfigMap web\/settings \(by red\)/);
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
