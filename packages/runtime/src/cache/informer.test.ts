import { ConfigMap, Event } from '../kind/built-in';
import { systemClock } from '../time/clock';
import { pass, scriptedConnection, status, useFakeTimers } from '../client/scripted-transport.fixture';
import { Informer } from './informer';
import { defineView } from './view';

useFakeTimers();

const item = (name, version, data = {}) => ({
  metadata: { name, namespace: 'ns', uid: `uid-${name}`, resourceVersion: `${version}`, managedFields: [{}] },
  data,
});
const page = (version, items, next) => ({
  metadata: { resourceVersion: String(version), continue: next },
  items,
});
const bookmark = (version, annotations) => ({ metadata: { resourceVersion: String(version), annotations } });
const END = { 'k8s.io/initial-events-end': 'true' };

let informer;
afterEach(() => informer.stop());

async function start(view = defineView(ConfigMap), namespaces = [''], options = {}) {
  const script = scriptedConnection(options);
  const changes = [];
  informer = new Informer(view, script.connection);
  informer.changes.subscribe(({ key, after }) =>
    changes.push(`${key}@${after?.metadata.resourceVersion ?? 'gone'}`),
  );
  informer.watch(namespaces);
  await pass();
  return { ...script, changes };
}

/** Synced through a paged list, with its watch open. */
async function synced(items, view) {
  const script = await start(view);
  await script.last().reply(status(422, 'Invalid'));
  await script.last().reply(page(10, items));
  await script.last().write('');
  script.changes.length = 0;
  return script;
}

/** Answers the question for the server's revision, which comes before a watch is resumed. */
async function atRevision(version, request) {
  expect(request.query).toEqual({ limit: '1' });
  await request.reply(page(version, []));
}

describe('listing', () => {
  it('shows a streaming list only at its end bookmark, and goes on watching on the same request', async () => {
    const { last, requests, changes } = await start();
    expect(last().query).toMatchObject({
      sendInitialEvents: 'true',
      resourceVersionMatch: 'NotOlderThan',
      allowWatchBookmarks: 'true',
    });
    await last().event('ADDED', item('a', 7));
    await last().event('BOOKMARK', bookmark(8));
    expect([informer.store.size, informer.statusIn('ns').phase]).toEqual([0, 'loading']);
    await last().event('BOOKMARK', bookmark(9, END));
    await last().event('ADDED', item('b', 10));
    expect([changes, requests.length]).toEqual([['ns/a@7', 'ns/b@10'], 1]);
  });

  it('starts a broken streaming list over', async () => {
    const { last } = await start();
    await last().event('ADDED', item('a', 7));
    await last().reset();
    await pass(2000);
    expect(last().query.sendInitialEvents).toBe('true');
    await last().event('BOOKMARK', bookmark(9, END));
    expect(informer.store.size).toBe(0);
  });

  it.each([
    ['422', (request) => request.reply(status(422, 'Invalid'))],
    ['an ERROR event', (request) => request.event('ERROR', status(500, 'InternalError'))],
    ['no end bookmark', (request) => request.event('ADDED', item('a', 1)).then(() => pass(10_000))],
    [
      'a stream that ends without one',
      (request) => request.event('ADDED', item('a', 1)).then(() => request.end()),
    ],
  ])('falls back to pages after %s, and remembers it', async (_, fail) => {
    const { last } = await start();
    await fail(last());
    expect(last().query).toEqual({ limit: '500' });
    await last().reply(page(10, []));
    await last().reply(status(410, 'Expired'));
    await pass(2000);
    expect(last().query).toEqual({ limit: '500' });
  });

  it("reads on past an empty page, gives items their type, and watches from the list's version", async () => {
    const { last } = await start();
    await last().reply(status(422));
    await last().reply(page(10, [], 'more'));
    expect(last().query.continue).toBe('more');
    await last().reply(page(10, [item('a', 3)]));
    expect(informer.store.get('ns/a')).toMatchObject({ apiVersion: 'v1', kind: 'ConfigMap' });
    expect(informer.store.get('ns/a').metadata).not.toHaveProperty('managedFields');
    expect(last().query).toMatchObject({ watch: 'true', resourceVersion: '10', timeoutSeconds: '450' });
  });

  it('discards the pages of an expired snapshot, and starts again unpaged', async () => {
    const { last } = await start();
    await last().reply(status(422));
    await last().reply(page(10, [item('stale', 3)], 'more'));
    await last().reply({ ...status(410, 'Expired'), metadata: { continue: 'inconsistent' } });
    expect(last().query).toEqual({});
    await last().reply(page(20, [item('fresh', 15)]));
    expect(informer.store.keys()).toEqual(['ns/fresh']);
  });

  it('retries a failing list for ever, and shows the failure', async () => {
    const { last, requests } = await start();
    for (let i = 0; i < 20; i++) {
      await last().reply(status(503, 'ServiceUnavailable', 'etcd is down'));
      expect(informer.statusIn('ns')).toMatchObject({
        phase: 'loading',
        failure: { message: 'etcd is down' },
      });
      while (!last().isOpen) await pass(1000);
    }
    await last().event('BOOKMARK', bookmark(9, END));
    expect([informer.statusIn('ns'), requests.length]).toEqual([{ phase: 'synced' }, 21]);
  });

  it('warns of one cause once a minute, however many watches it fails', async () => {
    const { requests, logs } = await start(undefined, ['one', 'two', 'three']);
    for (let second = 0; second < 100; second++) {
      for (const request of requests.filter(({ isOpen }) => isOpen)) await request.reset();
      await pass(1000);
    }
    expect(logs.filter(({ level }) => level === 'warn')).toHaveLength(2);
  });

  it("does not take a proxy's own JSON for an empty list", async () => {
    const { last } = await synced([item('a', 1)]);
    await last().event('ERROR', status(410));
    await pass(2000);
    await last().reply({ hello: 'world' });
    expect(informer.store.size).toBe(1);
  });

  it('holds the equal parts of listed and watched objects once', async () => {
    const { last } = await synced([item('a', 1, { same: 'x' }), item('b', 2, { same: 'x' })]);
    await last().event('MODIFIED', item('b', 11, { same: 'x' }));
    expect(informer.store.get('ns/b').metadata.resourceVersion).toBe('11');
    expect(informer.store.get('ns/b').data).toBe(informer.store.get('ns/a').data);
  });

  const streamOf = (count, ...more) =>
    [...Array.from({ length: count }, (_, i) => ({ type: 'ADDED', object: item(`o${i}`, 7) })), ...more]
      .map((event) => `${JSON.stringify(event)}\n`)
      .join('');

  it('frees the event loop while it takes in a first list, and loses no event', async () => {
    let workMs = 0;
    const clock = { ...systemClock, monotonic: () => workMs };
    const { last, changes } = await start(undefined, undefined, { clock });
    informer.changes.subscribe(({ initial }) => initial && workMs++);
    const seenByTimer = new Promise((resolve) =>
      informer.changes.subscribe(() =>
        setImmediate(() => resolve([changes.length, informer.statusIn('ns').phase])),
      ),
    );
    const next = { type: 'ADDED', object: item('b', 9) };
    await last().write(streamOf(300, { type: 'BOOKMARK', object: bookmark(8, END) }, next));
    await pass(10);
    const [count, phase] = await seenByTimer;
    expect([count < 100, phase]).toEqual([true, 'loading']);
    expect([changes.length, changes.at(-1), informer.statusIn('ns').phase]).toEqual([
      301,
      'ns/b@9',
      'synced',
    ]);
  });

  it('shows a later list all at once, however long it takes', async () => {
    let workMs = 0;
    const clock = { ...systemClock, monotonic: () => (workMs += 20) };
    const { last } = await start(undefined, undefined, { clock });
    const listOf = (version) =>
      page(
        version,
        Array.from({ length: 300 }, (_, i) => item(`o${i}`, version)),
      );
    await last().reply(status(422));
    await last().reply(listOf(1));
    await pass(100);
    const seen = new Set();
    const look = () =>
      seen.add(
        informer.store.keys().filter((key) => informer.store.get(key).metadata.resourceVersion === '2')
          .length,
      );
    informer.changes.subscribe(() => queueMicrotask(look));
    const relisted = informer.relist();
    await pass();
    await last().reply(listOf(2));
    await pass(100);
    await relisted;
    expect([...seen]).toEqual([300]);
  });

  async function counted(remainingItemCount, minor) {
    const script = await start(undefined, undefined, { transport: { isRemote: true } });
    await script.last().reply({ metadata: { remainingItemCount }, items: [] });
    if (minor) await script.last().reply({ major: '1', minor });
    return script;
  }

  it.each([
    ['streams a list of one page', 499, undefined, expect.objectContaining({ sendInitialEvents: 'true' })],
    ['asks for a longer one whole, which costs the server less', 500, '33+', {}],
    ['or in pages, if the server would hold all of its text at once', 500, '32', { limit: '500' }],
  ])('%s', async (_, remainingItemCount, minor, query) => {
    expect((await counted(remainingItemCount, minor)).last().query).toEqual(query);
  });

  it('pages a long list of Events, which the server does not cache', async () => {
    const { last } = await start(defineView(Event), undefined, { transport: { isRemote: true } });
    await last().reply({ metadata: { remainingItemCount: 500 }, items: [] });
    expect(last().query).toEqual({ limit: '500' });
  });

  it('falls back to pages if a whole list breaks off', async () => {
    const { last } = await counted(500, '34');
    await last().write('{"items":[');
    await last().end();
    await pass(2000);
    expect(last().query).toEqual({ limit: '500' });
  });

  const served = { resources: [{ name: 'configmaps', kind: 'ConfigMap', namespaced: true }] };

  it.each([
    ['forbidden', served, { phase: 'loading', failure: { forbidden: true } }],
    ['absent', { resources: [] }, { phase: 'absent' }],
  ])(
    'shows the long list of a view that was %s all at once, and only then',
    async (_, discovered, before) => {
      let workMs = 0;
      const clock = { ...systemClock, monotonic: () => (workMs += 20) };
      const { last } = await start(undefined, undefined, { clock, transport: { isRemote: true } });
      await last().reply(status(403, 'Forbidden'));
      await last().reply(discovered);
      await pass(3000);
      if (before.phase === 'absent') {
        await last().write('');
        await last().reply(served);
      }
      await last().reply({ metadata: { remainingItemCount: 500 }, items: [] });
      await last().reply({ minor: '32' });
      expect(informer.statusIn('ns')).toMatchObject({ ...before, isLong: true });
      const sizes = new Set();
      informer.changes.subscribe(() => queueMicrotask(() => sizes.add(informer.store.size)));
      await last().reply(
        page(
          1,
          Array.from({ length: 300 }, (_, i) => item(`o${i}`, 1)),
        ),
      );
      await pass(100);
      expect([...sizes]).toEqual([300]);
    },
  );

  it('lets a projection edit its argument, and still holds equal results once', async () => {
    const project = ({ data, metadata }) => {
      data.own.push(metadata.name);
      return { data };
    };
    const data = { own: ['first'], same: ['part'] };
    await synced([item('a', 1, data), item('b', 2, data)], defineView(ConfigMap, { project }));
    const [a, b] = ['ns/a', 'ns/b'].map((key) => informer.store.get(key).data);
    expect([a.own, b.own]).toEqual([
      ['first', 'a'],
      ['first', 'b'],
    ]);
    expect(a.same).toBe(b.same);
  });

  it('asks for metadata only', async () => {
    const { last } = await start(defineView(ConfigMap, { metadataOnly: true }));
    expect(last().headers.accept).toContain('as=PartialObjectMetadata;');
    await last().event('ADDED', {
      ...item('a', 1),
      apiVersion: 'meta.k8s.io/v1',
      kind: 'PartialObjectMetadata',
    });
    await last().event('BOOKMARK', bookmark(9, END));
    expect(informer.store.get('ns/a')).toEqual({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: expect.anything(),
    });
  });
});

describe('watching', () => {
  it('replaces a black-holed connection within the idle limit, and gets what it missed', async () => {
    const { last, requests, changes } = await synced([]);
    const silent = last();
    await pass(90_000);
    await atRevision(11, last());
    expect([silent.isOpen, last().query.resourceVersion, requests.length]).toEqual([false, '10', 5]);
    await last().event('ADDED', item('a', 11));
    expect(changes).toEqual(['ns/a@11']);
  });

  it('lets a busy stream live until the server ends it', async () => {
    const { last } = await synced([]);
    const watch = last();
    for (let second = 0; second < 600; second += 60)
      await watch.event('BOOKMARK', bookmark(11 + second)).then(() => pass(60_000));
    expect(last()).toBe(watch);
  });

  it('resumes from the last version after a reset, unaided', async () => {
    const { last } = await synced([]);
    await last().event('ADDED', item('a', 11));
    await last().write('{"type":"ADDED","obj');
    await last().reset();
    await pass(1200);
    await atRevision(11, last());
    expect(last().query.resourceVersion).toBe('11');
  });

  it.each([
    ['the revision has gone back', (last) => atRevision(5, last())],
    ['it may not ask for the revision', (last) => last().reply(status(403, 'Forbidden'))],
    [
      'an outage could hide that',
      (last) =>
        last()
          .reply(status(503))
          .then(() => pass(2400)),
    ],
  ])('lists again when %s, and trusts no version from before', async (_, answer) => {
    const { last } = await synced([item('reused', 4, { from: 'lost' }), item('deleted', 2)]);
    const stored = (...fields) => ({ apiVersion: 'v1', kind: 'ConfigMap', ...item(...fields) });
    informer.wrote(stored('written', 12));
    informer.deleted('ns', 'ns/deleted', 'uid-deleted');
    await last().reset();
    await pass(1200);
    await answer(last);
    informer.wrote(stored('meanwhile', 6));
    await last().reply(page(5, [item('reused', 4, { from: 'restored' }), item('deleted', 2)]));
    expect(informer.store.keys().sort()).toEqual(['ns/deleted', 'ns/meanwhile', 'ns/reused']);
    expect(informer.store.get('ns/reused').data).toEqual({ from: 'restored' });
  });

  it('delivers nothing twice after a clean reconnect, which resumes at the bookmark', async () => {
    const { last, changes } = await synced([item('a', 1)]);
    await last().event('MODIFIED', item('a', 11));
    await last().event('BOOKMARK', bookmark(50));
    await pass(5000);
    await last().end();
    await atRevision(50, last());
    expect([last().query.resourceVersion, changes]).toEqual(['50', ['ns/a@11']]);
  });

  it('backs off with jitter when watches close at once, with one open at a time', async () => {
    const { last, requests } = await synced([]);
    for (let i = 0; i < 8; i++) {
      await last().end();
      while (!last().isOpen) await pass(100);
      await atRevision(10, last());
      expect(requests.filter(({ isOpen }) => isOpen)).toHaveLength(1);
    }
    const times = requests
      .slice(2)
      .filter(({ query }) => query.watch)
      .map(({ at }) => at);
    expect(times.slice(1).map((at, i) => at - times[i])).toEqual([
      1200, 2400, 4800, 9600, 19_200, 38_400, 45_000, 45_000,
    ]);
  });

  it.each([
    ['410 as an event', (request) => request.event('ERROR', status(410, 'Expired'))],
    [
      'a version from the future',
      (request) =>
        request.event('ERROR', {
          ...status(504, 'Timeout'),
          details: { causes: [{ reason: 'ResourceVersionTooLarge' }] },
        }),
    ],
  ])('relists after %s, and emits only real differences', async (_, expire) => {
    const { last, changes } = await synced([item('same', 1), item('changed', 2), item('gone', 3)]);
    const same = informer.store.get('ns/same');
    await expire(last());
    await pass(1200);
    await last().reply(page(30, [item('same', 1), item('changed', 20), item('new', 21)]));
    expect(changes.sort()).toEqual(['ns/changed@20', 'ns/gone@gone', 'ns/new@21']);
    expect(informer.store.get('ns/same')).toBe(same);
  });

  it('relists when the server keeps failing on the event that comes next', async () => {
    const { last, changes } = await synced([item('a', 1)]);
    for (let i = 0; i < 3; i++) {
      if (i > 0) await atRevision(20, last());
      expect(last().query.resourceVersion).toBe('10');
      await last().event('ERROR', status(500, 'InternalError', 'conversion webhook failed'));
      const failed = last();
      while (last() === failed) await pass(100);
    }
    expect(last().query).toEqual({ limit: '500' });
    await last().reply(page(30, [item('a', 20)]));
    expect(changes).toEqual(['ns/a@20']);
  });

  it('reports an undecodable object, a failing projection and a failing index, and goes on with the others', async () => {
    const project = ({ data }) => ({ size: data.text.length });
    const { last, logs } = await synced([], defineView(ConfigMap, { project }));
    const bySize = ({ size }) => (size > 0 ? [String(size)] : size.missing.field);
    informer.store.index(bySize);
    await last().write('not json\n');
    await last().event('ADDED', { metadata: 5 });
    await last().event('ADDED', item('unprojectable', 11));
    await last().event('ADDED', item('unindexable', 12, { text: '' }));
    await last().event('ADDED', item('good', 13, { text: 'abc' }));
    expect(informer.store.lookup(bySize, '3')).toHaveLength(1);
    expect(
      logs
        .filter(({ level }) => level === 'error')
        .map(({ message, object }) => [message.split(' ')[1], object]),
    ).toEqual([
      ['decode', undefined],
      ['decode', undefined],
      ['project', 'ns/unprojectable'],
      ['index', 'ns/unindexable'],
    ]);
  });

  it('wakes nobody for a change outside the projection', async () => {
    const view = defineView(ConfigMap, { project: ({ data }) => ({ kept: data.kept }) });
    const { last, changes } = await synced([item('a', 1, { kept: 'x' })], view);
    await last().event('MODIFIED', item('a', 11, { kept: 'x', other: 'y' }));
    await last().event('MODIFIED', item('a', 12, { kept: 'z' }));
    expect(changes).toEqual(['ns/a@12']);
  });

  it('keeps its objects through a 404 while discovery still lists the kind', async () => {
    const { last } = await synced([item('a', 1)]);
    await last().event('ERROR', status(404, 'NotFound'));
    await last().reply({ resources: [{ name: 'configmaps', kind: 'ConfigMap', namespaced: true }] });
    expect([informer.store.size, informer.statusIn('ns').phase]).toEqual([1, 'synced']);
  });
});
