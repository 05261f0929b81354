// The releases of one operator, from a kind with only v1 to one with only v2.
const { defineOperator } = require('@evenkeel/operator');
const {
  defineController,
  defineKind,
  defineMutator,
  defineValidator,
  DeniedError,
  Type,
} = require('@evenkeel/runtime');

const names = { group: 'example.test', kind: 'Site' };
const status = Type.Object({ seen: Type.String() });
const V1 = Type.Object({
  spec: Type.Object({ title: Type.String(), theme: Type.Optional(Type.String()) }),
  status,
});
const V2 = Type.Object({
  spec: Type.Object({ page: Type.Object({ heading: Type.String(), style: Type.Optional(Type.String()) }) }),
  status,
});
const v1 = {
  schema: V1,
  toStored: ({ spec }) => ({ spec: { page: { heading: spec.title, style: spec.theme } } }),
  fromStored: ({ spec }) => ({ spec: { title: spec.page.heading, theme: spec.page.style } }),
};
const v2With = (versions) => defineKind({ ...names, version: 'v2', schema: V2, versions });

const KINDS = {
  v1: defineKind({ ...names, version: 'v1', schema: V1 }),
  broken: v2With({ v1: { ...v1, toStored: ({ spec }) => ({ spec: { page: { title: spec.title } } }) } }),
  both: v2With({ v1 }),
  unserved: v2With({ v1: { ...v1, served: false } }),
  v2: v2With(undefined),
};

const titleOf = ({ spec }) => spec.title ?? spec.page.heading;
const styled = (spec) =>
  spec.page ? { page: { style: 'plain', ...spec.page } } : { theme: 'plain', ...spec };

void defineOperator({
  name: 'site-operator',
  options: Type.Object({ release: Type.String({ default: 'both' }) }),
  controllers: ({ release }) => [
    defineController({
      name: 'site',
      for: KINDS[release],
      finalizers: [{ name: 'example.test/dns', cleanup: () => undefined }],
      reconcile: (site) =>
        titleOf(site) === 'Idle' ? undefined : { status: { seen: `${titleOf(site)} in ${site.apiVersion}` } },
    }),
  ],
  webhooks: ({ release }) => [
    defineValidator({
      name: 'validate.sites.example.test',
      for: KINDS[release],
      validate({ object }) {
        if (titleOf(object) === 'rude') throw new DeniedError('mind your language');
      },
    }),
    defineMutator({
      name: 'mutate.sites.example.test',
      for: KINDS[release],
      mutate: ({ object }) => ({ ...object, spec: styled(object.spec) }),
    }),
  ],
}).main();
