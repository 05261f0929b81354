const { createLogger, createManager } = require('@evenkeel/runtime');
const { kubeconfigPath, serve } = require('./contender');
const { controller } = require('./controller');

process.env.KUBECONFIG = kubeconfigPath;
const manager = createManager({ controllers: [controller], logger: createLogger({ level: 'warn' }) });
const informer = () => manager.engine.informers.all[0];
serve({
  // No public call forces a relist. This takes the path that follows a 410 Gone.
  relist: () => informer().relist(),
  timeTracking: () => require('./tracking').timeTracking(informer()),
});
void manager.start();
