import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { systemClock } from '../time/clock';
import { Mirror } from './mirror';
import { Store } from './store';

const objectOf = (name, uid, version) => ({ metadata: { name, uid, resourceVersion: String(version) } });
const sighting = (name, uid, version, visible = true) => ({
  key: name,
  uid,
  version: String(version),
  object: visible ? objectOf(name, uid, version) : undefined,
});

const listOf = (objects) => new Map(objects.map((object) => [object.metadata.name, object]));

function beginList(mirror) {
  const finish = mirror.beginList();
  return (listed, version) => void [...finish(listed, version)];
}

function setUp(...listed) {
  const store = new Store(() => undefined);
  const changes = [];
  const mirror = new Mirror(store, '', (change) => changes.push(change), systemClock);
  beginList(mirror)(listOf(listed), '1');
  changes.length = 0;
  return { store, mirror, changes, versionOf: (key) => store.get(key)?.metadata.resourceVersion };
}

it('reports no change when a relist finds identical versions', () => {
  const { mirror, changes } = setUp(objectOf('a', 'u1', 1), objectOf('b', 'u2', 1));
  beginList(mirror)(listOf([objectOf('a', 'u1', 1)]), '9');
  expect(changes).toEqual([expect.objectContaining({ key: 'b', after: undefined })]);
});

it('announces an own write once, not again for its echo', () => {
  const { mirror, changes } = setUp();
  mirror.wrote(sighting('a', 'u1', 2));
  mirror.wrote(sighting('a', 'u1', 3));
  mirror.observe(sighting('a', 'u1', 2));
  mirror.observe(sighting('a', 'u1', 3));
  expect(changes.map(({ version }) => version)).toEqual(['2', '3']);
});

it("still announces someone else's change that an own write has covered", () => {
  const { mirror, changes, versionOf } = setUp(objectOf('a', 'u1', 1));
  mirror.wrote(sighting('a', 'u1', 3));
  mirror.observe(sighting('a', 'u1', 2));
  expect([changes.at(-1), versionOf('a')]).toEqual([{ key: 'a', version: '2' }, '3']);
});

it('drops an own write that the watch passes without an echo', () => {
  const { mirror, versionOf } = setUp();
  mirror.wrote(sighting('a', 'u1', 2));
  mirror.advance('5');
  expect(versionOf('a')).toBeUndefined();
});

it('follows a list back in time after etcd was restored', () => {
  const { mirror, versionOf } = setUp();
  mirror.wrote(sighting('a', 'u1', 900));
  beginList(mirror)(listOf([objectOf('a', 'u1', 4)]), '5');
  expect(versionOf('a')).toBe('4');
});

it('shows a deleted object again when a later list proves that it exists', () => {
  const { mirror, versionOf } = setUp(objectOf('a', 'u1', 1));
  const finishEarlier = beginList(mirror);
  mirror.deleted('a', 'u1');
  finishEarlier(listOf([objectOf('a', 'u1', 1)]), '2');
  expect(versionOf('a')).toBeUndefined();
  beginList(mirror)(listOf([objectOf('a', 'u1', 1)]), '3');
  expect(versionOf('a')).toBe('1');
});

it('never shows a state older than an own write, and ends equal to the server', () => {
  const name = fc.constantFrom('a', 'b');
  const step = fc.oneof(
    fc.record({
      op: fc.constantFrom('write', 'write', 'delete'),
      name,
      own: fc.boolean(),
      selected: fc.boolean(),
    }),
    fc.record({
      op: fc.constantFrom(
        'deliver',
        'deliver',
        'respond',
        'respond',
        'beginList',
        'stepList',
        'stepList',
        'stepList',
        'endList',
      ),
    }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const { store, mirror } = setUp();
      const [server, floor] = [new Map(), new Map()];
      const responses = [];
      let [version, events, list] = [1, [], undefined];
      const visible = () => [...server.values()].flatMap(({ object }) => object ?? []);
      const actions = {
        write({ name, own, selected }) {
          const previous = server.get(name);
          const next = sighting(name, previous?.uid ?? `u${version}`, ++version, selected);
          server.set(name, next);
          if (selected || previous?.object) events.push(next);
          if (own) responses.push({ name, version, apply: () => mirror.wrote(next) });
        },
        delete({ name, own }) {
          const previous = server.get(name);
          if (!server.delete(name)) return;
          version++;
          if (previous.object) events.push(sighting(name, previous.uid, version, false));
          if (own)
            responses.push({ name, uid: previous.uid, apply: () => mirror.deleted(name, previous.uid) });
        },
        deliver: () => !list && events.length > 0 && mirror.observe(events.shift()),
        respond() {
          const response = responses.shift();
          response?.apply();
          if (response) floor.set(response.uid ?? response.name, response.version);
        },
        beginList() {
          const [finish, snapshot, at] = [mirror.beginList(), visible(), String(version)];
          list = finish(listOf(snapshot), at);
          events = [];
        },
        stepList: () => list?.next().done && (list = undefined),
        endList: () => (list = void [...(list ?? [])]),
      };

      for (const current of steps) {
        actions[current.op](current);
        for (const { metadata } of store.objectsAt(store.keys())) {
          const latest = server.get(metadata.name);
          // An object that has not changed in the view since is as new as it can be.
          if (metadata.resourceVersion !== latest?.version) {
            expect(Number(metadata.resourceVersion)).toBeGreaterThanOrEqual(floor.get(metadata.name) ?? 0);
          }
          expect(floor.has(metadata.uid)).toBe(false);
        }
        for (const [key, { version, object }] of server) {
          if (floor.get(key) === Number(version) && !responses.some(({ name }) => name === key))
            expect(store.get(key)).toEqual(object);
        }
      }
      actions.endList();
      while (events.length + responses.length > 0) {
        actions.deliver();
        actions.respond();
      }
      mirror.advance(String(version));
      expect(new Set(store.objectsAt(store.keys()))).toEqual(new Set(visible()));
    }),
    seeded(500),
  );
});
