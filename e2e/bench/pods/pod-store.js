// Fills a cluster with pods in seconds. The API server makes and stores one pod; copies of those stored
// bytes, with other names, addresses and times, go straight into its etcd. It serves them like any others.
const { Namespace, Pod } = require('@evenkeel/runtime');
const { base64, deletePrefix, etcd, putAll } = require('../harness/etcd');
const { times, until } = require('../harness/flow');
const { getRaw } = require('../harness/cluster');
const { NAMESPACES, manifestOf, nameOf, namespaceName, statusOf, traitsOf } = require('./template');

const PREFIX = '/registry/pods/';

const keyOf = ({ namespace, name }) => `${PREFIX}${namespace}/${name}`;

/** Protobuf holds a time as a varint of seconds. */
function stored(value) {
  if (typeof value === 'string') return value;
  return value < 128
    ? String.fromCharCode(value)
    : String.fromCharCode(128 + (value % 128)) + stored(Math.floor(value / 128));
}

class PodStore {
  constructor(cluster) {
    this.cluster = cluster;
  }

  static async open(cluster) {
    const store = new PodStore(cluster);
    const { client } = cluster;
    await times(NAMESPACES, (i) =>
      client.create(Namespace.manifest({ metadata: { name: namespaceName(i) } })),
    );
    const traits = traitsOf(0);
    const pod = await client.create(manifestOf(traits), { fieldManager: 'kube-controller-manager' });
    const asKubelet = { subresource: 'status', fieldManager: 'kubelet' };
    await client.patch(Pod, pod, { status: statusOf(traits) }, asKubelet);
    store.podBytes = JSON.stringify(await client.get(Pod, pod, { keepManagedFields: true })).length;
    const { kvs } = await etcd(cluster, 'range', { key: base64(keyOf(pod.metadata)) });
    const placeholders = Object.entries({ ...traits, uid: pod.metadata.uid });
    placeholders.push(['startedAt', Date.parse(pod.metadata.creationTimestamp) / 1000]);
    store.parts = placeholders.reduce(
      (parts, [trait, value]) =>
        parts.flatMap((part) =>
          part.trait
            ? [part]
            : part.split(stored(value)).flatMap((text, i) => (i ? [{ trait }, text] : [text])),
        ),
      [Buffer.from(kvs[0].value, 'base64').toString('latin1')],
    );
    // The watch cache would report a change of uid as an update, which no real pod ever has.
    await store.clear();
    return store;
  }

  /**
   * Writes pods `from` to `to`, and resolves once the API server's watch cache has them. Pods of one
   * batch share a version, and a watch cannot resume in the middle of one: under a watch, use batches of 1.
   */
  async put(from, to, { batchSize, ...options } = {}) {
    const entryAt = (index) => {
      const traits = traitsOf(from + index, options);
      const bytes = this.parts.map((part) => (part.trait ? stored(traits[part.trait]) : part)).join('');
      return [keyOf(nameOf(traits)), bytes];
    };
    await this.caughtUp(Pod, await putAll(this.cluster, to - from, entryAt, batchSize));
  }

  /** Writes what `objectAt` makes, as JSON, which the API server also reads. */
  async putEach(kind, count, objectAt) {
    const entryAt = (index) => {
      const object = objectAt(index);
      const key = [
        '/registry',
        kind.group || [],
        kind.plural,
        object.metadata.namespace,
        object.metadata.name,
      ];
      return [key.flat().join('/'), JSON.stringify(object)];
    };
    await this.caughtUp(kind, await putAll(this.cluster, count, entryAt));
  }

  /** A namespace at a time, since etcd reports one deletion in one message. */
  async clear() {
    for (let i = 0; i < NAMESPACES; i++) await deletePrefix(this.cluster, `${PREFIX}${namespaceName(i)}/`);
  }

  caughtUp({ group, apiVersion, plural }, revision) {
    const path = `/${group ? 'apis' : 'api'}/${apiVersion}/namespaces/default/${plural}?resourceVersion=${revision}&resourceVersionMatch=NotOlderThan`;
    return until(async () => (await getRaw(this.cluster, path)).status === 200);
  }
}

module.exports = { PodStore };
