const { defineOperator } = require('@evenkeel/operator');
const { kubeconfigPath, serve } = require('./contender');
const { controller } = require('./controller');

serve({});
const operator = defineOperator({ name: 'bench', controllers: [controller] });
// A Lease of its own, since the last contender was killed while it held one.
const lease = ['--namespace=default', `--leader-election-id=bench-${process.pid}`];
void operator.main(['run', `--kubeconfig=${kubeconfigPath}`, '--log-level=warn', ...lease]);
