// Reads the facts about the built-in kinds from a real API server's OpenAPI: no prose, and only what the kinds reach.
// After a build, `node e2e/runtime/kubernetes-types.js` rewrites the runtime's copy.
const { execFile } = require('node:child_process');
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { promisify } = require('node:util');
const { startLocalCluster } = require('@evenkeel/local-cluster');
const { builtInKinds } = require('@evenkeel/runtime/internal');
const { probeZeros } = require('./zero-values');

const FILE = join(__dirname, '../../packages/runtime/data/kubernetes-types.json');

const FACTS = {
  enum: 'enum',
  listType: 'x-kubernetes-list-type',
  listMapKeys: 'x-kubernetes-list-map-keys',
  mapType: 'x-kubernetes-map-type',
  patchStrategy: 'x-kubernetes-patch-strategy',
  patchMergeKey: 'x-kubernetes-patch-merge-key',
};

/** `io.k8s.api.core.v1.Pod` is `core.v1.Pod`. */
const shortName = (name) => name.split('.').slice(-3).join('.');
const sorted = (entries) => Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
const factsOf = (schema) =>
  Object.fromEntries(
    Object.entries(FACTS).flatMap(([fact, keyword]) => (keyword in schema ? [[fact, schema[keyword]]] : [])),
  );
/** The server gives Go's zero value as the default of each field that it always writes. */
const isZero = (value) => !value || JSON.stringify(value) === '{}';

async function schemasOf({ kubectlPath, kubeconfigPath }, apiVersion) {
  const path = `/openapi/v3/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
  const args = ['--kubeconfig', kubeconfigPath, 'get', '--raw', path];
  const { stdout } = await promisify(execFile)(kubectlPath, args, { maxBuffer: Infinity });
  return JSON.parse(stdout).components.schemas;
}

/** The format is described in packages/runtime/src/kind/kubernetes-types.ts. */
async function describeTypes(cluster) {
  const kinds = Object.values(builtInKinds);
  const schemas = {};
  for (const apiVersion of new Set(kinds.map((kind) => kind.apiVersion)))
    Object.assign(schemas, await schemasOf(cluster, apiVersion));

  const reached = new Set();
  function typeOf(schema) {
    const name = (schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1);
    if (name) return (reached.add(name), shortName(name));
    if (schema.items) return `${typeOf(schema.items)}[]`;
    if (schema.additionalProperties) return `${typeOf(schema.additionalProperties)}{}`;
    return schema.format ?? schema.type ?? (schema.oneOf ? 'number-or-string' : 'any');
  }
  function fieldOf(schema, isRequired) {
    const facts = {
      ...(isRequired && { required: true }),
      ...(!isZero(schema.default) && { default: schema.default }),
      ...(isZero(schema.default) && 'default' in schema && { zero: 'written' }),
      ...factsOf({ enum: schema.items?.enum, ...schema }),
    };
    return { type: typeOf(schema), ...facts };
  }

  const roots = kinds.map(({ group, version, kind, apiVersion }) => {
    const name = Object.keys(schemas).find((name) =>
      schemas[name]['x-kubernetes-group-version-kind']?.some(
        (its) => its.group === group && its.version === version && its.kind === kind,
      ),
    );
    return [`${apiVersion}/${kind}`, typeOf({ $ref: name })];
  });
  const types = [];
  for (const name of reached) {
    const { properties, required = [], ...schema } = schemas[name];
    const fields = Object.entries(properties ?? {}).map(([field, its]) => [
      field,
      fieldOf(its, required.includes(field)),
    ]);
    types.push([
      shortName(name),
      properties ? { ...factsOf(schema), fields: sorted(fields) } : typeOf(schema),
    ]);
  }
  const description = { kinds: sorted(roots), types: sorted(types) };
  const zeros = await probeZeros(cluster, description);
  for (const [type, { fields = {} }] of types) {
    for (const [name, facts] of Object.entries(fields)) {
      const field = JSON.parse(JSON.stringify({ ...facts, zero: zeros[type]?.[name] ?? facts.zero }));
      fields[name] = Object.keys(field).length > 1 ? field : field.type;
    }
  }
  return description;
}

/** One line for each type, so that a diff shows which ones a release of Kubernetes changed. */
function print(description) {
  const lines = (record, textOf) =>
    `{\n${Object.entries(record)
      .map(([key, value]) => `${JSON.stringify(key)}:${textOf(value)}`)
      .join(',\n')}\n}`;
  return `${lines(description, (part) => lines(part, JSON.stringify))}\n`;
}

async function main() {
  const cluster = await startLocalCluster();
  try {
    writeFileSync(FILE, print(await describeTypes(cluster)));
  } finally {
    await cluster.stop();
  }
}

module.exports = { describeTypes };
if (require.main === module) main();
