// A controller as a library user writes it: whole pods, one index, default options.
const { createLogger, createManager, defineController, defineIndex, Pod } = require('@evenkeel/runtime');
const { kubeconfigPath, reconciled, serve } = require('./contender');
const { timeTracking } = require('./tracking');

const podsByNode = defineIndex(Pod, (pod) => pod.spec.nodeName);
const controller = defineController({ name: 'bench', for: Pod, reads: [podsByNode], reconcile: reconciled });

process.env.KUBECONFIG = kubeconfigPath;
const manager = createManager({ controllers: [controller], logger: createLogger({ level: 'warn' }) });
const informer = () => manager.engine.informers.all[0];
serve({
  // No public call forces a relist. This takes the path that follows a 410 Gone.
  relist: () => informer().relist(),
  timeTracking: () => timeTracking(informer()),
});
void manager.start();
