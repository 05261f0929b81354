import { createTestCluster } from '@evenkeel/testing';
import {
  ApiError,
  ConfigMap,
  CustomResourceDefinition,
  defineController,
  defineKind,
  defineView,
  Deployment,
  Namespace,
  Node,
  Secret,
  Type,
} from '../index';
import { at, configMap, running, Site, site } from '../reconcile/site.fixture';
import { refusalText } from './error-text';
import { formatExplanation, formatOverview } from './format';
import { restrict } from './restrict';
import { atPaths } from './wording';

const ERRORS = { allowErrors: true };
const accountIn = (cluster, name = 'a') => cluster.explain(Site, at(name)).controllers[0];
const textIn = (cluster) => formatExplanation(cluster.explain(Site, at('a')));
const applying = (data) => ({
  writes: [ConfigMap],
  reconcile: async (_, { client }) => void (await client.apply(configMap('settings', data))),
});

test('it tells what a key waits for, why it ran, and what it wrote and skipped', async () => {
  const cluster = await running(
    {
      writes: [ConfigMap],
      async reconcile({ spec }, { cache, client }) {
        cache.list(ConfigMap, { namespace: 'default' });
        await client.apply(configMap('same'));
        await client.apply(configMap('copy', { colour: spec.colour }));
        cache.get(ConfigMap, at('missing'));
        return { status: { seen: true }, requeueAfter: '1m' };
      },
    },
    site('a', { colour: 'red' }),
  );
  await cluster.settle();
  await cluster.advance('10s');
  await cluster.patch(Site, at('a'), { spec: { colour: 'blue' } });
  await cluster.settle();
  expect(textIn(cluster)).toMatchInlineSnapshot(`
   "Site default/a

   Controller "site"
     Now          idle
     Waiting for  ConfigMap missing, which is absent
                  a list of ConfigMap
                  ConfigMap same
                  ConfigMap copy
                  its timer, in 1m
     Reconciles   0s ago: succeeded and set a timer, in under 1ms
                    woken by  Site a changed at spec.colour, by "test"
                    wrote     ConfigMap copy at data.colour
                    skipped   ConfigMap same, Site a (status)
                  10s ago: succeeded and set a timer, in under 1ms
                    woken by  initial list
                    wrote     ConfigMap same, new
                              ConfigMap copy, new
                              Site a (status) at status
   "
  `);
});

test('every cause is named, up to a limit', async () => {
  const cluster = await running({
    reads: [ConfigMap],
    reconcile: (_, { cache }) => void cache.list(ConfigMap),
  });
  await cluster.settle();
  for (let index = 0; index < 20; index++) await cluster.create(configMap(`c${index}`));
  await cluster.settle();
  const [{ causes, omitted }] = accountIn(cluster).reconciles;
  expect([causes.length, omitted]).toEqual([16, 4]);
  expect(causes[1]).toMatchObject({ event: 'added', object: { kind: 'ConfigMap', name: 'c1' } });
});

test('a failing key backs off, and its retries do not push out what began them', async () => {
  const cluster = await running({ reconcile: () => Promise.reject(new Error('no luck')) });
  await cluster.advance('1m', ERRORS);
  const { now, reconciles, problems, waitingFor } = accountIn(cluster);
  expect(now).toEqual({ state: 'backing off', failures: 14, until: waitingFor.timer });
  expect(reconciles.map(({ causes, times }) => [causes[0].event, times])).toEqual([
    ['retry', 13],
    ['initial list', 1],
  ]);
  expect(problems).toEqual([{ type: 'failing', text: 'Error: no luck' }]);
  expect(formatOverview(cluster.explain())).toMatchInlineSnapshot(`
   "Failing
     Site default/a, controller "site": 14 recent reconciles
       Error: no luck
       mostly woken by retry
   "
  `);
});

test('a key that runs holds up one that is queued', async () => {
  const cluster = await running(
    { workers: 1, reconcile: () => new Promise(() => undefined) },
    site('a'),
    site('b'),
  );
  await cluster.settle({ leaveRunning: true });
  expect(['a', 'b'].map((name) => accountIn(cluster, name).now.state)).toEqual(['running', 'queued']);
});

test('it names the selector that leaves an object out', async () => {
  const cluster = await running({ for: defineView(Site, { labels: { tier: 'web' } }) });
  await cluster.settle();
  expect(textIn(cluster)).toContain('outside the view: it does not match the label selector tier=web');
});

test('it names the CRD that a controller waits for', async () => {
  const Other = defineKind({ group: 'other.dev', version: 'v1', kind: 'Other', schema: Type.Object({}) });
  const cluster = await running({ reads: [Other] });
  await cluster.delete(CustomResourceDefinition, { name: 'others.other.dev' });
  await cluster.settle();
  expect(textIn(cluster)).toContain('not started: waiting for others.other.dev v1 to be served');
  expect(cluster.explain().notStarted).toMatchObject([{ controller: 'site' }]);
});

test('a repair is no fight, until it goes on', async () => {
  const cluster = await running(applying({ colour: 'red' }));
  const problems = [];
  await cluster.settle();
  for (let round = 0; round < 3; round++) {
    await cluster.patch(ConfigMap, at('settings'), { data: { colour: 'blue' } }, { fieldManager: 'rival' });
    await cluster.settle();
    problems.push(accountIn(cluster).problems.map(({ text }) => text));
  }
  expect(problems).toEqual([
    [],
    [],
    ['a fight with "rival" over ConfigMap settings at data.colour: put back in 3 of the last reconciles'],
  ]);
  expect(cluster.explain().keys).toMatchObject([
    { trouble: 'fighting', commonestCause: { managers: ['rival'] } },
  ]);
});

test.each([
  ['text', (now) => new Date(now).toISOString()],
  ['a sentence', (now) => `checked at ${new Date(now).toISOString()}`],
  ['seconds', (now) => Math.floor(now / 1000)],
])('it finds the current time in a status, as %s', async (_, stamp) => {
  const cluster = await running({
    reconcile: (__, { clock }) => ({ status: { checked: stamp(clock.now()) }, requeueAfter: '5s' }),
  });
  await cluster.advance('20s');
  expect(accountIn(cluster).problems).toEqual([
    {
      type: 'current time',
      text: expect.stringContaining('Site a holds the current time at status.checked'),
    },
  ]);
});

test("of a list's item it names the index and that item's manager", async () => {
  const containers = (image) => [{ name: 'hunter2', image }];
  const spec = { selector: { matchLabels: { a: 'b' } }, template: { metadata: { labels: { a: 'b' } } } };
  const web = Deployment.manifest({
    metadata: at('web'),
    spec: { ...spec, template: { ...spec.template, spec: { containers: containers('one') } } },
  });
  const cluster = await running({
    writes: [Deployment],
    reconcile: async (_, { client }) => void (await client.apply(web)),
  });
  await cluster.settle();
  const edit = { spec: { template: { spec: { containers: containers('two') } } } };
  await cluster.patch(Deployment, at('web'), edit, { fieldManager: 'editor' });
  await cluster.settle();
  expect(accountIn(cluster).reconciles.at(-2).causes).toMatchObject([
    { paths: ['spec.template.spec.containers[0].image'], managers: ['editor'] },
  ]);
  expect(textIn(cluster)).not.toMatch(/hunter2|two/);
});

describe('no value shows', () => {
  const base64 = (text) => Buffer.from(text).toString('base64');
  const secret = (password) =>
    Secret.manifest({ metadata: at('login'), data: { dburl: base64(`host=db password=${password}`) } });

  test.each([
    ['a field of the object', ({ spec }) => `bad size ${spec.size} for ${spec.owner}`, 'bad size … for …'],
    ['a part of a Secret', () => 'cannot log in with swordfish today', 'cannot log in with … today'],
    ["a Secret's key", () => 'Secret login has no dburl', 'Secret login has no …'],
    ['whatever is quoted', () => 'got "one "two" three" instead', 'got … instead'],
    ['a key from elsewhere', () => 'the cloud refused AKIA1234567890ABCDEF', 'the cloud refused …'],
    ['but names do', () => `can't use "login" in default/login`, `can't use "login" in default/login`],
  ])('in an error: %s', async (_, message, shown) => {
    const cluster = await running(
      {
        access: [{ kind: Secret, verbs: ['get'] }],
        async reconcile(object, { client }) {
          await client.get(Secret, at('login'));
          throw new Error(message(object));
        },
      },
      site('a', { size: 7, owner: 'Ann Other', secret: 'login' }),
      secret('swordfish'),
    );
    await cluster.settle(ERRORS);
    expect(accountIn(cluster).reconciles[0].error).toEqual({ text: `Error: ${shown}` });
  });

  test.each([
    ['thrown', (error) => error],
    ['wrapped', (error) => new Error('cannot apply', { cause: error })],
    ['copied', (error) => new Error(`cannot apply: ${error.message}`)],
  ])("in the server's refusal, %s", async (_, rethrown) => {
    const bad = configMap('settings', {}, { colour: 'not a label!' });
    const cluster = await running({
      writes: [ConfigMap],
      reconcile: (__, { client }) => client.apply(bad).catch((error) => Promise.reject(rethrown(error))),
    });
    await cluster.settle(ERRORS);
    expect(cluster.passes[0].error.message + cluster.passes[0].error.cause).toContain('not a label!');
    expect(accountIn(cluster).reconciles[0].error.text).toContain('422 Invalid at metadata.labels');
    expect(textIn(cluster)).not.toContain('not a label');
  });

  test("in a webhook's reason or field", () => {
    const causes = [{ field: 'spec.users[ann].role' }, { field: '"ann"' }];
    expect(refusalText(new ApiError('no', 403, 'ann may not', causes))).toBe('403 at spec.users');
  });

  test("in an error that repeats another object's status", async () => {
    const other = site('b');
    const cluster = await running(
      {
        reconcile: (_, { cache }) =>
          Promise.reject(new Error(`b says ${cache.get(Site, other).status.message}`)),
      },
      site('a'),
      other,
    );
    cluster.setStatus(Site, other, { message: 'the password is swordfish' });
    await cluster.settle(ERRORS);
    expect(accountIn(cluster).problems[0].text).toBe('Error: b says …');
    expect(accountIn(cluster, 'b').problems[0].text).toContain('swordfish');
  });

  test('in the keys of a map that are no names', async () => {
    const keys = [
      'ann@example.test',
      '10.0.0.1',
      'Ann Other',
      'tok_AKIA1234567890ABCDEF',
      'k8s.v1.cni.cncf.io/networks',
    ];
    const cluster = await running({}, site('a', { size: 1 }));
    await cluster.settle();
    await cluster.patch(Site, at('a'), { spec: Object.fromEntries(keys.map((key) => [key, 1])) });
    await cluster.settle();
    expect(accountIn(cluster).reconciles[0].causes[0].paths.sort()).toEqual([
      'spec.*',
      `spec.${keys.at(-1)}`,
    ]);
  });

  test("in the paths of a Secret's data", async () => {
    const cluster = await running(
      { reads: [Secret], reconcile: (_, { cache }) => void cache.get(Secret, at('login')) },
      site(),
      secret('old'),
    );
    await cluster.settle();
    await cluster.patch(Secret, at('login'), { data: secret('new').data });
    await cluster.settle();
    expect(accountIn(cluster).reconciles[0].causes[0].paths).toEqual(['data']);
  });
});

test('a name cannot steer the terminal, or start a line', async () => {
  const cluster = await running({
    reads: [ConfigMap],
    reconcile: (_, { cache }) => void cache.get(ConfigMap, at('\u001b[2J\nNow\u202e')),
  });
  await cluster.settle();
  expect(textIn(cluster)).toContain(String.raw`ConfigMap \u001b[2J\u000aNow\u202e`);
});

test('an optional kind that is not served comes last among the reads', async () => {
  const Other = defineKind({ group: 'other.dev', version: 'v1', kind: 'Other', schema: Type.Object({}) });
  const others = defineView(Other, { optional: true });
  const cluster = await running({
    reads: [others, ConfigMap],
    reconcile: (_, { cache }) => void [cache.get(others, at('x')), cache.list(ConfigMap)],
  });
  await cluster.delete(CustomResourceDefinition, { name: 'others.other.dev' });
  await cluster.settle();
  expect(textIn(cluster)).toMatch(/a list of ConfigMap\n +Other x, of an optional kind that is not served/);
});

test("the paths within a list's item stand together", () => {
  expect(atPaths(['a', 'b[0].c', 'b[0].d.e', 'b[1].c'])).toBe(' at a, b[0].{c, d.e}, b[1].c');
});

test('of a hidden namespace only kinds stay, in causes, reads, writes and errors', async () => {
  const theirs = (name) => ({ namespace: 'theirs', name });
  const cluster = await running({
    writes: [ConfigMap],
    async reconcile(_, { cache, client }) {
      cache.get(ConfigMap, theirs('lacking'));
      await client.apply(ConfigMap.manifest({ metadata: theirs('made'), data: { key: 'one' } }));
      throw new Error('cannot find lacking');
    },
  });
  await cluster.create(Namespace.manifest({ metadata: { name: 'theirs' } }));
  await cluster.settle(ERRORS);
  await cluster.patch(ConfigMap, theirs('made'), { data: { key: 'two' } }, { fieldManager: 'rival' });
  await cluster.settle(ERRORS);
  const explanation = cluster.explain(Site, at('a'));
  const words = /theirs|lacking|made|data\.key|rival|absent/g;
  expect(new Set(JSON.stringify(restrict(explanation, () => true)).match(words)).size).toBe(6);
  expect(JSON.stringify(restrict(explanation, () => false)).match(words)).toBeNull();
});

test('of what is outside namespaces only kinds stay too', async () => {
  const cluster = await running({
    reads: [Node],
    writes: [ConfigMap],
    async reconcile(_, { cache, client }) {
      cache.get(Node, { name: 'lacking' });
      const names = cache.list(Node).map(({ metadata }) => metadata.name);
      await client.apply(configMap('count', { nodes: `${names.length}` }));
      throw new Error(`no room on ${names.join(' or ')}`);
    },
  });
  await cluster.settle(ERRORS);
  for (const name of ['vault', 'worker']) await cluster.create(Node.manifest({ metadata: { name } }));
  await cluster.settle(ERRORS);
  const textFor = (maySee) => JSON.stringify(restrict(cluster.explain(Site, at('a')), maySee));
  expect(textFor(() => true)).toContain('no room on vault or worker');
  expect(textFor(({ name }) => name === 'worker')).not.toMatch(/vault|lacking/);
  expect(textFor(() => false)).not.toMatch(/vault|worker|lacking/);
});

test('it remembers what a key lacked when it gave up, and calls no write skipped that was sent', async () => {
  const cluster = await running({
    reads: [Secret],
    async reconcile({ status }, { cache, saveStatus }) {
      if (status?.seen) return undefined;
      cache.get(Secret, at('key'));
      await saveStatus({ seen: true });
      return { status: { seen: true } };
    },
  });
  await cluster.settle();
  expect(textIn(cluster)).toMatch(/Waiting for +Secret key, which is absent/);
  expect(textIn(cluster)).not.toMatch(/lacked|skipped/);
  await cluster.patch(Site, at('a'), { spec: { colour: 'blue' } });
  await cluster.settle();
  expect(textIn(cluster)).toMatch(/woken by +initial list\n +lacked +Secret key\n +wrote +Site a \(status\)/);
});

test('reconciles that write nothing do not push out the last that wrote', async () => {
  const cluster = await running({
    reads: [ConfigMap],
    reconcile: (_, { cache }) => (cache.list(ConfigMap), { status: { seen: true } }),
  });
  for (let index = 0; index < 12; index++) {
    await cluster.settle();
    await cluster.create(configMap(`c${index}`));
  }
  await cluster.settle();
  const causes = accountIn(cluster).reconciles.map(({ causes: [one] }) => one.object?.name ?? one.event);
  expect(causes).toEqual(['c11', 'c10', 'c9', 'c8', 'c7', 'c6', 'c5', 'initial list']);
});

test("an error hides a Secret's value in another spelling too", async () => {
  const password = 'Open Sesame/!';
  const spellings = [password.toUpperCase(), password.toLowerCase(), encodeURIComponent(password)];
  const cluster = await running({
    reads: [Secret],
    reconcile(_, { cache }) {
      cache.get(Secret, at('key'));
      throw new Error(`refused ${spellings.join(' then ')} then Open+Sesame%2F%21`);
    },
  });
  await cluster.create(Secret.manifest({ metadata: at('key'), data: { password: btoa(password) } }));
  await cluster.settle(ERRORS);
  expect(accountIn(cluster).problems[0].text).toBe('Error: refused … then … then … then …');
});

test('an object inherits nothing from an earlier one of its name', async () => {
  const cluster = await running(
    { reconcile: ({ spec }) => (spec.bad ? Promise.reject(new Error('bad')) : undefined) },
    site('a', { bad: true }),
  );
  await cluster.settle(ERRORS);
  await cluster.delete(Site, at('a'));
  await cluster.create(site());
  await cluster.settle();
  expect(accountIn(cluster).reconciles).toMatchObject([{ outcome: 'success' }]);
  expect(cluster.explain().keys).toEqual([]);
});

test('the manager answers for each controller of a kind, and refuses a kind that has none', async () => {
  const controllers = ['one', 'two'].map((name) => defineController({ name, for: Site, reconcile() {} }));
  const cluster = createTestCluster({ controllers });
  cluster.seed(site());
  await cluster.settle();
  expect(cluster.manager.explain(Site, site()).controllers).toMatchObject([
    { controller: 'one' },
    { controller: 'two' },
  ]);
  expect(() => cluster.manager.explain(Secret, at('a'))).toThrow('No controller reconciles Secret');
});
