import { keepingFields } from './keep-fields';

const text = { type: 'string' };
const object = (properties) => ({ type: 'object', properties });
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const version = (name, spec = text) => ({
  name,
  served: true,
  schema: { openAPIV3Schema: object({ spec }) },
});
const crd = (versions, more = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'things.example.dev' },
  spec: { versions, ...more },
  status: { storedVersions: ['v1'] },
});
const mapOf = (schema) => ({ type: 'object', additionalProperties: { type: 'array', items: schema } });

test.each([
  ['a new field', object({ a: text, b: text }), object({ a: text }), object({ a: text, b: text }), []],
  [
    'one field for another',
    object({ a: text }),
    object({ b: text }),
    object({ a: text, b: text }),
    ['v1.spec.b'],
  ],
  [
    'a field in a map of lists',
    mapOf(object({})),
    mapOf(object({ a: text })),
    mapOf(object({ a: text })),
    ['v1.spec.a'],
  ],
  ['a free form closed', object({ a: text }), open, open, ['v1.spec']],
  ['a closed form freed', open, object({ a: text }), open, []],
  ['text for a map', text, object({ a: text }), object({ a: text }), ['v1.spec']],
  ['fields for a map', object({ a: text }), mapOf(text), mapOf(text), ['v1.spec']],
])('%s loses nothing', (_, wanted, live, result, kept) => {
  const [ours, theirs, both] = [wanted, live, result].map((spec) => crd([version('v1', spec)]));
  expect(keepingFields(ours, theirs)).toEqual({ manifest: both, kept });
  expect(keepingFields(ours, both).manifest).toEqual(both);
});

test('a kept version is not served under another conversion', () => {
  const live = crd([version('v0'), version('v1')], { conversion: { strategy: 'Webhook' } });
  expect(keepingFields(crd([version('v1')]), live).manifest.spec.versions).toEqual([
    version('v1'),
    { ...version('v0'), served: false },
  ]);
});

test('a bundle without the stored version is refused', () => {
  expect(() => keepingFields(crd([version('v0')]), crd([version('v1')]))).toThrow(
    'lacks v1, in which objects are stored',
  );
});
