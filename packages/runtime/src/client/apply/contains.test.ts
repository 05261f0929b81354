import { Deployment } from '../../kind/built-in';
import { declareKind } from '../../kind/kind';
import { containsDesired } from './contains';

const agrees = (live, desired, kind = Deployment) => containsDesired(kind, { spec: live }, { spec: desired });

it.each([
  ['a server default', { replicas: 1, paused: true }, { replicas: 1 }],
  [
    'a canonical quantity',
    { limits: { memory: '1536Mi', cpu: '1' } },
    { limits: { memory: '1.5Gi', cpu: 1 } },
  ],
  [
    'a zero value that the server omits',
    { env: [{ name: 'A' }] },
    { env: [{ name: 'A', value: '' }], args: [], tty: false },
  ],
  [
    'an injected sidecar',
    { containers: [{ name: 'proxy' }, { name: 'main' }] },
    { containers: [{ name: 'main' }] },
  ],
  ["someone else's label", { labels: { a: '1', b: '2' } }, { labels: { a: '1' } }],
])('tolerates %s', (_, live, desired) => {
  expect(agrees(live, desired)).toBe(true);
});

it.each([
  ['a changed value', { replicas: 2 }, { replicas: 1 }],
  [
    'text that only looks like a quantity',
    { env: [{ name: 'A', value: '1000m' }] },
    { env: [{ name: 'A', value: '1' }] },
  ],
  ['an added argument', { args: ['a', 'b'] }, { args: ['a'] }],
  ['a removed false that matters', {}, { allowPrivilegeEscalation: false }],
  ['a removed empty label', { labels: {} }, { labels: { a: '' } }],
  ['a narrowed selector', { selector: { a: '1', b: '2' } }, { selector: { a: '1' } }],
  [
    'a swapped volume source',
    { volumes: [{ name: 'v', hostPath: {} }] },
    { volumes: [{ name: 'v', emptyDir: {} }] },
  ],
  [
    'reordered init containers',
    { initContainers: [{ name: 'b' }, { name: 'a' }] },
    { initContainers: [{ name: 'a' }, { name: 'b' }] },
  ],
])('notices %s', (_, live, desired) => {
  expect(agrees(live, desired)).toBe(false);
});

it('assumes no conventions for a custom resource', () => {
  const Widget = declareKind({ group: 'example.dev', version: 'v1', kind: 'Widget' });
  expect(agrees({}, { enabled: false }, Widget)).toBe(false);
  expect(agrees({ limits: { cpu: '1000m' } }, { limits: { cpu: '1' } }, Widget)).toBe(false);
});
