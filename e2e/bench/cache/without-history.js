// The library, but with no memory of reconciles for `explain`.
const { createLogger } = require('@evenkeel/runtime');
const { ManagerProcess } = require('@evenkeel/runtime/internal');
const { kubeconfigPath, serve } = require('./contender');
const { controller } = require('./controller');

process.env.KUBECONFIG = kubeconfigPath;
const options = { controllers: [controller], logger: createLogger({ level: 'warn' }) };
const manager = new ManagerProcess(options, { keepsHistory: false });
serve({});
void manager.start();
