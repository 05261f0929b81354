import {
  ConfigMap,
  controllerReference,
  CustomResourceDefinition,
  defineKind,
  Namespace,
  ownerReference,
  Pod,
  Secret,
  ServiceAccount,
  Type,
} from '@evenkeel/runtime';
import { Widget } from './kinds.fixture';
import { type Cases, refused } from './world.fixture';

const finalizers = ['example.dev/hold'];
const release = { metadata: { finalizers: null } };
const ownedBy = (owner, more = {}) => ({ ownerReferences: [controllerReference(owner)], ...more });

async function createPod({ client, object, namespace }, spec) {
  await client.apply(ServiceAccount.manifest({ metadata: { name: 'default', namespace } }));
  return client.create(object(Pod, { spec: { containers: [{ name: 'a', image: 'a:1' }], ...spec } }));
}

export const deleting: Cases = {
  async 'removes an object once'({ client, widget, ref }) {
    await client.create(widget());
    expect([await client.delete(Widget, ref()), await client.delete(Widget, ref())]).toEqual([true, false]);
  },
  async 'obeys preconditions on uid and version'({ client, widget, ref }) {
    await client.create(widget());
    expect(await client.delete(Widget, ref(), { uid: 'other' })).toBe(false);
    await refused(client.delete(Widget, ref(), { resourceVersion: '1' }), 409);
  },
  async 'removes nothing in a dry run'({ client, widget }) {
    const stored = await client.create(widget());
    await client.delete(Widget, stored, { dryRun: true });
    expect(await client.get(Widget, stored)).toEqual(stored);
  },
  async 'only marks an object with a finalizer, once, raising its generation'({ client, widget }) {
    const stored = await client.create(widget({}, { finalizers }));
    await client.delete(Widget, stored);
    const marked = await client.get(Widget, stored);
    expect(marked.metadata).toMatchObject({
      deletionTimestamp: expect.any(String),
      deletionGracePeriodSeconds: 0,
      generation: 2,
    });
    await client.delete(Widget, stored);
    expect(await client.get(Widget, stored)).toEqual(marked);
  },
  async 'removes it with its last finalizer'({ client, widget }) {
    const stored = await client.create(widget({}, { finalizers }));
    await client.delete(Widget, stored);
    await client.patch(Widget, stored, release);
    expect(await client.get(Widget, stored)).toBeUndefined();
  },
  async 'refuses a new finalizer once deleting'({ client, widget }) {
    const stored = await client.create(widget({}, { finalizers }));
    await client.delete(Widget, stored);
    await refused(
      client.patch(Widget, stored, { metadata: { finalizers: [...finalizers, 'example.dev/late'] } }),
      422,
    );
  },
  async 'lets no write set or clear the deletionTimestamp'({ client, widget }) {
    const stored = await client.create(widget({}, { finalizers }));
    await refused(
      client.patch(Widget, stored, { metadata: { deletionTimestamp: '2001-01-01T00:00:00Z' } }),
      422,
    );
    await client.delete(Widget, stored);
    expect(
      (await client.patch(Widget, stored, { metadata: { deletionTimestamp: null } })).metadata
        .deletionTimestamp,
    ).toBeDefined();
  },
  async 'removes an unscheduled pod at once'(world) {
    const pod = await createPod(world, {});
    await world.client.delete(Pod, pod);
    expect(await world.client.get(Pod, pod)).toBeUndefined();
  },
  async 'leaves a scheduled pod to its kubelet'(world) {
    const { client } = world;
    const pod = await createPod(world, { nodeName: 'somewhere' });
    await client.delete(Pod, pod);
    expect((await client.get(Pod, pod)).metadata.deletionGracePeriodSeconds).toBe(30);
    await client.delete(Pod, pod, { gracePeriodSeconds: 0 });
    expect(await client.get(Pod, pod)).toBeUndefined();
  },
  async 'empties a namespace, and admits nothing new meanwhile'({
    client,
    configMap,
    namespace: name,
    gone,
    eventually,
  }) {
    await client.create(configMap());
    const held = await client.create(configMap({}, { name: 'held', finalizers }));
    await client.delete(Namespace, { name });
    await gone(ConfigMap);
    expect((await client.get(Namespace, { name })).status.phase).toBe('Terminating');
    await refused(client.create(configMap()), 403);
    await client.patch(ConfigMap, held, release);
    await eventually(async () => expect(await client.get(Namespace, { name })).toBeUndefined());
  },
  async 'serves a kind from the creation of its CRD to its deletion'({
    client,
    object,
    namespace,
    eventually,
  }) {
    const Passing = defineKind({
      group: 'passing.evenkeel.dev',
      version: 'v1',
      kind: 'Passing',
      schema: Type.Object({}),
    });
    const crd = await client.create(Passing.crd());
    await eventually(async () =>
      expect(await client.apply(object(Passing))).toMatchObject({ kind: 'Passing' }),
    );
    await client.delete(CustomResourceDefinition, crd);
    await eventually(() => refused(client.list(Passing, { namespace }), 404));
  },
};

export const collectingGarbage: Cases = {
  async 'follows owners down a chain'({ client, configMap, object, gone }) {
    const owner = await client.create(configMap({}, { name: 'root' }));
    await client.create(object(Secret, {}, ownedBy(await client.create(configMap({}, ownedBy(owner))))));
    await client.delete(ConfigMap, owner);
    await gone(ConfigMap);
    await gone(Secret);
  },
  async 'keeps what has another owner, and drops the reference'({ client, configMap, object, eventually }) {
    const [first, second] = [
      await client.create(configMap()),
      await client.create(configMap({}, { name: 'b' })),
    ];
    const shared = await client.create(
      object(Secret, {}, { ownerReferences: [ownerReference(first), ownerReference(second)] }),
    );
    await client.delete(ConfigMap, first);
    await eventually(async () =>
      expect((await client.get(Secret, shared)).metadata.ownerReferences).toEqual([ownerReference(second)]),
    );
  },
  async 'goes by the uid of an owner, not its name'({ client, configMap, object, gone }) {
    const owner = await client.create(configMap());
    await client.create(
      object(Secret, {}, { ownerReferences: [{ ...ownerReference(owner), uid: 'earlier' }] }),
    );
    await gone(Secret);
  },
  async 'takes an owner in another namespace for a deleted one'({
    client,
    configMap,
    object,
    namespace,
    gone,
  }) {
    const elsewhere = await client.create(Namespace.manifest({ metadata: { name: `${namespace}-b` } }));
    const owner = await client.create(configMap({}, { namespace: elsewhere.metadata.name }));
    await client.create(object(Secret, {}, ownedBy(owner)));
    await gone(Secret);
  },
  async 'orphans dependents when asked'({ client, configMap, object, gone, eventually }) {
    const owner = await client.create(configMap());
    const dependent = await client.create(object(ConfigMap, {}, ownedBy(owner, { name: 'b' })));
    await client.delete(ConfigMap, owner, { propagation: 'Orphan' });
    await gone(ConfigMap);
    await eventually(async () =>
      expect((await client.get(ConfigMap, dependent)).metadata.ownerReferences).toBeUndefined(),
    );
  },
  async 'keeps the owner until its dependents are gone, in the foreground'({
    client,
    configMap,
    gone,
    eventually,
  }) {
    const owner = await client.create(configMap());
    const dependent = await client.create(configMap({}, ownedBy(owner, { name: 'b', finalizers })));
    await client.delete(ConfigMap, owner, { propagation: 'Foreground' });
    await eventually(async () =>
      expect((await client.get(ConfigMap, dependent)).metadata.deletionTimestamp).toBeDefined(),
    );
    expect((await client.get(ConfigMap, owner)).metadata.finalizers).toEqual(['foregroundDeletion']);
    await client.patch(ConfigMap, dependent, release);
    await gone(ConfigMap);
  },
  async 'refuses two controllers of one object'({ client, configMap, object }) {
    const owners = [await client.create(configMap()), await client.create(configMap({}, { name: 'b' }))];
    await refused(
      client.create(object(Secret, {}, { ownerReferences: owners.map(controllerReference) })),
      422,
    );
  },
};
