import {
  Conditions,
  declareKind,
  defineController,
  defineKind,
  defineView,
  Pod,
  replacingStatus,
  Type,
} from '@evenkeel/runtime';
import { eventually } from '../support';
import { useCluster, Widget } from './set-up';

const names = { group: 'example.dev', version: 'v1', kind: 'Typed' };
const text = Type.Optional(Type.String());
const Typed = defineKind({
  ...names,
  schema: Type.Object({
    spec: Type.Record(Type.String(), Type.Unknown()),
    status: Type.Object({
      ...{ id: text, phase: text, theirs: text },
      tier: Type.Optional(Type.String({ default: 'free' })),
      details: Type.Optional(Type.Object({ a: text, b: text })),
      ref: Type.Optional(Type.Object({ a: text, b: text }, { 'x-kubernetes-map-type': 'atomic' })),
      items: Type.Optional(
        Type.Array(Type.Object({ name: Type.String(), size: Type.Optional(Type.Integer({ default: 1 })) }), {
          'x-kubernetes-list-type': 'map',
          'x-kubernetes-list-map-keys': ['name'],
        }),
      ),
      conditions: Type.Optional(Conditions),
    }),
  }),
});
const test = useCluster({ crds: [Widget, Typed] });

const condition = (type, status = 'True') => ({ type, status });

/** Controllers that return the status which the test wishes for. */
async function scene(kind, { controllers = ['site'], view = kind, reconcile, fields = { spec: {} } } = {}) {
  const { client } = test.cluster;
  const namespace = await test.namespace();
  const ref = { namespace, name: 'a' };
  await client.create(kind.manifest({ metadata: ref, ...fields }));
  const wishes = {};
  const start = () =>
    test.start(
      controllers.map((name) =>
        defineController({ name, for: view, reconcile: reconcile ?? (() => ({ status: wishes[name] })) }),
      ),
      { watchNamespaces: [namespace], kubeConfig: test.cluster.kubeConfig },
    );
  let run = await start();
  let pokes = 0;
  const poke = async () => {
    const seen = run.reconciles().length;
    await client.patch(kind, ref, { metadata: { labels: { poke: String(++pokes) } } });
    const later = () =>
      run
        .reconciles()
        .slice(seen)
        .filter(({ outcome }) => outcome === 'success');
    await eventually(
      () => expect(new Set(later().map(({ controller }) => controller)).size).toBe(controllers.length),
      { intervalMs: 10 },
    );
    return later().flatMap(({ writes }) => writes);
  };
  const status = async () => (await client.get(kind, ref)).status;
  return {
    byOthers: (patch) =>
      client.patch(kind, ref, { status: patch }, { subresource: 'status', fieldManager: 'other' }),
    /** Resolves to the status once it has come to rest. */
    async returns(next) {
      Object.assign(wishes, next);
      await poke();
      await eventually(async () => expect(await poke()).toEqual([]));
      return status();
    },
    /** Resolves to what the new manager wrote. */
    async restart(next) {
      await run.manager.stop();
      Object.assign(wishes, next);
      run = await start();
      await poke();
      return run.writes();
    },
    status,
  };
}

describe.each([
  ['a schema', Typed, { tier: 'free' }],
  ["someone else's schema", declareKind(names), { tier: 'free' }],
  ['no schema', Widget, {}],
])('with %s', (_, kind, defaults) => {
  it('keeps what others wrote, and removes what it now omits, also after a restart', async () => {
    const site = await scene(kind);
    await site.returns({
      site: { id: 'x', phase: 'a', details: { a: '1' }, conditions: [condition('A'), condition('B')] },
    });
    await site.byOthers({
      theirs: 't',
      details: { b: '2' },
      conditions: [condition('A'), condition('B'), condition('Theirs')],
    });
    const theirs = { ...defaults, theirs: 't', details: { b: '2' } };
    expect(
      await site.returns({ site: { id: 'x', conditions: [condition('A', 'False'), condition('B')] } }),
    ).toEqual({
      ...theirs,
      id: 'x',
      conditions: [condition('A', 'False'), condition('B'), condition('Theirs')],
    });
    expect(await site.restart()).toEqual([]);

    await site.restart({ site: { conditions: [condition('B')] } });
    expect(await site.status()).toEqual({ ...theirs, conditions: [condition('B'), condition('Theirs')] });
    expect(
      await site.returns({
        site: { theirs: null, details: { b: null }, conditions: [condition('Theirs', null)] },
      }),
    ).toEqual({
      ...defaults,
      details: {},
      conditions: [],
    });
  });

  it('lets two controllers share it', async () => {
    const site = await scene(kind, { controllers: ['one', 'two'] });
    const status = await site.returns({
      one: { id: 'x', conditions: [condition('One')] },
      two: { phase: 'y', conditions: [condition('Two')] },
    });
    expect(status).toEqual({
      ...defaults,
      id: 'x',
      phase: 'y',
      conditions: expect.arrayContaining([condition('One'), condition('Two')]),
    });
    expect(await site.restart()).toEqual([]);
  });

  it('keeps what this reconcile has saved, and rests', async () => {
    const site = await scene(kind, {
      async reconcile(object, { saveStatus }) {
        await saveStatus({ id: 'x' });
        return { status: { phase: 'Ready', theirs: object.status?.theirs } };
      },
    });
    expect(await site.returns()).toEqual({ ...defaults, id: 'x', phase: 'Ready' });
    expect(await site.restart()).toEqual([]);
  });
});

it('goes by the keys of a list, takes a value that is owned whole as one, and expects defaults in items', async () => {
  const site = await scene(Typed);
  await site.returns({ site: { items: [{ name: 'a' }, { name: 'b' }], ref: { a: '1', b: '2' } } });
  expect(await site.restart()).toEqual([]);
  await site.byOthers({ items: [{ name: 'theirs' }, { name: 'a' }, { name: 'b' }] });
  expect(await site.returns({ site: { items: [{ name: 'b' }], ref: { a: '1' } } })).toEqual({
    tier: 'free',
    items: [
      { name: 'theirs', size: 1 },
      { name: 'b', size: 1 },
    ],
    ref: { a: '1' },
  });
});

it('removes what it omits from an object on which the server records nothing', async () => {
  const Bare = defineKind({
    ...names,
    kind: 'Bare',
    schema: Type.Object({ status: Type.Object({ id: text, phase: text }) }),
  });
  await test.cluster.installCrds([Bare]);
  const site = await scene(Bare, { fields: {} });
  await site.returns({ site: { id: 'x', phase: 'a' } });
  expect(await site.returns({ site: { id: 'x' } })).toEqual({ id: 'x' });
});

it('removes nothing unless a status is returned, and writes a Date as text', async () => {
  const site = await scene(Widget, {
    reconcile: ({ status }, { saveStatus }) => saveStatus(status?.id ? { at: new Date(0) } : { id: 'x' }),
  });
  expect(await site.returns()).toEqual({ id: 'x', at: '1970-01-01T00:00:00.000Z' });
});

it('knows its conditions in a plain list again once it has returned them', async () => {
  const site = await scene(Widget);
  await site.returns({ site: { conditions: [condition('Ready'), condition('Degraded')] } });
  await site.byOthers({ conditions: [condition('Ready'), condition('Degraded'), condition('Theirs')] });
  await site.restart();
  expect(await site.returns({ site: { conditions: [condition('Ready')] } })).toEqual({
    conditions: [condition('Ready'), condition('Theirs')],
  });
});

it('replaces all of it when told to', async () => {
  const next = { phase: 'ours', details: { a: '1' }, conditions: [condition('Ours')] };
  const site = await scene(Widget, {
    reconcile: ({ status }) => ({ status: replacingStatus(status, next) }),
  });
  await site.returns();
  await site.byOthers({ theirs: 't', details: { b: '2' }, conditions: [condition('Theirs')] });
  expect(await site.returns()).toEqual(next);
});

it.each([
  ['whole', Pod],
  [
    'without its status',
    defineView(Pod, { project: ({ metadata: { labels } }) => ({ metadata: { labels } }) }),
  ],
])("adds a condition to a pod that is cached %s, and leaves the kubelet's fields", async (_, view) => {
  const containers = [{ name: 'web', image: 'web:1' }];
  const site = await scene(Pod, { view, fields: { spec: { containers } } });
  const { status } = await site.byOthers({
    phase: 'Running',
    podIP: '10.0.0.1',
    conditions: [condition('Ready')],
  });
  const withGate = await site.returns({ site: { conditions: [condition('example.dev/gate')] } });
  expect(withGate).toMatchObject({
    ...status,
    conditions: [condition('Ready'), condition('example.dev/gate')],
  });
  expect(await site.restart()).toEqual([]);
  await site.restart({ site: {} });
  expect(await site.status()).toEqual(status);
});
