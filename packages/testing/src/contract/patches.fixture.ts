import { ConfigMap, Deployment } from '@evenkeel/runtime';
import { Widget } from './kinds.fixture';
import { type Cases, refused } from './world.fixture';

const container = (name, more = {}) => ({ name, image: `${name}:1`, ...more });
const containersOf = ({ spec }) => spec.template.spec.containers;
const namesOf = (deployment) =>
  containersOf(deployment)
    .map(({ name }) => name)
    .join('');

async function patchPod({ client, deployment }, spec) {
  const stored = await client.create(deployment(['a', 'b', 'c'].map((name) => container(name))));
  return client.patch(Deployment, stored, { spec: { template: { spec } } }, { type: 'strategic' });
}

export const patching: Cases = {
  async 'merges maps, removes nulls and replaces lists'({ client, widget }) {
    const stored = await client.create(widget({ settings: { a: '1', b: '2' }, tags: ['x'] }));
    const { spec } = await client.patch(Widget, stored, {
      spec: { settings: { a: null, c: '3' }, tags: ['y'] },
    });
    expect(spec).toEqual({ mode: 'slow', settings: { b: '2', c: '3' }, tags: ['y'] });
  },
  async 'takes a version in the patch as a lock'({ client, widget }) {
    const stored = await client.create(widget());
    const metadata = { resourceVersion: stored.metadata.resourceVersion };
    await client.patch(Widget, stored, { metadata, spec: { size: 1 } });
    await refused(client.patch(Widget, stored, { metadata, spec: { size: 2 } }), 409);
  },
  async 'refuses another uid in the patch'({ client, configMap }) {
    await refused(
      client.patch(ConfigMap, await client.create(configMap()), { metadata: { uid: 'other' } }),
      422,
    );
  },
  async 'refuses a new name'({ client, configMap }) {
    await refused(
      client.patch(ConfigMap, await client.create(configMap()), { metadata: { name: 'b' } }),
      400,
    );
  },
  'does not create': ({ client, ref }) => refused(client.patch(Widget, ref(), { spec: {} }), 404),
  async 'refuses plain JSON'({ client, api, pathOf, widget }) {
    await client.create(widget());
    await refused(api.json({ method: 'PATCH', path: `${pathOf(Widget)}/a`, body: {} }), 415);
  },
  async 'runs the operations of a JSON patch in order'({ client, widget }) {
    const stored = await client.create(widget({ args: ['a', 'b'], settings: { 'x/y': '1' } }));
    const { spec } = await client.patch(Widget, stored, [
      { op: 'add', path: '/spec/args/-', value: 'c' },
      { op: 'remove', path: '/spec/args/0' },
      { op: 'move', from: '/spec/settings/x~1y', path: '/spec/settings/z' },
      { op: 'replace', path: '/spec/mode', value: 'fast' },
    ]);
    expect(spec).toEqual({ mode: 'fast', args: ['b', 'c'], settings: { z: '1' } });
  },
  async 'changes nothing when a JSON patch fails its test'({ client, widget }) {
    const stored = await client.create(widget({ size: 1 }));
    const operations = [
      { op: 'replace', path: '/spec/size', value: 2 },
      { op: 'test', path: '/spec/mode', value: 'fast' },
    ];
    await refused(client.patch(Widget, stored, operations), 422);
    expect(await client.get(Widget, stored)).toEqual(stored);
  },
  async 'refuses a JSON patch below a field that is absent'({ client, widget }) {
    await refused(
      client.patch(Widget, await client.create(widget()), [
        { op: 'add', path: '/spec/settings/a', value: '1' },
      ]),
      422,
    );
  },
  async 'refuses a strategic patch of a custom resource'({ client, widget }) {
    await refused(client.patch(Widget, await client.create(widget()), {}, { type: 'strategic' }), 415);
  },
  async 'merges containers by name, and puts a new one first'(world) {
    const patched = await patchPod(world, { containers: [container('d'), { name: 'b', args: ['x'] }] });
    expect(namesOf(patched)).toBe('dabc');
    expect(containersOf(patched)[2]).toMatchObject(container('b', { args: ['x'] }));
  },
  async 'obeys $patch: delete'(world) {
    expect(namesOf(await patchPod(world, { containers: [{ name: 'b', $patch: 'delete' }] }))).toBe('ac');
  },
  async 'obeys $patch: replace'(world) {
    expect(namesOf(await patchPod(world, { containers: [container('d'), { $patch: 'replace' }] }))).toBe('d');
  },
  async 'obeys $setElementOrder'(world) {
    expect(
      namesOf(await patchPod(world, { '$setElementOrder/containers': [...'cab'].map((name) => ({ name })) })),
    ).toBe('cab');
  },
  async 'obeys $retainKeys'({ client, deployment }) {
    const patch = { spec: { strategy: { $retainKeys: ['type'], type: 'Recreate' } } };
    const { spec } = await client.patch(Deployment, await client.create(deployment()), patch, {
      type: 'strategic',
    });
    expect(spec.strategy).toEqual({ type: 'Recreate' });
  },
  async 'merges finalizers as a set, and obeys $deleteFromPrimitiveList'({ client, configMap }) {
    const stored = await client.create(configMap({}, { finalizers: ['x.dev/a', 'x.dev/b'] }));
    const metadata = { finalizers: ['x.dev/c'], '$deleteFromPrimitiveList/finalizers': ['x.dev/a'] };
    const patched = await client.patch(ConfigMap, stored, { metadata }, { type: 'strategic' });
    expect(patched.metadata.finalizers).toEqual(['x.dev/c', 'x.dev/b']);
  },
};

export const applying: Cases = {
  async 'a null leaves the entries and items of another manager'({ apply, object }) {
    const spec = { settings: { a: '1' }, tags: ['a'] };
    await apply(Widget, object(Widget, { spec }));
    const nulls = object(Widget, { spec: { settings: null, tags: null } });
    expect((await apply(Widget, nulls, 'two')).spec).toMatchObject(spec);
  },
  async 'creates, and records what the manager set but not the defaults'({ apply, widget, owners }) {
    await apply(Widget, widget({ size: 1, tags: ['x'], parts: [{ name: 'p' }] }));
    expect(await owners(Widget)).toEqual({
      'one Apply': {
        'f:spec': {
          'f:size': {},
          'f:tags': { 'v:"x"': {} },
          'f:parts': { 'k:{"name":"p"}': { '.': {}, 'f:name': {} } },
        },
      },
    });
  },
  async 'changes nothing the second time'({ apply, deployment }) {
    const first = await apply(Deployment, deployment());
    expect(await apply(Deployment, deployment())).toEqual(first);
  },
  async 'prunes the fields that it now omits'({ apply, configMap }) {
    await apply(ConfigMap, configMap({ a: '1', b: '2' }, { labels: { x: 'y' } }));
    const { data, metadata } = await apply(ConfigMap, configMap({ a: '1' }));
    expect([data, metadata.labels]).toEqual([{ a: '1' }, undefined]);
  },
  async 'returns an omitted field to its default'({ apply, widget }) {
    await apply(Widget, widget({ size: 1, mode: 'fast' }));
    expect((await apply(Widget, widget({ size: 1 }))).spec.mode).toBe('slow');
  },
  async "keeps other managers' fields"({ apply, configMap }) {
    await apply(ConfigMap, configMap({ a: '1' }));
    expect((await apply(ConfigMap, configMap({ b: '2' }), 'two')).data).toEqual({ a: '1', b: '2' });
  },
  async 'reports a conflict with its field and manager'({ apply, deployment }) {
    await apply(Deployment, deployment([container('a')]));
    await expect(
      apply(Deployment, deployment([container('a', { image: 'a:2' })]), 'two'),
    ).rejects.toMatchObject({
      code: 409,
      message:
        'Apply failed with 1 conflict: conflict with "one": .spec.template.spec.containers[name="a"].image',
      causes: [{ reason: 'FieldManagerConflict' }],
    });
  },
  async 'takes a field by force'({ apply, configMap, owners }) {
    await apply(ConfigMap, configMap({ a: '1' }));
    await apply(ConfigMap, configMap({ a: '2' }), 'two', { force: true });
    expect(await owners(ConfigMap)).toEqual({ 'two Apply': { 'f:data': { 'f:a': {} } } });
  },
  async 'shares a field of equal value until the last owner drops it'({ apply, configMap }) {
    for (const manager of ['one', 'two']) await apply(ConfigMap, configMap({ a: '1', z: '' }), manager);
    expect((await apply(ConfigMap, configMap({ z: '' }), 'one')).data.a).toBe('1');
    expect((await apply(ConfigMap, configMap({ z: '' }), 'two')).data.a).toBeUndefined();
  },
  async 'loses a field to a patch, and then conflicts over it'({ client, apply, configMap, ref }) {
    await apply(ConfigMap, configMap({ a: '1' }));
    await client.patch(ConfigMap, ref(), { data: { a: '2' } });
    await refused(apply(ConfigMap, configMap({ a: '1' })), 409);
  },
  async 'leaves what a create set, until that is taken over'({ client, configMap }) {
    await client.create(configMap({ a: '1', b: '2' }));
    expect((await client.apply(configMap({ a: '1' }), { dryRun: true })).data).toEqual({ a: '1', b: '2' });
    expect((await client.apply(configMap({ a: '1' }), { takeOver: true })).data).toEqual({ a: '1' });
  },
  async 'merges containers and their variables by name'({ apply, deployment }) {
    const withVariable = (name) => container('a', { env: [{ name, value: '1' }] });
    await apply(Deployment, deployment([withVariable('X'), container('b')]));
    await apply(Deployment, deployment([withVariable('Y'), container('c')]), 'two');
    const applied = await apply(Deployment, deployment([container('a')]));
    expect(namesOf(applied)).toBe('ac');
    expect(containersOf(applied)[0].env).toEqual([{ name: 'Y', value: '1' }]);
  },
  async 'keys a port by its number and its default protocol'({ apply, deployment }) {
    await apply(Deployment, deployment([container('a', { ports: [{ containerPort: 53 }] })]));
    const ports = [
      { containerPort: 53, protocol: 'TCP' },
      { containerPort: 53, protocol: 'UDP' },
    ];
    expect(
      containersOf(await apply(Deployment, deployment([container('a', { ports })]), 'two'))[0].ports,
    ).toEqual(ports);
  },
  async "merges a custom resource's map lists and sets"({ apply, widget }) {
    await apply(Widget, widget({ tags: ['x'], parts: [{ name: 'p' }] }));
    const { spec } = await apply(Widget, widget({ tags: ['y'], parts: [{ name: 'q' }] }), 'two');
    expect(spec).toMatchObject({ tags: ['x', 'y'], parts: [{ name: 'p' }, { name: 'q' }] });
  },
  async 'owns other lists and atomic maps whole'({ apply, widget }) {
    await apply(Widget, widget({ args: ['x'], selector: { a: '1' } }));
    await refused(apply(Widget, widget({ selector: { b: '2' } }), 'two'), 409);
    expect((await apply(Widget, widget({ args: ['y'] }), 'two', { force: true })).spec.args).toEqual(['y']);
  },
  async 'tracks the status apart'({ apply, widget, owners }) {
    const manifest = { ...widget({ size: 1 }), status: { phase: 'Up' } };
    expect((await apply(Widget, manifest)).status).toBeUndefined();
    expect((await apply(Widget, manifest, 'one', { subresource: 'status' })).status).toEqual({ phase: 'Up' });
    expect(await owners(Widget)).toEqual({
      'one Apply': { 'f:spec': { 'f:size': {} } },
      'one Apply status': { 'f:status': { 'f:phase': {} } },
    });
  },
  async "refuses to empty a custom resource's map that is still owned"({ apply, widget }) {
    await apply(Widget, widget({ size: 1, settings: { a: '1' } }));
    await refused(apply(Widget, widget({ size: 1, settings: {} })), 422);
    expect((await apply(Widget, widget({ size: 1 }))).spec.settings).toBeUndefined();
  },
  async "empties a built-in kind's map that is still owned"({ apply, configMap }) {
    await apply(ConfigMap, configMap({ a: '1' }));
    expect((await apply(ConfigMap, configMap({}))).data).toBeUndefined();
  },
  async 'refuses a null in a custom resource, unless there is a default'({ apply, widget }) {
    await refused(apply(Widget, widget({ size: null })), 422);
    expect((await apply(Widget, widget({ mode: null }))).spec.mode).toBe('slow');
  },
  'refuses a value of the wrong type': ({ apply, widget }) =>
    refused(apply(Widget, widget({ size: 'big' })), 500),
  'does not create through the status': ({ apply, widget }) =>
    refused(apply(Widget, widget(), 'one', { subresource: 'status' }), 404),
  'does not recreate an object whose uid it names': ({ apply, widget }) =>
    refused(apply(Widget, widget({}, { uid: 'old' })), 409),
  'needs a field manager': ({ apply, widget }) => refused(apply(Widget, widget(), ''), 422),
  'refuses managedFields': ({ apply, widget }) =>
    refused(apply(Widget, widget({}, { managedFields: [{ manager: 'x' }] })), 400),
  'refuses a field that the schema lacks': ({ apply, widget }) =>
    refused(apply(Widget, widget({ typo: 1 })), 500),
  'refuses a repeated variable': ({ apply, deployment }) =>
    refused(apply(Deployment, deployment([container('a', { env: [{ name: 'X' }, { name: 'X' }] })])), 500),
};
