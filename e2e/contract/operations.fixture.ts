import { ApiError, ConfigMap, Deployment } from '@evenkeel/runtime';
import fc from 'fast-check';
import { Widget } from '../../packages/testing/src/contract/kinds.fixture';
import type { World } from '../../packages/testing/src/contract/world.fixture';

// Few distinct keys and values, so that operations often meet on the same field.
const key = fc.constantFrom('a', 'b', 'c');
const value = fc.constantFrom('1', '2');
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const map = (values = value) => fc.dictionary(key, values, { minKeys: 1, maxKeys: 2, noNullPrototype: true });
const named = (fields, always = {}) =>
  fc.uniqueArray(
    fc.tuple(key, some(fields)).map(([name, rest]) => ({ name, ...always, ...rest })),
    { minLength: 1, maxLength: 3, selector: ({ name }) => name },
  );
const orNull = (arbitrary) => fc.option(arbitrary, { freq: 3 });

const metadata = some({
  labels: map(),
  finalizers: fc.uniqueArray(
    key.map((name) => `example.dev/${name}`),
    { minLength: 1, maxLength: 2 },
  ),
});
const widgetSpec = (maybe = (arbitrary) => arbitrary) =>
  some({
    size: maybe(fc.integer({ min: -1, max: 8 })),
    mode: maybe(fc.constantFrom('fast', 'slow')),
    args: maybe(fc.array(key, { maxLength: 2 })),
    tags: maybe(fc.uniqueArray(key, { minLength: 1 })),
    parts: maybe(named({ size: fc.nat(1), colour: value })),
    settings: maybe(map(maybe(value))),
    selector: maybe(map()),
  }).filter((spec) => Object.keys(spec).length > 0);
const containers = named(
  {
    image: fc.constantFrom('a:1', 'a:2'),
    env: named({ value }),
    args: fc.array(key, { minLength: 1, maxLength: 2 }),
  },
  { image: 'a:1' },
);
const deploymentSpec = fc.tuple(containers, some({ replicas: fc.nat(2) })).map(([containers, rest]) => ({
  ...rest,
  selector: { matchLabels: { app: 'a' } },
  template: { metadata: { labels: { app: 'a' } }, spec: { containers } },
}));

const KINDS = { Widget, ConfigMap, Deployment };

function operation(verbs, content) {
  return fc.record({
    verb: fc.constantFrom(...verbs),
    manager: fc.constantFrom('one', 'two'),
    metadata,
    content,
  });
}

const WHOLE = ['create', 'update', 'stale update', 'apply', 'apply', 'force apply', 'force apply'];
const status = fc.record({
  status: fc.record({ phase: value, count: fc.nat(1) }, { requiredKeys: ['phase'] }),
});
const deletion = operation(['delete', 'drop finalizers', 'json patch'], fc.constant({}));
const often = (arbitrary) => ({ arbitrary, weight: 4 });

const OPERATIONS = {
  Widget: fc.oneof(
    often(operation(WHOLE, fc.record({ spec: widgetSpec() }))),
    operation(['merge patch'], fc.record({ spec: widgetSpec(orNull) })),
    operation(['patch status', 'apply status'], status),
    deletion,
  ),
  ConfigMap: fc.oneof(
    often(operation(WHOLE, fc.record({ data: map() }))),
    operation(['merge patch', 'strategic patch'], fc.record({ data: map(orNull(value)) })),
    deletion,
  ),
  Deployment: fc.oneof(
    often(operation([...WHOLE, 'merge patch', 'strategic patch'], fc.record({ spec: deploymentSpec }))),
    deletion,
  ),
};

/** Sequences of operations on one object of the kind. */
export const sequencesOf = (kind: keyof typeof KINDS) =>
  fc.array(OPERATIONS[kind], { minLength: 1, maxLength: 12, size: 'max' });

function send({ client, apply, object }: World, kind, name, { verb, manager, metadata, content }, versions) {
  const manifest = (more = {}) => object(kind, content, { ...metadata, name, ...more });
  const options = { fieldManager: manager };
  const patch = (body, more = {}) => client.patch(kind, manifest(), body, { ...options, ...more });
  const senders = {
    create: () => client.create(manifest(), options),
    update: () => client.update(manifest({ resourceVersion: versions.at(-1) }), options),
    'stale update': () => client.update(manifest({ resourceVersion: versions.at(-2) }), options),
    apply: () => apply(kind, manifest(), manager),
    'force apply': () => apply(kind, manifest(), manager, { force: true }),
    'apply status': () => apply(kind, object(kind, content, { name }), manager, { subresource: 'status' }),
    'patch status': () => patch(content, { subresource: 'status' }),
    'merge patch': () => patch({ metadata, ...content }),
    'strategic patch': () => patch({ metadata, ...content }, { type: 'strategic' }),
    'json patch': () => patch([{ op: 'move', from: '/metadata/labels/a', path: '/metadata/labels/b' }]),
    'drop finalizers': () => patch({ metadata: { finalizers: null } }),
    delete: () => client.delete(kind, manifest()),
  };
  return senders[verb]();
}

/** After each operation: its outcome, the object, who owns which field, and whether the version moved. */
export async function observe(world: World, kindName: keyof typeof KINDS, name: string, operations) {
  const kind = KINDS[kindName];
  const versions: string[] = [];
  const observations = [];
  for (const operation of operations) {
    const outcome = await send(world, kind, name, operation, versions).then(
      () => 'accepted',
      (error) => (error instanceof ApiError ? `${error.code} ${error.reason}` : Promise.reject(error)),
    );
    const stored = await world.client.get(kind, world.ref(name));
    if (!stored) {
      observations.push({ outcome });
      continue;
    }
    const { uid, namespace, creationTimestamp, deletionTimestamp, resourceVersion, ...metadata } =
      stored.metadata;
    const isNewVersion = resourceVersion !== versions.at(-1);
    if (isNewVersion) versions.push(resourceVersion);
    const owners = await world.owners(kind, name);
    observations.push({
      outcome,
      isNewVersion,
      isDeleting: Boolean(deletionTimestamp),
      object: { ...stored, metadata },
      owners,
    });
  }
  return observations;
}
