// OpenAPI does not say whether `0`, `false` or `""` differs from an absent field. A mutating webhook can tell: it is
// shown each object as the server decoded it, before any validation.
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { createServer } = require('node:https');
const { join } = require('node:path');
const { json } = require('node:stream/consumers');
const { ApiError, MutatingWebhookConfiguration } = require('@evenkeel/runtime');
const { builtInKinds, kindId } = require('@evenkeel/runtime/internal');

const LABELS = { 'evenkeel.dev/probe': 'true' };
/** No webhook is shown these kinds. */
const UNSEEN = /(Review|WebhookConfiguration)$/;
const ZEROS = {
  ...{ string: '', boolean: false, int32: 0, int64: 0 },
  ...{ 'util.intstr.IntOrString': 0, 'api.resource.Quantity': '0' },
};

/** Serves a webhook on loopback, under the API server's own certificate. Resolves to its `clientConfig`. */
async function serveReviews({ folder, ca }, answer) {
  const [cert, key] = ['crt', 'key'].map((type) => readFileSync(join(folder, `apiserver.${type}`)));
  const server = createServer({ cert, key }, async (request, response) => {
    const { apiVersion, kind, request: asked } = await json(request);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ apiVersion, kind, response: { uid: asked.uid, ...answer(asked) } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return { clientConfig: { url, caBundle: Buffer.from(ca).toString('base64') }, close };
}

/** For each struct, a kind and the steps to it. Workloads come first, since a Pod and a Job get more defaults. */
function waysToTypes({ kinds, types }) {
  const ways = new Map();
  const visit = (type, way) => {
    if (type.endsWith('[]')) return visit(type.slice(0, -2), [...way, 0]);
    if (ways.has(type) || way.includes('managedFields') || !types[type]?.fields) return;
    ways.set(type, way);
    for (const [name, field] of Object.entries(types[type].fields))
      visit(field.type ?? field, [...way, name]);
  };
  const byId = new Map(Object.values(builtInKinds).map((kind) => [kindId(kind), kind]));
  for (const [id, type] of Object.entries(kinds)) if (!UNSEEN.test(id)) visit(type, [byId.get(id)]);
  return ways;
}

/** The struct as the server reads it. Undefined until the server calls the webhook. */
async function decoded(client, [kind, ...steps], struct) {
  const fields = steps.reduceRight((inner, step) => (step === 0 ? [inner] : { [step]: inner }), struct);
  const namespace = kind.scope === 'Cluster' ? undefined : 'default';
  const metadata = { ...fields.metadata, name: 'probe', namespace, labels: LABELS };
  const manifest = { ...fields, apiVersion: kind.apiVersion, kind: kind.kind, metadata };
  const error = await client.create(manifest, { dryRun: true }).catch((error) => error);
  if (error instanceof Error && !(error instanceof ApiError)) throw error;
  const [, shown] = /<([\w-]+)>/.exec(error.message ?? '') ?? [];
  return shown && steps.reduce((value, step) => value?.[step], JSON.parse(Buffer.from(shown, 'base64url')));
}

/** By type and field: `omitted` or `written`, as `FieldFacts.zero` has it. */
async function probeZeros(cluster, description) {
  const { client } = cluster;
  const { clientConfig, close } = await serveReviews(cluster, ({ object }) => {
    const shown = { ...object, metadata: { ...object.metadata, managedFields: undefined } };
    return {
      allowed: false,
      status: { code: 403, message: `<${Buffer.from(JSON.stringify(shown)).toString('base64url')}>` },
    };
  });
  const rules = [{ apiGroups: ['*'], apiVersions: ['*'], resources: ['*'], operations: ['CREATE'] }];
  const webhook = { name: 'probe.evenkeel.dev', admissionReviewVersions: ['v1'], sideEffects: 'None' };
  const configuration = await client.create(
    MutatingWebhookConfiguration.manifest({
      metadata: { name: 'probe' },
      webhooks: [{ ...webhook, clientConfig, rules, objectSelector: { matchLabels: LABELS } }],
    }),
  );
  try {
    while (!(await decoded(client, [builtInKinds.ConfigMap], {})));
    const facts = {};
    for (const [type, way] of waysToTypes(description)) {
      const zeros = Object.entries(description.types[type].fields)
        .map(([name, field]) => [name, ZEROS[field.type ?? field]])
        .filter(([, zero]) => zero !== undefined);
      const [empty, zeroed] = await Promise.all(
        [{}, Object.fromEntries(zeros)].map((struct) => decoded(client, way, struct)),
      );
      const factOf = (name, zero) =>
        empty[name] === zero ? 'written' : zeroed[name] === zero ? undefined : 'omitted';
      // Defaulting removes a struct that does not apply.
      if (empty) facts[type] = Object.fromEntries(zeros.map(([name, zero]) => [name, factOf(name, zero)]));
    }
    return facts;
  } finally {
    await client.delete(MutatingWebhookConfiguration, configuration);
    close();
  }
}

module.exports = { probeZeros, serveReviews };
