import { defineView } from '../cache/view';
import { ConfigMap } from '../kind/built-in';
import { blockerAmong, obstaclesIn } from './preconditions';

const cache = (status, options = {}, namespace = '') => ({
  view: defineView(ConfigMap, options),
  namespace,
  status,
});
const obstacles = (caches, more = {}) =>
  obstaclesIn({ isPrimaryNamespaced: true, caches, missingPermissions: [], ...more });
const forbidden = { phase: 'loading', failure: { forbidden: true } };

it('waits for nothing that a view can do without', () => {
  const advisory = { description: 'create events', grant: { advisory: true } };
  const caches = [
    cache({ phase: 'synced', failure: { message: 'an outage' } }),
    cache({ phase: 'absent' }, { optional: true }),
    cache(forbidden, { wherePermitted: true }),
  ];
  expect(obstacles(caches, { missingPermissions: [advisory] })).toEqual([]);
});

it('names an unreviewed permission and an absent kind', () => {
  expect(obstacles([cache({ phase: 'absent' })], { missingPermissions: undefined })).toEqual([
    { message: 'the check of its permissions' },
    { message: 'configmaps v1 to be served; install its CRD', absentResource: 'configmaps' },
  ]);
});

it.each([
  ['a failing namespace', cache(forbidden, {}, 'a'), [false, false]],
  ['a syncing namespace', cache({ phase: 'loading' }, {}, 'a'), [true, false]],
  ['a namespace that every object needs', cache(forbidden, { namespaces: ['a'] }, 'a'), [true, true]],
])('%s holds up the start, or a running controller', (_, one, expected) => {
  const blocks = (hasStarted) => blockerAmong(obstacles([one]), hasStarted) !== undefined;
  expect([blocks(false), blocks(true)]).toEqual(expected);
});
