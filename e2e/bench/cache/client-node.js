// The baseline: client-node's informer, with the same index kept by hand.
const { CoreV1Api, CustomObjectsApi, KubeConfig, makeInformer } = require('@kubernetes/client-node');
const { custom, kubeconfigPath, reconciled, serve } = require('./contender');

const config = new KubeConfig();
config.loadFromFile(kubeconfigPath);
const informer = custom
  ? makeInformer(config, `/apis/${custom.group}/${custom.version}/${custom.plural}`, () =>
      config.makeApiClient(CustomObjectsApi).listCustomObjectForAllNamespaces(custom),
    )
  : makeInformer(config, '/api/v1/pods', () => config.makeApiClient(CoreV1Api).listPodForAllNamespaces());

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
