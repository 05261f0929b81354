// One replica. It caches its share of the pods whole, and each reconcile waits for an outside service, for ever.
const { once } = require('node:events');
const http = require('node:http');
const { createLogger, createManager, defineController, defineView, Pod } = require('@evenkeel/runtime');
const { Registry } = require('prom-client');

const { kubeconfigPath, port, workers, leaderElection } = JSON.parse(process.argv[2]);

const controller = defineController({
  name: 'bench',
  for: defineView(Pod, { shardLocal: true }),
  shardable: true,
  workers,
  async reconcile() {
    const [response] = await once(http.get({ host: '127.0.0.1', port }), 'response');
    await once(response.resume(), 'end');
    return { requeueAfter: 0 };
  },
});

const registry = new Registry();
const gauge = async (name) => (await registry.getSingleMetric(name).get()).values[0].value;

process.on('disconnect', () => process.exit());
process.on('message', async ({ collect }) => {
  if (collect) global.gc();
  process.send({
    shards: await gauge('evenkeel_shards_held'),
    pods: await gauge('evenkeel_cache_objects'),
    liveHeapMiB: process.memoryUsage().heapUsed / 2 ** 20,
  });
});

process.env.KUBECONFIG = kubeconfigPath;
const logger = createLogger({ level: 'warn' });
void createManager({ controllers: [controller], leaderElection, logger, registry })
  .start()
  .then(() => process.send({}));
