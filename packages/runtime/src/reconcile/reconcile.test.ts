import { Subject, defer, map, merge, share, throwError } from 'rxjs';
import { ConfigMap, Event, Secret, sleep, TerminalError } from '../index';
import { at, configMap, running, Site, site } from './site.fixture';

describe('what wakes a reconciler', () => {
  it('is what its last reconcile read, even an absent name, and nothing else', async () => {
    const reconcile = ({ spec }, { cache }) => ({
      status: { found: cache.get(ConfigMap, at(spec.reads)) !== undefined },
    });
    const cluster = await running({ reads: [ConfigMap], reconcile }, site('a', { reads: 'first' }));
    await cluster.settle();
    await cluster.create(configMap('first'));
    await cluster.settle();
    expect(cluster.get(Site, at('a')).status).toEqual({ found: true });

    await cluster.patch(Site, at('a'), { spec: { reads: 'second' } });
    await cluster.settle();
    await cluster.delete(ConfigMap, at('first'));
    await cluster.create(configMap('unrelated'));
    await cluster.settle();
    expect(cluster.passes.map(({ trigger }) => trigger).slice(1)).toEqual([
      'ConfigMap default/first added',
      'Site default/a changed',
    ]);
  });

  it('is not its own writes, though they wake other readers', async () => {
    const cluster = await running(
      {
        owns: [ConfigMap],
        finalizers: [{ name: 'example.dev/hold', cleanup() {} }],
        async reconcile({ metadata }, { cache, client }) {
          if (metadata.name === 'writer') await client.apply(configMap('child'));
          return { status: { children: cache.list(ConfigMap).length } };
        },
      },
      site('reader'),
    );
    await cluster.settle();
    await cluster.create(site('writer'));
    await cluster.settle();
    expect(cluster.passes.map(({ key }) => key).sort()).toEqual([
      'default/reader',
      'default/reader',
      'default/writer',
    ]);
    expect(cluster.get(ConfigMap, at('child')).metadata.ownerReferences).toEqual([
      expect.objectContaining({ name: 'writer', controller: true }),
    ]);
  });

  it.each([
    ['merge', (count) => ({ data: { count } })],
    ['JSON', (count) => [{ op: 'add', path: '/data/count', value: count }]],
  ])('is not its own %s patch, though that has no lock', async (_, patchWith) => {
    let count = 0;
    const reconcile = async (_, { client }) =>
      void (await client.patch(ConfigMap, at('c'), patchWith(`${++count}`)));
    const cluster = await running({ writes: [ConfigMap], reconcile }, site(), configMap('c', { count: '0' }));
    await cluster.settle();
    expect(count).toBe(1);
  });

  it('is an object made again with the same name and generation', async () => {
    const uids = [];
    const cluster = await running({ reconcile: ({ metadata }) => void uids.push(metadata.uid) });
    await cluster.settle();
    const release = cluster.holdWatch(Site);
    await cluster.delete(Site, at('a'));
    const second = await cluster.create(site());
    cluster.breakWatch(Site, { expired: true });
    release();
    await cluster.advance('5s');
    expect([uids.length, uids.at(-1)]).toEqual([2, second.metadata.uid]);
  });

  it('is an external trigger, also after the source has failed', async () => {
    const triggers = new Subject();
    const sources = [throwError(() => new Error('connection lost')), triggers];
    const cluster = await running({ triggers: defer(() => sources.shift()) });
    await cluster.advance('5s', { allowErrors: true });
    triggers.next(at('a'));
    await cluster.settle();
    expect(cluster.passes.at(-1).trigger).toBe('external trigger');
  });
});

describe('errors', () => {
  it('logs and retries a thrown error, while the other objects go on', async () => {
    const reconcile = ({ metadata }) =>
      metadata.name === 'bad' ? Promise.reject('not even an Error') : { status: { ok: true } };
    const cluster = await running({ reconcile }, site('bad'), site('good'));
    await cluster.advance('40ms', { allowErrors: true });
    expect(cluster.get(Site, at('good')).status).toEqual({ ok: true });
    expect(cluster.passes.filter(({ key }) => key === 'default/bad')).toHaveLength(4);
    expect(cluster).toHaveLogged({
      level: 'error',
      message: 'Reconcile failed',
      fields: { name: 'bad', error: 'not even an Error' },
    });
  });

  it('does not retry a terminal error, and saves the status for it', async () => {
    const cluster = await running({
      reconcile: () => Promise.reject(new TerminalError('no such region')),
      statusOnError: (_, error) => ({ problem: error.message }),
    });
    await cluster.advance('1h', { allowErrors: true });
    expect([cluster.passes.length, cluster.get(Site, at('a')).status]).toEqual([
      1,
      { problem: 'no such region' },
    ]);
  });

  it('aborts the signal at the deadline, after which the client refuses to write', async () => {
    const cluster = await running({
      timeout: '10s',
      owns: [ConfigMap],
      async reconcile(_, { clock, signal, client }) {
        await sleep(clock, 3_600_000, signal);
        await client.apply(configMap('late'));
      },
    });
    await cluster.advance('10s', { allowErrors: true, leaveRunning: true });
    expect(cluster.passes[0]).toMatchObject({
      timedOut: true,
      error: { message: 'the reconcile took longer than 10s' },
    });
    expect(cluster).not.toHaveWritten();
  });

  it('fails liveness only when a reconcile has long ignored its signal', async () => {
    const cluster = await running({ timeout: '10s', reconcile: () => new Promise(() => undefined) });
    await cluster.advance('30s', { leaveRunning: true });
    expect(cluster.manager.liveness().ok).toBe(true);
    await cluster.advance('10s', { leaveRunning: true });
    expect(cluster.manager.liveness().checks).toEqual([
      { name: 'workers:site', ok: false, detail: expect.stringContaining('default/a') },
    ]);
  });

  it.each([
    [({ cache }) => cache.list(Secret), 'declare `reads: [Secret]`'],
    [({ client }) => client.get(Secret, at('a')), "declare `access: [{ kind: Secret, verbs: ['get'] }]`"],
    [({ client }) => client.apply(configMap('a')), 'add ConfigMap to `owns` or `writes`'],
  ])('names the declaration that undeclared access needs', async (act, advice) => {
    const cluster = await running({ reconcile: async (_, context) => void (await act(context)) });
    await expect(cluster.settle()).rejects.toThrow(advice);
  });

  it("does not take another owner's object", async () => {
    const reconcile = async (_, { client }) => void (await client.apply(configMap('only')));
    const cluster = await running({ owns: [ConfigMap], reconcile });
    await cluster.settle();
    await cluster.create(site('b'));
    await expect(cluster.settle()).rejects.toThrow('ConfigMap default/only belongs to Site a');
  });

  it('is never held up by Events that cannot be written', async () => {
    const cluster = await running({
      reconcile(object, { events }) {
        events.normal(object, 'Seen', 'hello');
        return { status: { ok: true } };
      },
    });
    cluster.failNext({ kind: Event }, 500, { times: 3 });
    await cluster.reconcile(Site, at('a'));
    expect(cluster.get(Site, at('a')).status).toEqual({ ok: true });
    await cluster.advance('1m');
    expect(cluster).toHaveEvent({ reason: 'Seen' });
  });
});

describe('status', () => {
  it('survives a concurrent change to the spec or to other status fields', async () => {
    const cluster = await running({
      async reconcile({ status }) {
        if (status) return undefined;
        await cluster.patch(Site, at('a'), { spec: { changed: true } });
        cluster.setStatus(Site, at('a'), { theirs: 1 });
        return { status: { externalId: 'made once' } };
      },
    });
    await cluster.settle();
    expect(cluster.get(Site, at('a')).status).toEqual({ externalId: 'made once', theirs: 1 });
  });

  it('is not written over a newer value of the same field', async () => {
    const cluster = await running({
      reconcile({ status }) {
        if (status) return undefined;
        cluster.setStatus(Site, at('a'), { phase: 'newer' });
        return { status: { phase: 'stale' } };
      },
    });
    await cluster.settle();
    expect([cluster.passes[0].outcome, cluster.get(Site, at('a')).status]).toEqual([
      'requeue',
      { phase: 'newer' },
    ]);
  });

  it('can be saved in mid-reconcile, and keeps those fields when it returns', async () => {
    const seen = [];
    const cluster = await running({
      async reconcile(_, { saveStatus }) {
        await saveStatus({ step: 1, scratch: true });
        seen.push(cluster.get(Site, at('a')).status);
        return { status: { step: 2 } };
      },
    });
    await cluster.settle();
    expect([...seen, cluster.get(Site, at('a')).status]).toEqual([
      { step: 1, scratch: true },
      { step: 2, scratch: true },
    ]);
  });
});

describe('finalizers', () => {
  it("are stored before the first reconcile, and go in order without touching anyone else's", async () => {
    const steps = [];
    const cluster = await running({
      reads: [ConfigMap],
      finalizers: [
        {
          name: 'example.dev/first',
          cleanup: (_, { cache }) => ({ pending: steps.push('first') && !cache.get(ConfigMap, at('go')) }),
        },
        { name: 'example.dev/unused', onDemand: true, cleanup: () => void steps.push('unused') },
        { name: 'example.dev/second', onDemand: true, cleanup: () => void steps.push('second') },
      ],
      async reconcile(_, { addFinalizer }) {
        steps.push(cluster.get(Site, at('a')).metadata.finalizers.join());
        await cluster.modify(Site, at('a'), (it) => ({
          ...it,
          metadata: { ...it.metadata, finalizers: [...it.metadata.finalizers, 'other.dev/x'] },
        }));
        await addFinalizer('example.dev/second');
        await cluster.delete(Site, at('a'));
      },
    });
    await cluster.settle();
    await cluster.create(configMap('go'));
    await cluster.settle();
    expect([...new Set(steps)]).toEqual(['example.dev/first', 'first', 'second']);
    expect(cluster.get(Site, at('a')).metadata.finalizers).toEqual(['other.dev/x']);
  });

  it.each([
    ['someone else deletes during a write', (cluster) => cluster.delete(Site, at('a'))],
    ['the reconciler deletes its own object', (_, client) => client.delete(Site, at('a'))],
  ])('still clean up when %s', async (_, remove) => {
    const [cleanup, forget] = [jest.fn(), jest.fn()];
    const cluster = await running({
      writes: [Site],
      finalizers: [{ name: 'example.dev/hold', cleanup }],
      forget,
      async reconcile(_, { client }) {
        await remove(cluster, client);
        return { status: { written: true } };
      },
    });
    await cluster.settle();
    expect([cleanup.mock.calls.length, forget.mock.calls, cluster.list(Site)]).toEqual([1, [[at('a')]], []]);
  });

  it.each([false, true])(
    'leave an object that others are deleting to reconcile only if reconcileDeleted is %s',
    async (reconcileDeleted) => {
      const reconcile = jest.fn();
      const cluster = await running(
        { reconcile, reconcileDeleted },
        Site.manifest({ metadata: { ...at('a'), finalizers: ['other.dev/x'] }, spec: {} }),
      );
      await cluster.delete(Site, at('a'));
      await cluster.settle();
      expect(reconcile.mock.calls.length > 0).toBe(reconcileDeleted);
    },
  );
});

describe('tasks', () => {
  const fail = () => {
    throw new Error('in a subscriber');
  };
  it.each([
    ['a callback', (changes) => changes.subscribe(fail)],
    ['an async callback', (changes) => changes.subscribe(async () => fail())],
    ['an observer', (changes) => changes.subscribe({ next: fail, error() {} })],
    ['an operator', (changes) => changes.pipe(map(fail)).subscribe()],
    ['an error callback', (changes) => changes.pipe(map(fail)).subscribe({ error: fail })],
    ['a callback behind a pipe', (changes) => changes.pipe(map(String)).pipe(share()).subscribe(fail)],
    [
      'a callback behind a merge',
      (changes) => merge(changes, new Subject()).pipe(map(String)).subscribe(fail),
    ],
  ])('fail and start again when %s throws', async (_, follow) => {
    const signals = [];
    const run = async ({ cache, signal }) => void (signals.push(signal), follow(cache.changes(Site)));
    const cluster = await running({ tasks: [{ name: 'follow', run }] });
    await cluster.settle();
    await cluster.patch(Site, at('a'), { spec: { a: 1 } });
    await cluster.advance('5s', { allowErrors: true });
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    expect(cluster.logs.filter(({ level }) => level === 'error')).toHaveLength(1);
  });

  it('follow changes, told apart by uid, and start again after throwing', async () => {
    const changes = [];
    let runs = 0;
    const run = async ({ cache }) => {
      if (++runs === 1) throw new Error('first run');
      cache.changes(Site).subscribe(({ type }) => changes.push(type));
    };
    const cluster = await running({ tasks: [{ name: 'follow', run }] });
    await cluster.advance('5s', { allowErrors: true });
    await cluster.patch(Site, at('a'), { spec: { a: 1 } });
    await cluster.delete(Site, at('a'));
    await cluster.create(site());
    await cluster.settle();
    expect(changes).toEqual(['modified', 'deleted', 'added']);
  });
});

it("serves metrics under controller-runtime's names", async () => {
  const cluster = await running({ reconcile: () => ({ requeueAfter: '1h' }) });
  await cluster.settle();
  const metrics = await cluster.registry.metrics();
  for (const line of [
    'controller_runtime_reconcile_total{controller="site",result="requeue_after"} 1',
    'controller_runtime_reconcile_errors_total{controller="site"} 0',
    'controller_runtime_reconcile_time_seconds_count{controller="site"} 1',
    'workqueue_depth{name="site",controller="site"} 0',
    'workqueue_adds_total{name="site",controller="site"} 1',
    'rest_client_requests_total{code="200",method="GET"',
    'evenkeel_cache_objects{resource="sites.example.dev"} 1',
  ]) {
    expect(metrics).toContain(line);
  }
});
