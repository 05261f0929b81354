import { ConfigMap, Deployment } from '../../kind/built-in';
import { Brakes } from './brakes';
import { Lineage } from './lineage';

const KEY = 'default/site';

function scene() {
  let now = 0;
  let version = 0;
  const brakes = new Brakes(ConfigMap, { monotonic: () => now, now: () => 1e12 + now }, new Lineage());
  const step = (kind, key, before, after) => {
    const [from, to] = [before, after].map((fields) => ({
      metadata: { resourceVersion: String(++version) },
      ...fields,
    }));
    return { kind, key, before: from, after: to, body: after, version: to.metadata.resourceVersion };
  };
  const waitMs = () => brakes.waitOf(KEY)?.waitMs ?? 0;
  let isAsked = false;
  const reconcile = (changes, requeueAfterMs) => {
    const waited = waitMs();
    now += waited;
    const footprint = brakes.begin(KEY);
    for (const rewrite of changes.filter((change) => change.length > 0).map((change) => step(...change)))
      footprint.wrote(rewrite, rewrite.version);
    isAsked = brakes.end(KEY, footprint, requeueAfterMs, () => undefined);
    return waited;
  };
  return {
    waitMs,
    pass: (ms) => (now += ms),
    hears: (...change) => brakes.woken(KEY, step(...change)),
    /** Reconciles as soon as it may, and returns how long it had to wait. */
    writes: (...change) => reconcile([change]),
    writesAll: (...changes) => reconcile(changes),
    steps: (requeueAfterMs, ...change) => reconcile([change], requeueAfterMs),
    get wasAskedAgain() {
      return isAsked;
    },
  };
}

const [ours, theirs] = [{ spec: { replicas: 1 } }, { spec: { replicas: 2 } }];
const times = (count, act) => Array.from({ length: count }, (_, index) => act(index));

function fight(key) {
  key.hears(Deployment, 'default/web', ours, theirs);
  return key.writes(Deployment, 'default/web', theirs, ours);
}

it('lets ten repairs through, and then doubles the wait up to a minute', () => {
  const key = scene();
  const waits = times(22, () => fight(key));
  expect(waits.slice(9)).toEqual([
    0, 0, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 60_000, 60_000, 60_000,
  ]);
});

it('starts afresh after a quiet spell', () => {
  const key = scene();
  times(15, () => fight(key));
  key.pass(key.waitMs() + 6001);
  expect(times(10, () => fight(key))).toEqual(times(10, () => 0));
});

it('never slows repairs that are far apart', () => {
  const key = scene();
  expect(new Set(times(50, () => (key.pass(6001), fight(key))))).toEqual(new Set([0]));
});

it("lets an edit of the key's own object through, but not of another", () => {
  const key = scene();
  times(15, () => fight(key));
  key.hears(ConfigMap, 'default/other', { data: { a: '1' } }, { data: { a: '2' } });
  expect(key.waitMs()).toBeGreaterThan(0);
  key.hears(ConfigMap, KEY, { data: { a: '1' } }, { data: { a: '2' } });
  expect(key.waitMs()).toBe(0);
});

it('lets go of a mirror as soon as the other writer goes on without it', () => {
  const key = scene();
  const tick = (n) => key.hears(ConfigMap, KEY, { status: { in: n } }, { status: { in: n + 1 } });
  times(
    101,
    (n) => (tick(n), key.writes(ConfigMap, KEY, { status: { out: n } }, { status: { out: n + 1 } })),
  );
  tick(101);
  expect(key.waitMs()).toBe(250);
  key.pass(130);
  tick(102);
  expect(key.waitMs()).toBe(0);
});

it.each([
  ['follows a meter in the status', false, 0],
  ['writes a new value each time', true, 1],
])('asks once more whether a key %s', (_, isRestless, holds) => {
  const key = scene();
  const scale = (n) => key.writes(Deployment, 'default/web', { spec: { n } }, { spec: { n: n + 1 } });
  const waits = times(12, (n) => {
    key.pass(200);
    key.hears(Deployment, 'default/web', { status: { n } }, { status: { n: n + 1 } });
    const waited = scale(n);
    if (key.wasAskedAgain) void (isRestless ? scale(-n) : key.writes());
    return waited;
  });
  expect(waits.filter(Boolean)).toHaveLength(holds);
});

it('takes no edit of its spec for the effect of writing its status', () => {
  const key = scene();
  const from = (part, n) => [{ [part]: { n } }, { [part]: { n: n + 1 } }];
  const waits = times(30, (n) => {
    key.hears(Deployment, 'default/web', ...from('status', n));
    key.hears(ConfigMap, KEY, ...from('data', n));
    key.writesAll([Deployment, 'default/web', ...from('spec', n)], [ConfigMap, KEY, ...from('status', n)]);
    return key.waitMs();
  });
  expect(new Set(waits)).toEqual(new Set([0]));
});

it('takes each new request in its own spec for news', () => {
  const key = scene();
  const waits = times(50, (n) => {
    key.hears(ConfigMap, KEY, { data: {} }, { data: { request: n } });
    return key.writes(ConfigMap, KEY, { data: { request: n } }, { data: {} });
  });
  expect(new Set(waits)).toEqual(new Set([0]));
});

it('lets work in steps run, job after job, but not a clock', () => {
  const key = scene();
  const step = (value) => key.steps(0, ConfigMap, KEY, { status: { value: 0 } }, { status: { value } });
  const job = () => [...times(900, (n) => step(n + 1)), key.writes()];
  expect(new Set([...job(), ...job()])).toEqual(new Set([0]));
  expect(times(11, () => step(new Date(1e12).toISOString())).at(-1)).toBe(250);
});
