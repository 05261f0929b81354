import { defineKind, Type } from '../index';

const count = Type.Integer();
const subresourcesOf = (scale, spec, status = { replicas: count }) =>
  defineKind({
    ...{ group: 'example.dev', version: 'v1', kind: 'Herd', scale },
    schema: Type.Object({ spec: Type.Object(spec), status: Type.Object(status) }),
  }).crd().spec.versions[0].subresources;

it('finds the usual paths, and the selector if there is one', () => {
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
  expect(subresourcesOf(true, { replicas: count })).toEqual({ status: {}, scale });
  expect(
    subresourcesOf(true, { replicas: count }, { replicas: count, selector: Type.String() }).scale,
  ).toEqual({
    ...scale,
    labelSelectorPath: '.status.selector',
  });
  expect(subresourcesOf(false, {})).toEqual({ status: {} });
});

it.each([
  [true, { size: count }, '.spec.replicas must be a field of type integer under .spec'],
  [true, { replicas: Type.Optional(count) }, 'must be required or have a default'],
  [{ statusReplicasPath: '.spec.replicas' }, { replicas: count }, 'under .status'],
  [{ labelSelectorPath: '.spec.replicas' }, { replicas: count }, 'of type string'],
  [{ replicas: '.spec.replicas' }, { replicas: count }, 'unknown key "replicas"'],
])('refuses %j where it could not work', (scale, spec, problem) => {
  expect(() => subresourcesOf(scale, spec)).toThrow(problem);
});
