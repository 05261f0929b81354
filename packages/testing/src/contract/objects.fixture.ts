import { ConfigMap, declareKind, Deployment, Event, Namespace, Secret } from '@evenkeel/runtime';
import { Gadget, Widget } from './kinds.fixture';
import { type Cases, refused } from './world.fixture';

const names = (objects) => objects.map(({ metadata }) => metadata.name);

export const creating: Cases = {
  async 'assigns a uid, a version, a time in whole seconds and generation 1'({ client, widget }) {
    expect((await client.create(widget({}, { uid: 'mine', generation: 7 }))).metadata).toMatchObject({
      uid: expect.stringMatching(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/),
      resourceVersion: expect.stringMatching(/^[1-9]\d*$/),
      creationTimestamp: expect.stringMatching(/T\d\d:\d\d:\d\dZ$/),
      generation: 1,
    });
  },
  async 'gives a ConfigMap no generation'({ client, configMap }) {
    expect((await client.create(configMap())).metadata.generation).toBeUndefined();
  },
  async 'refuses a name that is taken'({ client, widget }) {
    await client.create(widget());
    await refused(client.create(widget()), 409, 'AlreadyExists');
  },
  async 'gives a recreated object a new uid'({ client, widget }) {
    const first = await client.create(widget());
    await client.delete(Widget, first);
    expect((await client.create(widget())).metadata.uid).not.toBe(first.metadata.uid);
  },
  async 'generates distinct names, cutting a long prefix'({ client, widget }) {
    const manifest = widget({}, { name: undefined, generateName: 'x'.repeat(70) });
    const [one, two] = names([await client.create(manifest), await client.create(manifest)]);
    expect(one).toMatch(/^x{58}[a-z0-9]{5}$/);
    expect(two).not.toBe(one);
  },
  'needs a name': ({ client, widget }) => refused(client.create(widget({}, { name: undefined })), 422),
  'refuses a bad name': ({ client, widget }) => refused(client.create(widget({}, { name: 'No_Way' })), 422),
  'refuses a bad label': ({ client, widget }) =>
    refused(client.create(widget({}, { labels: { a: 'x'.repeat(64) } })), 422),
  'refuses annotations above 256 KiB': ({ client, widget }) =>
    refused(client.create(widget({}, { annotations: { a: 'x'.repeat(263_000) } })), 422),
  'refuses a body above 3 MiB': ({ client, widget }) =>
    refused(client.create(widget({ extra: 'x'.repeat(3_200_000) })), 413),
  'refuses a namespace that does not exist': ({ client, widget }) =>
    refused(client.create(widget({}, { namespace: 'nowhere' })), 404),
  'refuses a resourceVersion': ({ client, widget }) =>
    refused(client.create(widget({}, { resourceVersion: '5' })), 500),
  async 'stores nothing in a dry run'({ client, widget, ref }) {
    expect((await client.create(widget(), { dryRun: true })).spec).toEqual({ mode: 'slow' });
    expect(await client.get(Widget, ref())).toBeUndefined();
  },
  async 'drops empty labels and finalizers'({ client, widget }) {
    const { metadata } = await client.create(widget({}, { labels: {}, finalizers: [] }));
    expect([metadata.labels, metadata.finalizers]).toEqual([undefined, undefined]);
  },
};

export const updating: Cases = {
  async 'raises the version, and the generation with the spec'({ client, widget }) {
    const old = await client.create(widget());
    const { metadata } = await client.update({ ...old, spec: { size: 1 } });
    expect(Number(metadata.resourceVersion)).toBeGreaterThan(Number(old.metadata.resourceVersion));
    expect(metadata).toMatchObject({ generation: 2, uid: old.metadata.uid });
  },
  async 'keeps the generation when only metadata changes'({ client, widget }) {
    const old = await client.create(widget());
    expect(
      (await client.patch(Widget, old, { metadata: { annotations: { a: 'b' } } })).metadata.generation,
    ).toBe(1);
  },
  async "raises a Deployment's generation with its annotations"({ client, deployment }) {
    const old = await client.create(deployment());
    expect(
      (await client.patch(Deployment, old, { metadata: { annotations: { a: 'b' } } })).metadata.generation,
    ).toBe(2);
  },
  async 'keeps the version when nothing changes'({ client, widget }) {
    const old = await client.create(widget({ size: 1 }));
    expect(await client.update(old)).toEqual(old);
  },
  async 'refuses a stale version'({ client, widget }) {
    const old = await client.create(widget());
    await client.update({ ...old, spec: { size: 1 } });
    await refused(client.update({ ...old, spec: { size: 2 } }), 409, 'Conflict');
  },
  async 'needs a version for a custom resource, but not for a ConfigMap'({ client, widget, configMap }) {
    await Promise.all([client.create(widget()), client.create(configMap())]);
    await refused(client.update(widget({ size: 1 })), 422);
    expect((await client.update(configMap({ a: 'b' }))).data).toEqual({ a: 'b' });
  },
  async 'refuses another uid'({ client, configMap }) {
    await client.create(configMap());
    await refused(client.update(configMap({}, { uid: 'other' })), 409);
  },
  'refuses an object that does not exist': ({ client, configMap }) =>
    refused(client.update(configMap()), 404),
  async 'ignores a new creationTimestamp and generation'({ client, widget }) {
    const old = await client.create(widget());
    const metadata = { ...old.metadata, creationTimestamp: '2001-01-01T00:00:00Z', generation: 9 };
    expect(await client.update({ ...old, metadata })).toEqual(old);
  },
};

export const status: Cases = {
  async 'is dropped on create'({ client, widget }) {
    expect((await client.create({ ...widget(), status: { phase: 'Up' } })).status).toBeUndefined();
  },
  async 'is left alone by an update, which changes the spec'({ client, widget }) {
    const old = await client.updateStatus({ ...(await client.create(widget())), status: { phase: 'Up' } });
    const updated = await client.update({ ...old, spec: { size: 1 }, status: { phase: 'Down' } });
    expect(updated).toMatchObject({ spec: { size: 1 }, status: { phase: 'Up' } });
  },
  async 'is all that a status update changes'({ client, widget }) {
    const old = await client.create(widget({ size: 1 }));
    const metadata = { ...old.metadata, labels: { a: 'b' } };
    const updated = await client.updateStatus({
      ...old,
      metadata,
      spec: { size: 2 },
      status: { phase: 'Up' },
    });
    expect(updated).toMatchObject({
      metadata: { generation: 1 },
      spec: { size: 1 },
      status: { phase: 'Up' },
    });
    expect(updated.metadata.labels).toBeUndefined();
  },
  async 'refuses a stale status update'({ client, widget }) {
    const old = await client.create(widget());
    await client.update({ ...old, spec: { size: 1 } });
    await refused(client.updateStatus({ ...old, status: { phase: 'Up' } }), 409, 'Conflict');
  },
  async 'is validated'({ client, widget }) {
    await refused(
      client.updateStatus({ ...(await client.create(widget())), status: { count: 'many' } }),
      422,
    );
  },
  async 'is kept apart on a built-in kind too'({ client, deployment }) {
    const old = await client.create({ ...deployment(), status: { replicas: 3 } });
    expect(old.status).toEqual({});
    const patch = { spec: { replicas: 5 }, status: { replicas: 2 } };
    expect(await client.patch(Deployment, old, patch, { subresource: 'status' })).toMatchObject({
      spec: { replicas: 1 },
      status: { replicas: 2 },
    });
  },
  async 'raises the generation where it is no subresource'({ client, object }) {
    const old = await client.create(object(Gadget));
    expect((await client.patch(Gadget, old, { status: { a: 1 } })).metadata.generation).toBe(2);
    await refused(client.patch(Gadget, old, { status: { a: 2 } }, { subresource: 'status' }), 404);
  },
};

export const reading: Cases = {
  async 'lists in the order of names, and equal to get'({ client, widget, namespace, ref }) {
    for (const name of ['b', 'c', 'a']) await client.create(widget({}, { name }));
    const listed = await client.list(Widget, { namespace });
    expect(names(listed)).toEqual(['a', 'b', 'c']);
    expect(listed[0]).toEqual(await client.get(Widget, ref()));
  },
  async 'selects by labels'({ client, widget, namespace }) {
    await client.create(widget({}, { name: 'a', labels: { tier: 'web' } }));
    await client.create(widget({}, { name: 'b', labels: { tier: 'db' } }));
    await client.create(widget({}, { name: 'c' }));
    const selected = async (labels) => names(await client.list(Widget, { namespace, labels })).join('');
    const selectors = ['tier=web', 'tier!=web', 'tier', '!tier', 'tier in (web,db)', 'tier notin (db)'];
    expect(await Promise.all(selectors.map(selected))).toEqual(['a', 'bc', 'ab', 'c', 'ab', 'ac']);
  },
  async 'selects by name'({ client, widget, namespace }) {
    for (const name of ['a', 'b']) await client.create(widget({}, { name }));
    expect(names(await client.list(Widget, { namespace, fields: 'metadata.name!=a' }))).toEqual(['b']);
  },
  async 'selects Events and Secrets by their own fields'({ client, object, namespace }) {
    for (const name of ['a', 'b']) {
      await client.create(object(Event, { involvedObject: { kind: 'Pod', name, namespace } }, { name }));
      await client.create(object(Secret, { type: `example.dev/${name}` }, { name }));
    }
    expect(names(await client.list(Event, { namespace, fields: 'involvedObject.name=b' }))).toEqual(['b']);
    expect(names(await client.list(Secret, { namespace, fields: 'type=example.dev/a' }))).toEqual(['a']);
  },
  'refuses a field that cannot be selected': ({ client }) =>
    refused(client.list(Widget, { fields: 'spec.size=1' }), 400),
  async 'serves one object at each version of its kind'({ client, object, ref }) {
    const stored = await client.create(object(Gadget, { spec: { a: 1 } }));
    const GadgetV2 = declareKind({ ...Gadget, version: 'v2' });
    expect(await client.get(GadgetV2, ref())).toEqual({ ...stored, apiVersion: GadgetV2.apiVersion });
  },
  async 'sends metadata alone when asked'({ client, api, pathOf, configMap }) {
    const { metadata } = await client.create(configMap({ a: 'b' }));
    const accept = 'application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1';
    expect(await api.json({ method: 'GET', path: `${pathOf(ConfigMap)}/a`, accept })).toEqual({
      apiVersion: 'meta.k8s.io/v1',
      kind: 'PartialObjectMetadata',
      metadata: expect.objectContaining(metadata),
    });
  },
  async 'says which kinds it serves'({ client }) {
    const served = await client.discover(Widget.apiVersion);
    expect(served.map(({ kind, hasStatus }) => `${kind} ${hasStatus}`).sort()).toEqual([
      'Gadget false',
      'Herd true',
      'Ruled false',
      'Widget true',
    ]);
    expect(await client.discover('unknown.evenkeel.dev/v1')).toEqual([]);
  },
  async 'labels a namespace with its name'({ client, namespace: name }) {
    expect(await client.get(Namespace, { name })).toMatchObject({
      metadata: { labels: { 'kubernetes.io/metadata.name': name } },
      status: { phase: 'Active' },
    });
  },
};

export const watching: Cases = {
  async 'replays what happened after a version, but no write that changed nothing'({
    client,
    widget,
    watch,
  }) {
    const { resourceVersion } = (await client.create(widget({}, { name: 'earlier' }))).metadata;
    const created = await client.create(widget());
    await client.update(created);
    const updated = await client.patch(Widget, created, { spec: { size: 1 } });
    await client.delete(Widget, created);
    const events = await watch(Widget, { resourceVersion }, 3);
    expect(events).toMatchObject([
      { type: 'ADDED', object: created },
      { type: 'MODIFIED', object: updated },
      { type: 'DELETED', object: { spec: { size: 1 } } },
    ]);
    expect(Number(events[2].object.metadata.resourceVersion)).toBeGreaterThan(
      Number(updated.metadata.resourceVersion),
    );
  },
  async 'starts with what exists when given no version'({ client, widget, watch }) {
    const created = await client.create(widget());
    expect(await watch(Widget, {}, 1)).toMatchObject([{ type: 'ADDED', object: created }]);
  },
  async 'shows entering a selector as added, and leaving it as deleted with the old content'({
    client,
    widget,
    watch,
  }) {
    const created = await client.create(widget());
    await client.patch(Widget, created, { metadata: { labels: { on: 'yes' } } });
    const { resourceVersion } = (await client.patch(Widget, created, { metadata: { labels: { on: 'no' } } }))
      .metadata;
    expect(
      await watch(Widget, { resourceVersion: created.metadata.resourceVersion, labelSelector: 'on=yes' }, 2),
    ).toMatchObject([
      { type: 'ADDED' },
      { type: 'DELETED', object: { metadata: { resourceVersion, labels: { on: 'yes' } } } },
    ]);
  },
  async 'shows the removal of the last finalizer only as the deletion'({ client, widget, watch }) {
    const created = await client.create(widget({}, { finalizers: ['example.dev/a'] }));
    await client.delete(Widget, created);
    await client.patch(Widget, created, { metadata: { finalizers: null } });
    expect(await watch(Widget, { resourceVersion: created.metadata.resourceVersion }, 2)).toMatchObject([
      { type: 'MODIFIED' },
      { type: 'DELETED', object: { metadata: { finalizers: ['example.dev/a'] } } },
    ]);
  },
};
