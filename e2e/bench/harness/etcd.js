// The benchmark's own etcd, through its JSON gateway. It only sets scenes: contenders talk to the API server.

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

const deletePrefix = (cluster, prefix) => etcd(cluster, 'deleterange', rangeOf(prefix));

/** Removes the namespaces whose names start so, and all that is in them, finalizers or not. */
async function wipeNamespaces(cluster, start) {
  const { kvs } = await etcd(cluster, 'range', { ...rangeOf('/registry/'), keys_only: true });
  const keys = kvs.map(({ key }) => atob(key)).filter((key) => key.includes(`/${start}`));
  for (const folder of new Set(keys.map((key) => key.split(`/${start}`)[0])))
    await deletePrefix(cluster, `${folder}/${start}`);
}

module.exports = { base64, deletePrefix, etcd, wipeNamespaces };
