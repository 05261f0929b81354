import { Type } from '@sinclair/typebox';
import { Conditions } from './condition';

it('is the schema that TypeBox would build, marks included', () => {
  const text = Type.String();
  const condition = Type.Object({
    type: text,
    status: text,
    reason: Type.Optional(text),
    message: Type.Optional(text),
    lastTransitionTime: Type.Optional(Type.String({ format: 'date-time' })),
    observedGeneration: Type.Optional(Type.Integer()),
  });
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] };
  expect(Conditions).toEqual(Type.Array(condition, keyed));
});
