// The benchmark's own etcd, through its JSON gateway. It only sets scenes: contenders talk to the API server.
const { times } = require('./flow');

/** etcd takes 128 operations and 1.5 MiB in one transaction. */
const BATCH = 100;

const base64 = (text) => Buffer.from(text, 'latin1').toString('base64');
const rangeOf = (prefix) => ({ key: base64(prefix), range_end: base64(`${prefix}\xff`) });

async function etcd({ etcdUrl }, method, request) {
  const response = await fetch(`${etcdUrl}/v3/kv/${method}`, {
    method: 'POST',
    body: JSON.stringify(request),
  });
  if (!response.ok) throw new Error(`etcd refused ${method}: ${await response.text()}`);
  return response.json();
}

/** Stores the `[key, bytes]` that `entryAt` gives for 0 to `count - 1`, and resolves to the last revision. */
async function putAll(cluster, count, entryAt, batchSize = BATCH) {
  let revision = 0;
  const putBatch = async (batch) => {
    const first = batch * batchSize;
    const success = Array.from({ length: Math.min(batchSize, count - first) }, (_, i) => {
      const [key, value] = entryAt(first + i).map(base64);
      return { requestPut: { key, value } };
    });
    const { header } = await etcd(cluster, 'txn', { success });
    revision = Math.max(revision, Number(header.revision));
  };
  await times(Math.ceil(count / batchSize), putBatch, 4);
  return revision;
}

const deletePrefix = (cluster, prefix) => etcd(cluster, 'deleterange', rangeOf(prefix));

/** Removes the namespaces whose names start so, and all that is in them, finalizers or not. */
async function wipeNamespaces(cluster, start) {
  const { kvs } = await etcd(cluster, 'range', { ...rangeOf('/registry/'), keys_only: true });
  const keys = kvs.map(({ key }) => atob(key)).filter((key) => key.includes(`/${start}`));
  for (const folder of new Set(keys.map((key) => key.split(`/${start}`)[0])))
    await deletePrefix(cluster, `${folder}/${start}`);
}

module.exports = { base64, deletePrefix, etcd, putAll, wipeNamespaces };
