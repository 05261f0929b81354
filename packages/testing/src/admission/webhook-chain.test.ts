import {
  ConfigMap,
  defineMutator,
  defineValidator,
  DeniedError,
  Namespace,
  SelfSubjectReview,
  SubjectAccessReview,
} from '@evenkeel/runtime';
import { createTestCluster } from '../index';
import { clusterWith, settings, site, Website, websiteController } from '../website.fixture';

const mutator = (mutate, more = {}) =>
  defineMutator({ name: 'mutate.example.dev', for: Website, mutate, ...more });
const validator = (validate, more = {}) =>
  defineValidator({ name: 'validate.example.dev', for: Website, validate, ...more });
const refuse = () => Promise.reject(new DeniedError('no'));
const clusterOf = (...webhooks) => createTestCluster({ kinds: [Website], webhooks });
const withSpec = (object, spec) => ({ ...object, spec: { ...object.spec, ...spec } });

test('mutators come first, then the schema, then validators', async () => {
  const validate = jest.fn();
  const cluster = clusterOf(
    validator(validate),
    mutator(({ object }) => withSpec(object, { image: 'filled', typo: 1 })),
  );
  await expect(cluster.create({ ...site, spec: { replicas: -1 } })).rejects.toMatchObject({ code: 422 });
  expect(validate).not.toHaveBeenCalled();
  expect((await cluster.create({ ...site, spec: {} })).spec).toEqual({ image: 'filled', replicas: 1 });
  expect(validate.mock.calls[0][0].object.spec).toEqual({ image: 'filled', replicas: 1 });
});

test('a mutator that fails on an invalid object tells the user what is wrong with it', async () => {
  const cluster = clusterOf(mutator(({ object }) => withSpec(object, { image: object.spec.image.trim() })));
  await expect(cluster.create({ ...site, spec: {} })).rejects.toMatchObject({
    code: 422,
    message: expect.stringContaining("spec: must have required property 'image'"),
  });
});

test('the wildcard is the resource and each of its subresources', async () => {
  const seen = [];
  const cluster = clusterOf(
    validator(({ subresource }) => void seen.push(subresource), { subresources: ['*'] }),
  );
  await cluster.create(site);
  await cluster.patch(Website, site, { status: { note: 'a' } }, { subresource: 'status' });
  expect(seen).toEqual([undefined, 'status']);
});

test('every kind of write is judged, but no seed', async () => {
  const seen = [];
  const operations = ['CREATE', 'UPDATE', 'DELETE'];
  const cluster = clusterOf(
    validator(({ operation, dryRun }) => void seen.push(dryRun ? 'dry' : operation), { operations }),
  );
  const stored = await cluster.apply(site);
  await cluster.update(stored);
  await cluster.patch(Website, site, { spec: { replicas: 2 } }, { dryRun: true });
  await cluster.patch(Website, site, { status: { note: 'a' } }, { subresource: 'status' });
  await cluster.delete(Website, site);
  cluster.seed(site);
  expect(seen).toEqual(['CREATE', 'UPDATE', 'dry', 'DELETE']);
});

test("a denial reads like a real server's, shows its warnings and stores nothing", async () => {
  const cluster = clusterOf(validator((_, { warn }) => (warn('careful'), refuse())));
  await expect(cluster.create(site)).rejects.toMatchObject({
    code: 403,
    message: 'admission webhook "validate.example.dev" denied the request: no',
  });
  expect(cluster).toHaveLogged({ level: 'warn', fields: { warning: 'careful' } });
  expect(cluster.list(Website)).toEqual([]);
});

test('an object selector matches the old object or the new', async () => {
  const cluster = clusterOf(validator(refuse, { objectSelector: 'guarded' }));
  await cluster.create(site);
  await expect(cluster.patch(Website, site, { metadata: { labels: { guarded: '' } } })).rejects.toThrow(
    'denied',
  );
  const guarded = cluster.seed({ ...site, metadata: { name: 'other', labels: { guarded: '' } } });
  await expect(cluster.patch(Website, guarded, { metadata: { labels: null } })).rejects.toThrow('denied');
});

test('a namespace selector goes by the labels of the namespace', async () => {
  const cluster = clusterOf(validator(refuse, { namespaceSelector: 'guarded' }));
  await cluster.create(site);
  await cluster.patch(Namespace, { name: 'web' }, { metadata: { labels: { guarded: '' } } });
  await expect(cluster.patch(Website, site, {})).rejects.toThrow('denied');
});

test('a mutator sees no generated name, and is called again after another has changed the object', async () => {
  const copyReplicas = jest.fn(({ object }) => withSpec(object, { image: `image:${object.spec.replicas}` }));
  const cluster = clusterOf(
    mutator(copyReplicas),
    mutator(({ object }) => withSpec(object, { replicas: 3 }), { name: 'later.example.dev' }),
  );
  const stored = await cluster.create({ ...site, metadata: { generateName: 'site-' } });
  expect(stored).toMatchObject({
    metadata: { name: expect.stringMatching(/^site-/) },
    spec: { image: 'image:3' },
  });
  expect(copyReplicas.mock.calls.map(([{ object }]) => object.metadata.name)).toEqual([undefined, undefined]);
});

test('two writes that wait for a webhook together both take effect', async () => {
  const cluster = clusterOf(validator(() => new Promise(setImmediate)));
  cluster.seed(site);
  await Promise.all(
    ['a', 'b'].map((key) => cluster.patch(Website, site, { metadata: { labels: { [key]: '' } } })),
  );
  expect(cluster.get(Website, site).metadata.labels).toEqual({ a: '', b: '' });
});

test('webhooks see who writes: a user, or the controllers', async () => {
  const users = [];
  const webhooks = [
    validator(({ user }) => void users.push(user.username), { subresources: ['', 'status'] }),
  ];
  const cluster = createTestCluster({
    controllers: [websiteController()],
    webhooks,
    managerUser: { username: 'operator' },
  });
  cluster.seed(Namespace.manifest({ metadata: { name: 'web' } }));
  await cluster.as({ username: 'ada' }).create(site);
  await cluster.settle();
  expect(users).toEqual(['ada', 'operator']);
});

test('reviews are answered, and are neither stored nor counted as writes', async () => {
  const review = (user) =>
    SubjectAccessReview.manifest({ metadata: {}, spec: { user, resourceAttributes: { verb: 'get' } } });
  const answers = [];
  const cluster = clusterWith(
    async (_, { client }) => {
      for (const user of ['ada', 'bob']) answers.push((await client.create(review(user))).status.allowed);
    },
    { access: [{ kind: SubjectAccessReview, verbs: ['create'] }] },
    { authorize: ({ user }) => user === 'ada' },
  );
  await cluster.settle();
  expect(answers).toEqual([true, false]);
  expect([cluster.writes, cluster.list(SubjectAccessReview)]).toEqual([[], []]);
  const { status } = await cluster
    .as({ username: 'ada' })
    .create(SelfSubjectReview.manifest({ metadata: {} }));
  expect(status.userInfo).toEqual({ username: 'ada' });
});

test("a handler's client reads the cluster", async () => {
  const check = async (_, { client }) => ((await client.get(ConfigMap, settings())) ? undefined : refuse());
  const cluster = clusterOf(validator(check, { access: [{ kind: ConfigMap, verbs: ['get'] }] }));
  await expect(cluster.create(site)).rejects.toThrow('denied');
  cluster.seed(settings());
  expect(await cluster.create(site)).toMatchObject({ kind: 'Website' });
});
