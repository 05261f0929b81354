import { defineView } from '../cache/view';
import { defineController } from '../definition/controller';
import { ConfigMap, Deployment, Node, Pod, Secret, Service } from '../kind/built-in';
import { rbacFor } from './rbac';

const reconcile = () => undefined;
const brief = (rules) =>
  rules.map(
    ({ resources, resourceNames, verbs }) =>
      `${resources}${resourceNames ? `[${resourceNames}]` : ''}: ${verbs.join(' ')}`,
  );

const controller = defineController({
  name: 'site',
  for: Service,
  owns: [Deployment],
  reads: [Node, defineView(ConfigMap, { namespaces: ['operator'] })],
  access: [{ kind: Secret, verbs: ['get'], names: ['tls'] }],
  rules: [{ apiGroups: [''], resources: ['pods/exec'], verbs: ['create'] }],
  reconcile,
});

it('grants what is declared and no more', () => {
  const { cluster, namespaces } = rbacFor([controller]);
  expect(brief(cluster)).toEqual([
    'events: create patch',
    'nodes: get list watch',
    'pods/exec: create',
    'secrets[tls]: get',
    'services: get list watch',
    'services/finalizers: update',
    'services/status: patch',
    'deployments: create delete get list patch update watch',
  ]);
  expect(brief(namespaces.operator)).toEqual(['configmaps: get list watch']);
});

it('needs only Roles for namespaced kinds when namespaces are watched', () => {
  const { cluster, namespaces } = rbacFor([controller], {
    watchNamespaces: ['a', 'b'],
    leaderElection: { namespace: 'operator', name: 'lock' },
  });
  expect(brief(cluster)).toEqual(['nodes: get list watch']);
  expect(Object.keys(namespaces)).toEqual(['a', 'b', 'operator']);
  expect(brief(namespaces.operator)).toEqual([
    'configmaps: get list watch',
    'leases: create',
    'leases[lock]: get update',
  ]);
});

it('lets a controller that only reports write nothing but Events', () => {
  const { cluster, namespaces } = rbacFor([
    defineController({ name: 'watcher', for: Node, reads: [Pod], writesStatus: false, reconcile }),
  ]);
  expect(brief(cluster)).toEqual(['nodes: get list watch', 'pods: get list watch']);
  expect(brief(namespaces.default)).toEqual(['events: create patch']);
});
