import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { parseSkippingManagedFields } from './skip-managed-fields';
import { withoutManagedFields } from '../object/object';

const managedFields = [{ manager: 'a"]', fieldsV1: { 'k:{"name":"x\\"}': {}, 'v:[1]': {} } }];

it('skips the managed fields of an object, and of the object in a watch event', () => {
  const object = { metadata: { name: 'a', managedFields }, spec: { list: [1] } };
  const skipped = { ...object, metadata: { name: 'a', managedFields: 0 } };
  expect(parseSkippingManagedFields(JSON.stringify(object))).toEqual(skipped);
  expect(parseSkippingManagedFields(JSON.stringify({ object }), 'object')).toEqual({ object: skipped });
});

it('changes nothing else, whatever else goes by that name', () => {
  const key = fc.constantFrom('managedFields', 'metadata', '"managedFields', 'a');
  const text = fc.constantFrom('"managedFields":[]', ']', '\\', '"');
  const data = fc.anything({ key, values: [text, fc.constant(managedFields)], maxDepth: 3 });
  fc.assert(
    fc.property(data, data, fc.boolean(), (before, after, isManaged) => {
      const object = { before, metadata: { name: 'a', ...(isManaged && { managedFields }) }, after };
      const parsed = parseSkippingManagedFields(JSON.stringify(object));
      expect(withoutManagedFields(parsed)).toEqual({ before, metadata: { name: 'a' }, after });
    }),
    seeded(),
  );
});
