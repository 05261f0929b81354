const { once } = require('node:events');
const https = require('node:https');
const { text } = require('node:stream/consumers');
const { startLocalCluster } = require('@evenkeel/local-cluster');

/** Runs `use` on a real etcd and API server, with no other component. */
async function withCluster({ flags, crds }, use) {
  // No controller manager runs, so nothing would make service accounts or lift a new node's taint.
  const plugins = { 'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition' };
  const cluster = await startLocalCluster({ apiServer: { flags: { ...plugins, ...flags } }, crds });
  try {
    return await use(cluster);
  } finally {
    await cluster.stop();
  }
}

/** For what the client has no method for. */
async function getRaw({ server, ca, token }, path) {
  const request = https.get(server + path, { ca, headers: { authorization: `Bearer ${token}` } });
  const [response] = await once(request, 'response');
  return { status: response.statusCode, body: await text(response) };
}

async function apiServerCpuSeconds(cluster) {
  const { body } = await getRaw(cluster, '/metrics');
  return Number(/^process_cpu_seconds_total (\S+)/m.exec(body)[1]);
}

/** A collection takes the server a second, and would otherwise fall in some runs and not in others. */
async function collectGarbage(cluster) {
  const { status } = await getRaw(cluster, '/debug/pprof/heap?gc=1');
  if (status !== 200) throw new Error(`The API server answered ${status} to a request for a collection`);
}

module.exports = { apiServerCpuSeconds, collectGarbage, getRaw, withCluster };
