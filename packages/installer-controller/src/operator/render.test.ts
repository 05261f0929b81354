import { bundleOf } from '../bundle/bundle';
import { requestOf } from '../che-cluster/request';
import { che, crd, installer, manager, settings } from '../cluster.fixture';
import { airGapped } from './image';
import { Issuer } from './kinds';
import { render } from './render';

const issuer = Issuer.manifest({ metadata: { namespace: 'own', name: 'issuer' } });
const bundle = bundleOf([manager(), settings(), issuer]);
const operator = { bundles: { kubernetes: bundle, openshift: bundle }, namespace: 'ns', image: undefined };
const request = requestOf(che());

test('objects are ordered and placed, and the bundle stays as it was', () => {
  const before = JSON.stringify(bundle);
  const places = (platform) =>
    render(operator, platform, request).map(
      ({ manifest }) => `${manifest.kind} ${manifest.metadata.namespace}`,
    );
  expect(places('kubernetes')).toEqual([
    'Namespace undefined',
    'Issuer own',
    'ConfigMap ns',
    'Deployment ns',
  ]);
  expect(places('openshift')).toEqual(['Namespace undefined', 'ConfigMap ns', 'Deployment ns']);
  expect(JSON.stringify(bundle)).toBe(before);
});

test('the air gap rewrites the default image of the first container, and never the override', () => {
  const images = (image) =>
    render({ ...operator, image: 'a.test/b/c:1' }, 'kubernetes', {
      ...request,
      image,
      airGap: { hostname: 'gap.test', organization: '' },
    })
      .at(-1)
      .manifest.spec.template.spec.containers.map((container) => container.image);
  expect(images('')).toEqual(['gap.test/b/c:1', 'registry.test/team/proxy:1']);
  expect(images('mine.test/x/y:2')[0]).toBe('mine.test/x/y:2');
});

test('it rewrites only the variables that the bundle calls images', () => {
  const deployment = manager();
  const env = ['HELPER', 'OTHER'].map((name) => ({ name, value: 'a.test/b/helper:1' }));
  deployment.spec.template.spec.containers[0].env = env;
  const bundles = { kubernetes: bundleOf([deployment]), imageVariables: ['HELPER'] };
  const airGap = { hostname: 'gap.test', organization: '' };
  const { manifest } = render({ ...operator, bundles }, 'kubernetes', { ...request, airGap }).at(-1);
  expect(manifest.spec.template.spec.containers[0].env).toEqual([
    { name: 'HELPER', value: 'gap.test/b/helper:1' },
    env[1],
  ]);
});

test.each([
  ['a.test/b/c:1', '', '', 'a.test/b/c:1'],
  ['a.test/b/c@sha256:00', 'h:5000', 'o', 'h:5000/o/c@sha256:00'],
  ['a.test/b/c:1', '', 'o', 'a.test/o/c:1'],
  ['a.test/b/c/d:1', 'h', '', 'h/b/c/d:1'],
  ['b/c:1', '', 'o', 'docker.io/o/c:1'],
  ['b/c:1', 'h', '', 'h/b/c:1'],
  ['c:1', 'h', '', 'h/c:1'],
])('%s with host %j and organization %j is %s', (image, hostname, organization, expected) => {
  expect(airGapped(image, { hostname, organization })).toBe(expected);
});

test.each([
  ['Cg==', undefined],
  ['UEVN', 'UEVN'],
])('a CRD with the caBundle %s is installed with %s', (caBundle, expected) => {
  const widgets = crd('Widget', 'example.test');
  const conversion = { strategy: 'Webhook', webhook: { clientConfig: { caBundle } } };
  const kubernetes = bundleOf([{ ...widgets, spec: { ...widgets.spec, conversion } }]);
  const { manifest } = render({ ...operator, bundles: { kubernetes } }, 'kubernetes', request).at(-1);
  expect(manifest.spec.conversion.webhook.clientConfig).toEqual({ caBundle: expected });
});

test('a bundle that lacks the platform, or has an object twice, is refused', () => {
  expect(() => render({ ...operator, bundles: { openshift: bundle } }, 'kubernetes', request)).toThrow(
    'no folder "kubernetes"',
  );
  expect(() => installer([settings(), settings({ b: '2' })])).toThrow(/ConfigMap .* is already in/);
});
