import { defineController, defineKind, manifestsFor, Type } from '@evenkeel/runtime';
import { DefinedOperator } from '../definition/defined-operator';
import { installationOf, podSettings } from '../manifests/installation';
import { WebhookServer } from '../webhooks/webhook-server';
import { hasRolledOut } from './controllers';
import { VERSIONS_ANNOTATION } from './crd';

const schema = Type.Object({ spec: Type.Object({}) });
const v1 = { schema, toStored: (site) => site, fromStored: (site) => site, deprecated: 'Use v2' };
const siteWith = (versions) =>
  defineKind({ group: 'example.dev', version: 'v2', kind: 'Site', schema, versions });
const controllerFor = (kind) => defineController({ name: 'site', for: kind, reconcile: () => undefined });

function install(kind, flags = {}) {
  const operator = new DefinedOperator({ name: 'sites', controllers: [controllerFor(kind)] });
  const settings = podSettings(operator, flags);
  const objects = installationOf(operator, settings, { image: 'sites' });
  const server = WebhookServer.of('sites', settings, operator.partsOf(settings));
  return { objects, server, find: (type) => objects.find((object) => object.kind === type) };
}

test('an operator with one version and no webhook gets nothing for versions', () => {
  const { objects } = install(siteWith(undefined));
  expect(JSON.stringify(objects)).not.toMatch(/customresourcedefinitions|Webhook|evenkeel.dev|"Service"/);
});

test('one with versions serves their conversion, even if it has no webhook of its own', () => {
  const { find } = install(siteWith({ v1 }).versions.v1);
  const { metadata, spec } = find('CustomResourceDefinition');
  expect(spec.versions).toMatchObject([
    { name: 'v2', served: true, storage: true },
    { name: 'v1', served: true, storage: false, deprecated: true, deprecationWarning: 'Use v2' },
  ]);
  expect(spec.conversion.webhook.clientConfig.service.name).toBe(find('Service').metadata.name);
  expect(find('Deployment').spec.template.metadata.annotations).toEqual(metadata.annotations);
});

test('with no other version yet, it only guards its CRD, which it may read', () => {
  const { find } = install(siteWith({}));
  expect(find('CustomResourceDefinition')).toEqual(siteWith(undefined).crd());
  expect(find('MutatingWebhookConfiguration').webhooks).toMatchObject([{ failurePolicy: 'Ignore' }]);
  expect(
    find('ClusterRole').rules.filter(({ apiGroups }) => apiGroups[0] === 'apiextensions.k8s.io'),
  ).toMatchObject([{ resourceNames: ['sites.example.dev'], verbs: ['get', 'list', 'watch'] }]);
});

test('it may migrate the objects of namespaces that it does not watch', () => {
  const { rules } = install(siteWith({ v1 }), { watchNamespaces: ['web'] }).find('ClusterRole');
  expect(rules).toContainEqual({
    apiGroups: ['example.dev'],
    resources: ['sites'],
    verbs: ['get', 'list', 'patch'],
  });
});

test('a pod does not wait for a cache that only it could fill', () => {
  const { versions } = install(siteWith({ v1 })).server;
  const names = ['cache:Site', 'cache:Site{a=b}@web', 'cache:SiteClass'];
  expect(names.map((name) => versions.excuse({ name, ok: false }).ok)).toEqual([true, true, false]);
});

test('manifestsFor refuses a kind that it could not convert', () => {
  const options = { name: 'sites', namespace: 'sites', image: 'sites' };
  expect(() => manifestsFor([controllerFor(siteWith({ v1 }))], options)).toThrow('use defineOperator');
});

describe('a rollout is over', () => {
  const pod = (digests, status = {}, metadata = {}) => ({
    metadata: { annotations: digests && { [VERSIONS_ANNOTATION]: digests }, ...metadata },
    status,
  });
  const ready = { conditions: [{ type: 'Ready', status: 'True' }] };
  const deleted = { deletionTimestamp: '2026-01-01T00:00:00Z' };
  test.each([
    ['with a new pod that is ready', [pod('other,new', ready), pod('new')], true],
    ['beside an old pod that was evicted', [pod('new', ready), pod(undefined, { phase: 'Failed' })], true],
    ['not beside one that is still stopping', [pod('new', ready), pod('old', {}, deleted)], false],
    ['not while no pod is ready', [pod('new'), pod('new', ready, deleted)], false],
    ['not with no pod', [], false],
  ])('%s', (_name, pods, expected) => expect(hasRolledOut(pods, 'new')).toBe(expected));
});
