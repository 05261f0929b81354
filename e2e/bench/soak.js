// Sends 200,000 watch events over a constant set of objects through a whole manager, and compares the heap.
// The server is a stand-in on loopback, so that a run takes seconds.
const { once } = require('node:events');
const http = require('node:http');
const {
  ConfigMap,
  createLogger,
  createManager,
  defineController,
  defineIndex,
} = require('@evenkeel/runtime');
const { fixed, progress, table, target } = require('./harness/report');

const EVENTS = 200_000;
const OBJECTS = 1000;
const BATCH = 500;
const SAMPLE_EVERY = 20_000;
const TOLERATED_GROWTH_MIB = 1;

let version = 1;
let watch;
const generations = Array(OBJECTS).fill(0);

/** Labels and index keys never repeat, and uids change, so whatever is kept for an old one shows. */
function objectAt(index) {
  const labels = { group: `g${Math.floor(version / 50)}` };
  const metadata = { namespace: 'soak', name: `o${index}`, uid: `${index}-${generations[index]}`, labels };
  const data = { key: `k${Math.floor(version / 10)}`, padding: 'x'.repeat(1000) };
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { ...metadata, resourceVersion: `${++version}` },
    data,
  };
}

const line = (type, object) => `${JSON.stringify({ type, object })}\n`;

const server = http.createServer((request, response) => {
  if (request.method === 'POST') return void response.end(JSON.stringify({ status: { allowed: true } }));
  // Before it resumes a watch, the cache asks for the server's revision.
  if (!request.url.includes('watch='))
    return void response.end(JSON.stringify({ metadata: { resourceVersion: `${version}` }, items: [] }));
  response.flushHeaders();
  if (request.url.includes('sendInitialEvents')) {
    for (let index = 0; index < OBJECTS; index++) response.write(line('ADDED', objectAt(index)));
    const annotations = { 'k8s.io/initial-events-end': 'true' };
    response.write(line('BOOKMARK', { metadata: { resourceVersion: `${version}`, annotations } }));
  }
  watch = response;
  server.emit('watch');
});

const byKey = defineIndex(ConfigMap, ({ data }) => data.key);
let reconciles = 0;
const controller = defineController({
  name: 'soak',
  for: ConfigMap,
  reads: [byKey],
  reconcile({ metadata, data }, { cache }) {
    reconciles++;
    cache.get(ConfigMap, { namespace: 'soak', name: `absent-${metadata.resourceVersion}` });
    cache.list(ConfigMap, { namespace: 'soak', labels: metadata.labels });
    cache.lookup(byKey, data.key);
    if (metadata.resourceVersion === `${version}`) server.emit('caught up');
    return { requeueAfter: '1h' };
  },
});

async function sendBatch(sent) {
  for (let event = sent; event < sent + BATCH; event++) {
    const index = event % OBJECTS;
    const isReplaced = event % 14 === 0;
    watch.write(line(isReplaced ? 'DELETED' : 'MODIFIED', objectAt(index)));
    if (isReplaced) generations[index]++;
    if (isReplaced) watch.write(line('ADDED', objectAt(index)));
  }
  await once(server, 'caught up');
}

async function main() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cluster = { name: 'soak', server: `http://127.0.0.1:${server.address().port}` };
  const manager = createManager({
    controllers: [controller],
    kubeConfig: { getCurrentCluster: () => cluster, getCurrentUser: () => null },
    logger: createLogger({ level: 'error' }),
    timing: { firstReconnectDelay: 1, maxReconnectDelay: 1 },
  });
  await manager.start();

  const heaps = [];
  for (let sent = 0; sent < EVENTS;) {
    await sendBatch(sent);
    sent += BATCH;
    if (sent % 2000 === 0) {
      watch.end();
      await once(server, 'watch');
    }
    if (sent % SAMPLE_EVERY !== 0) continue;
    global.gc();
    heaps.push(process.memoryUsage().heapUsed / 2 ** 20);
    progress(`${sent} events, ${reconciles} reconciles: heap ${heaps.at(-1).toFixed(2)} MiB`);
  }
  await manager.stop();
  server.close();

  const isSteady = heaps.at(-1) - heaps[0] < TOLERATED_GROWTH_MIB;
  table(
    `Watch events over ${fixed(OBJECTS)} objects`,
    ['Events', 'Live heap', 'Target'],
    [
      [fixed(SAMPLE_EVERY), `${fixed(heaps[0], 1)} MiB`],
      [
        fixed(EVENTS),
        `${fixed(heaps.at(-1), 1)} MiB`,
        target(`< ${TOLERATED_GROWTH_MIB} MiB more`, isSteady),
      ],
    ],
  );
}

main();
