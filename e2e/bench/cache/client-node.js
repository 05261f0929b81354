// The baseline: client-node's informer, with the same index kept by hand.
const { CoreV1Api, KubeConfig, makeInformer } = require('@kubernetes/client-node');
const { kubeconfigPath, reconciled, serve } = require('./contender');

const config = new KubeConfig();
config.loadFromFile(kubeconfigPath);
const api = config.makeApiClient(CoreV1Api);
const informer = makeInformer(config, '/api/v1/pods', () => api.listPodForAllNamespaces());

const podsByNode = new Map();
function handle(pod) {
  const { metadata, spec } = pod;
  if (!podsByNode.has(spec.nodeName)) podsByNode.set(spec.nodeName, new Set());
  podsByNode.get(spec.nodeName).add(`${metadata.namespace}/${metadata.name}`);
  reconciled(pod);
}
informer.on('add', handle);
informer.on('update', handle);
informer.on('error', (error) => {
  throw error;
});
serve({});
void informer.start();
