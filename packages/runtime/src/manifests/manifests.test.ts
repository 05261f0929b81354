import { defineController, defineKind, manifestsFor, Pod, rbacFor, Type } from '../index';

const kindNamed = (kind: string) =>
  defineKind({ group: 'example.dev', version: 'v1', kind, schema: Type.Object({}) });
const [Site, Page, Theme] = ['Site', 'Page', 'Theme'].map(kindNamed);
const controllers = [
  defineController({ name: 'site', for: Site, owns: [Page, Pod], reads: [Theme], reconcile: () => {} }),
  defineController({ name: 'page', for: Page, reconcile: () => {} }),
];
const base = { name: 'sites', namespace: 'ops', image: 'example.test/sites:1' };
const leaderElection = { name: 'sites', namespace: 'ops' };
const find = (kind: string, options = {}) =>
  manifestsFor(controllers, { ...base, ...options }).find((object) => object.kind === kind);

test('each object comes after those that it needs, and a kind that is only read has no CRD', () => {
  const objects = manifestsFor(controllers, { ...base, leaderElection });
  expect(objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual([
    'CustomResourceDefinition sites.example.dev',
    'CustomResourceDefinition pages.example.dev',
    'Namespace ops',
    'ServiceAccount sites',
    'ClusterRole sites:ops',
    'ClusterRoleBinding sites:ops',
    'Role sites:ops',
    'RoleBinding sites:ops',
    'Deployment sites',
    'PodDisruptionBudget sites',
  ]);
  expect(find('ClusterRole').rules).toEqual(rbacFor(controllers).cluster);
  expect(find('ClusterRole', { watchNamespaces: ['team'] })).toBeUndefined();
});

test('two pods overlap only under leader election', () => {
  expect(find('Deployment').spec).toMatchObject({ replicas: 1, strategy: { type: 'Recreate' } });
  expect(find('Deployment', { leaderElection }).spec).toMatchObject({
    replicas: 2,
    strategy: { type: 'RollingUpdate' },
  });
});

test("probes follow the manager's address, and text stays text", () => {
  const options = { health: { address: ':8081' }, args: ['$(HOME)'], env: { PRICE: '$$5' } };
  expect(find('Deployment', options).spec.template.spec.containers[0]).toMatchObject({
    ports: [{ name: 'health', containerPort: 8081 }],
    readinessProbe: { httpGet: { path: '/readyz', port: 'health' } },
    args: ['$$(HOME)'],
    env: [{ name: 'PRICE', value: '$$$$5' }],
  });
});

test.each([
  [{ replicas: 2 }, 'turn leader election on'],
  [{ replicas: 0.5 }, 'whole number'],
  [{ name: 'My Sites' }, 'not "My Sites"'],
  [{ image: '' }, 'not the name of an image'],
  [{ health: { address: '127.0.0.1:8081' } }, 'on every interface'],
  [{ metrics: { address: ':0' } }, 'metrics address must be a fixed port'],
])('refuses %j', (options, cause) => {
  expect(() => find('Deployment', options)).toThrow(cause);
});
