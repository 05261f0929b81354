// An operator as a user would write it, in plain JavaScript so that it needs no build.
const { defineOperator } = require('@evenkeel/operator');
const runtime = require('@evenkeel/runtime');

const { Conditions, ConfigMap, defineController, defineKind, defineValidator, DeniedError, Type } = runtime;

const Site = defineKind({
  group: 'example.test',
  version: 'v1',
  kind: 'Site',
  schema: Type.Object({
    spec: Type.Object({ title: Type.String() }),
    status: Type.Object({ conditions: Conditions }),
  }),
});

const siteController = ({ domain, readsSecrets }) =>
  defineController({
    name: 'site',
    for: Site,
    owns: [ConfigMap],
    reads: readsSecrets ? [runtime.Secret] : [],
    finalizers: [{ name: 'example.test/dns', cleanup: (_site, { log }) => log.info('Cleaned up') }],
    async reconcile(site, { client, clock }) {
      const { name, namespace } = site.metadata;
      if (site.spec.title === 'careless') setImmediate(() => Promise.reject(new Error('nobody awaits this')));
      if (site.spec.title === 'hopeless') throw new runtime.TerminalError('no such title');
      if (site.spec.title === 'independent') {
        const another = await runtime.createClient();
        await another.get(Site, site).finally(() => another.close());
      }
      await client.apply(ConfigMap.manifest({ metadata: { name, namespace }, data: site.spec }));
      const ready = { type: 'Ready', status: 'True', reason: 'Serving', message: `at ${name}.${domain}` };
      return { status: { conditions: runtime.setCondition(site, ready, clock.now()) } };
    },
  });

const othersController = defineController({
  name: 'others',
  for: runtime.declareKind({ group: 'others.test', version: 'v1', kind: 'Absent' }),
  reconcile: () => undefined,
});

const validateSite = defineValidator({
  name: 'validate.sites.example.test',
  for: Site,
  validate({ object }) {
    if (object.spec.title === 'rude') throw new DeniedError('mind your language');
  },
});

const validateMore = defineValidator({
  name: 'validate-more.sites.example.test',
  for: Site,
  validate() {
    throw new DeniedError('no more sites');
  },
});

void defineOperator({
  name: 'site-operator',
  options: Type.Object({
    domain: Type.String({ default: 'example.test' }),
    readsSecrets: Type.Boolean({ default: false }),
    token: Type.Optional(Type.String({ format: 'password' })),
    servesOthers: Type.Optional(Type.Boolean()),
    validates: Type.Optional(Type.Boolean()),
    validatesMore: Type.Optional(Type.Boolean()),
  }),
  controllers: (options) => [siteController(options), options.servesOthers ? [othersController] : []],
  webhooks: ({ validates = true, validatesMore }) =>
    [validates && validateSite, validatesMore && validateMore].filter(Boolean),
}).main();
