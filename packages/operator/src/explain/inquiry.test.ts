import { ConfigMap } from '@evenkeel/runtime';
import { Inquiry } from './inquiry';

jest.mock('./kind-names', () => ({
  kindsNamed: async () => [jest.requireActual('@evenkeel/runtime').ConfigMap],
}));

const name = { namespace: 'team', name: 'a' };
const object = { kind: 'ConfigMap', resource: 'configmaps', ...name };
const standby = (holder) => ({ state: 'standing by', lease: { name: 'main', holder } });

/** Each replica is what it says of its one controller, or what it throws. */
function inquire(replicas) {
  const asked = [];
  const pods = Object.entries(replicas).map(([pod, now]) => ({
    ...{ name: pod, release: 'one', audience: 'home' },
    async ask() {
      asked.push(pod);
      if (now instanceof Error) throw now;
      const account = { controller: 'c', now, reconciles: [], waitingFor: { reads: [] } };
      return { explanations: [{ object, controllers: [account] }] };
    },
  }));
  const inquiry = new Inquiry({}, { operator: 'op', local: [], pods: async () => pods });
  Object.assign(inquiry, { client: { get: async () => ConfigMap.manifest({ metadata: name }) } });
  const answered = inquiry.explain('cm', name).then(({ controllers: [{ replica }] }) => replica);
  return { asked, answered };
}

test('it goes from any replica straight to the holder of the Lease', async () => {
  const { asked, answered } = inquire({
    a: standby('c_1'),
    b: standby('c_1'),
    c: { state: 'idle' },
    d: standby('c_1'),
  });
  expect([await answered, asked]).toEqual(['c', ['a', 'c']]);
});

test('the new pod of a stalled rollout does not speak for the leader', async () => {
  const stalled = { state: 'not started', lease: { name: 'main' } };
  expect(await inquire({ a: stalled, b: { state: 'idle' } }).answered).toBe('b');
  expect(await inquire({ a: standby(), b: stalled }).answered).toBe('b');
});

test.each([
  [{ a: standby(), b: standby() }, 'no leader: no replica holds the Lease main'],
  [{ a: standby('laptop_1') }, 'held by laptop_1, which is no running pod of op'],
  [{ a: standby('b_1'), b: new Error('an old release') }, 'an old release'],
  [{ a: new Error('forbidden') }, 'forbidden'],
])('it says why nobody can answer: %#', async (replicas, message) => {
  await expect(inquire(replicas).answered).rejects.toThrow(message);
});
