import { once } from 'node:events';
import { createServer } from 'node:net';
import { Registry } from 'prom-client';
import { defineView } from '../cache/view';
import { defineController } from '../definition/controller';
import { ConfigMap, Secret } from '../kind/built-in';
import { sleep } from '../time/clock';
import {
  pass,
  recordingLogger,
  scriptedTransport,
  status,
  useFakeTimers,
} from '../client/scripted-transport.fixture';
import { ManagerProcess } from './manager-process';

const item = { metadata: { name: 'a', namespace: 'ns', uid: 'u', resourceVersion: '1' } };
const listEnd = { metadata: { resourceVersion: '2', annotations: { 'k8s.io/initial-events-end': 'true' } } };
const everything = { status: { resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'] }] } };
const controllerOf = (definition) =>
  defineController({ name: 'test', for: ConfigMap, reconcile() {}, ...definition });

function hostLeadership(isLeader) {
  const listeners = new Set();
  return {
    isLeader: () => isLeader,
    onChange: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    set(value) {
      isLeader = value;
      for (const listener of listeners) listener();
    },
  };
}

function create(options, isRemote = false) {
  const { transport, requests } = scriptedTransport();
  const manager = new ManagerProcess(
    { logger: recordingLogger(), ...options },
    { transport: { ...transport, isRemote } },
  );
  const watches = () => requests.filter(({ query, isOpen }) => query.watch && isOpen);
  const grant = async () => {
    for (const review of requests.filter(({ method, isOpen }) => method === 'POST' && isOpen))
      await review.reply(everything);
  };
  return { manager, requests, watches, grant };
}

async function started(options) {
  const script = create(options);
  const starting = script.manager.start();
  await pass();
  await script.grant();
  for (const watch of script.watches())
    await watch.event('ADDED', item).then(() => watch.event('BOOKMARK', listEnd));
  await starting;
  return script;
}

describe('on fake time', () => {
  useFakeTimers();

  it('reconciles nothing until every cache has synced, and shares the informers of identical views', async () => {
    const reconcile = jest.fn();
    const reads = () => [defineView(Secret, { labels: { a: 'b' } })];
    const { manager, watches, grant } = create({
      controllers: [
        controllerOf({ reconcile, reads: reads() }),
        controllerOf({ name: 'other', reads: reads() }),
      ],
    });
    void manager.start();
    await pass();
    await grant();
    const [configMaps, secrets, ...others] = watches();
    await configMaps.event('ADDED', item).then(() => configMaps.event('BOOKMARK', listEnd));
    expect([others, reconcile.mock.calls, manager.readiness().ok]).toEqual([[], [], false]);
    await secrets.event('BOOKMARK', listEnd);
    expect([reconcile.mock.calls.length, manager.readiness().ok]).toEqual([1, true]);
  });

  it.each([
    ['waits for a short list before it campaigns', 0, false],
    ['does not wait for a long one, which a leader would read again', 20_000, true],
  ])('%s', async (_, remainingItemCount, campaigns) => {
    const leaderElection = { name: 'lease', namespace: 'ns' };
    const { manager, requests, grant } = create({ controllers: [controllerOf({})], leaderElection }, true);
    const onStarted = jest.fn();
    void manager.start().then(onStarted);
    await pass();
    await requests.find(({ query }) => query.limit === '1').reply({ metadata: { remainingItemCount } });
    await requests.find(({ path }) => path === '/version')?.reply({ minor: '34' });
    await grant();
    expect(requests.some(({ path }) => path.includes('/leases'))).toBe(campaigns);
    expect(onStarted).not.toHaveBeenCalled();
  });

  it('looks again for an optional kind before starting on one that has just come', async () => {
    const secrets = defineView(Secret, { optional: true });
    const served = [];
    const reconcile = (_, { cache }) => void served.push(cache.serves(secrets));
    const { manager, requests, watches, grant } = create({
      controllers: [controllerOf({ reads: [secrets], reconcile })],
    });
    const deny = async (request) => {
      await request.reply(status(404, 'NotFound'));
      await requests.findLast(({ path }) => path === '/api/v1').reply({ resources: [] });
    };
    void manager.start();
    await pass();
    await grant();
    const [required, optional] = watches();
    await deny(required);
    await pass(1000);
    await deny(optional);

    await pass(2000);
    const resources = [ConfigMap, Secret].map(({ kind, plural }) => ({ kind, name: plural }));
    await watches()[0].write('');
    await requests.at(-1).reply({ resources });
    await watches()[0].event('ADDED', item);
    await watches()[0].event('BOOKMARK', listEnd);
    expect(served).toEqual([]);
    await requests.findLast(({ path }) => path === '/api/v1').reply({ resources });
    await watches()[1].event('BOOKMARK', listEnd);
    await grant();
    expect(served).toEqual([true]);
  });

  it('starts no task or reconcile until each watched namespace has synced or failed', async () => {
    const [reconcile, run] = [jest.fn(), jest.fn()];
    const { manager, watches, grant } = create({
      controllers: [controllerOf({ reconcile, tasks: [{ name: 'sweep', run }] })],
      watchNamespaces: ['ns', 'slow'],
    });
    void manager.start();
    await pass();
    await grant().then(grant);
    const [fast, slow] = watches();
    await fast.event('ADDED', item).then(() => fast.event('BOOKMARK', listEnd));
    expect([reconcile.mock.calls.length, run.mock.calls.length]).toEqual([0, 0]);
    await slow.reply(status(503));
    expect([reconcile.mock.calls.length, run.mock.calls.length]).toEqual([1, 1]);
  });

  it('does not hide an object because a proxy answered its deletion with 404', async () => {
    let cache;
    const { requests } = await started({
      controllers: [
        controllerOf({
          writes: [ConfigMap],
          async reconcile(object, context) {
            cache = context.cache;
            await context.client.delete(ConfigMap, object);
          },
        }),
      ],
    });
    await requests.find(({ method }) => method === 'DELETE').reply({ error: 'no route' }, 404);
    expect(cache.list(ConfigMap)).toHaveLength(1);
  });

  it('shows a failing watch in readiness, but not in liveness, since a restart would not cure it', async () => {
    const { manager, watches } = await started({ controllers: [controllerOf({})] });
    for (let second = 0; second < 60; second++) {
      await watches()[0]?.event('ERROR', status(500, 'InternalError', 'etcd is down'));
      await pass(1000);
    }
    await watches()[0]?.reset();
    expect(manager.readiness().checks).toContainEqual({
      name: 'cache:ConfigMap',
      ok: false,
      detail: expect.any(String),
    });
    expect(manager.liveness().ok).toBe(true);
  });

  it('never runs leader-only work without the lease, not even while a follower stops', async () => {
    const [reconcile, leaderOnly, everywhere] = [jest.fn(), jest.fn(), jest.fn()];
    const tasks = [
      { name: 'leader', run: leaderOnly },
      { name: 'all', leaderOnly: false, run: everywhere },
    ];
    const leadership = hostLeadership(false);
    const { manager } = await started({ controllers: [controllerOf({ reconcile, tasks })], leadership });
    expect(manager.readiness().ok).toBe(true);
    await manager.stop();
    leadership.set(true);
    await pass();
    expect([reconcile, leaderOnly, everywhere].map(({ mock }) => mock.calls.length)).toEqual([0, 0, 1]);
  });

  it("aborts each reconcile when the host's leadership is lost, and starts over when it returns", async () => {
    const signals = [];
    const reconcile = (_, { clock, signal }) => (signals.push(signal), sleep(clock, 60_000, signal));
    const leadership = hostLeadership(true);
    const { watches } = await started({ controllers: [controllerOf({ reconcile })], leadership });
    leadership.set(false);
    await pass(1000);
    leadership.set(true);
    await pass();
    expect(signals).toHaveLength(1);
    await watches()[0]
      .event('ADDED', item)
      .then(() => watches()[0].event('BOOKMARK', listEnd));
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
  });

  it('lets a short reconcile finish on stop, aborts a long one, and leaves no timer or request', async () => {
    const aborted = {};
    const taking = (name, ms) =>
      controllerOf({
        name,
        reconcile: (_, { clock, signal }) =>
          sleep(clock, ms, signal).then(() => void (aborted[name] = signal.aborted)),
      });
    const { manager, requests } = await started({
      controllers: [taking('short', 500), taking('long', 60_000)],
    });
    const stopped = manager.stop();
    await pass(1100);
    await stopped;
    expect([aborted, jest.getTimerCount(), requests.filter(({ isOpen }) => isOpen)]).toEqual([
      { short: false, long: true },
      0,
      [],
    ]);
  });

  it('stops in the middle of starting', async () => {
    const { manager } = create({ controllers: [controllerOf({})] });
    const starting = manager.start();
    await pass();
    await Promise.all([manager.stop(), starting]);
    expect(jest.getTimerCount()).toBe(0);
  });

  it("is a guest: no port, no signal handler, and room for a second manager in the host's registry", async () => {
    const [registry, handlers] = [new Registry(), process.listenerCount('SIGTERM')];
    const { manager } = await started({ controllers: [controllerOf({ name: 'one' })], registry });
    await started({ controllers: [controllerOf({ name: 'two' })], registry });
    expect([manager.ports, process.listenerCount('SIGTERM')]).toEqual([{}, handlers]);
    expect(await registry.metrics()).toMatch(/workqueue_depth\{name="one".*\n.*workqueue_depth\{name="two"/);
  });
});

it('says in one line that a port is in use', async () => {
  const occupant = createServer().listen(0, '127.0.0.1');
  await once(occupant, 'listening');
  const address = `127.0.0.1:${occupant.address().port}`;
  const { manager } = create({ controllers: [], health: { address: '127.0.0.1:0' }, metrics: { address } });
  await expect(manager.start()).rejects.toThrow(`cannot serve metrics on ${address}: the port is in use`);
  await expect(fetch(`http://127.0.0.1:${manager.ports.health}/healthz`)).rejects.toThrow();
  occupant.close();
});

it.each([
  [{ controllers: [controllerOf({}), [controllerOf({})]] }, 'Two controllers are named "test"'],
  [{ controllers: [controllerOf] }, '"controllerOf" is not a controller'],
  [{ controllers: [], watchNamespaces: ['a/b'] }, '"a/b" is not the name of a namespace'],
  [{ controllers: [], metrics: { address: ':0', authorize: true } }, 'metrics.authorize needs metrics.tls'],
])('refuses bad options before it starts', (options, message) => {
  expect(() => create(options)).toThrow(message);
});
