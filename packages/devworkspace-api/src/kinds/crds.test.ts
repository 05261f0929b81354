import { devWorkspaceCrds } from './crds';
import { DevWorkspace } from './devworkspace';

const problems = (spec: object) => DevWorkspace.validate({ spec: { started: true, ...spec } });

it('lists the four CRDs', () => {
  expect(devWorkspaceCrds().map(({ spec }) => spec.names.shortNames)).toEqual([
    ['dw'],
    ['dwt'],
    ['dwr'],
    ['dwoc'],
  ]);
});

it('wants a whole component in a template, but only its name and kind in an override', () => {
  const components = [{ name: 'tools', container: { memoryLimit: '1Gi' } }];
  expect(problems({ template: { components } })).toEqual([
    expect.stringContaining("required property 'image'"),
  ]);
  expect(problems({ contributions: [{ name: 'editor', uri: 'https://editor.test', components }] })).toEqual(
    [],
  );
});

it('wants exactly one member of a union', () => {
  expect(
    problems({ template: { components: [{ name: 'both', volume: {}, container: { image: 'a' } }] } }),
  ).toContainEqual(expect.stringContaining('exactly one'));
});

it('gives overrides no defaults, which would replace the imported values', () => {
  const schema = DevWorkspace.crd().spec.versions[0]?.schema?.openAPIV3Schema?.properties?.spec?.properties;
  expect(JSON.stringify(schema?.template)).toContain('"default":');
  expect(JSON.stringify(schema?.contributions)).not.toContain('"default":');
});
