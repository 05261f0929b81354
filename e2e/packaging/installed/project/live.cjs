// Runs a controller on the cluster in KUBECONFIG, through the installed client-node's own KubeConfig and models.
const assert = require('node:assert/strict');
const { ConfigMap, createManager, defineController, fromModel, toModel } = require('@evenkeel/runtime');

async function main() {
  const { CoreV1Api, KubeConfig } = await import('@kubernetes/client-node');
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromDefault();
  const [name, namespace] = [process.argv[2], 'default'];
  const api = kubeConfig.makeApiClient(CoreV1Api);
  const body = await toModel(ConfigMap.manifest({ metadata: { name }, data: { to: 'world' } }));
  await api.createNamespacedConfigMap({ namespace, body });

  let greeted;
  const greeting = new Promise((resolve) => (greeted = resolve));
  const controller = defineController({
    name: 'greeter',
    for: ConfigMap,
    writes: [ConfigMap],
    async reconcile(object, { client }) {
      if (object.metadata.name !== name) return;
      await client.patch(ConfigMap, object, { data: { text: `Hello, ${object.data.to}` } });
      greeted();
    },
  });
  const manager = createManager({ kubeConfig, controllers: [controller] });
  await manager.start();
  await greeting;
  await manager.stop();

  const stored = fromModel(ConfigMap, await api.readNamespacedConfigMap({ name, namespace }));
  assert.equal(typeof stored.metadata.creationTimestamp, 'string');
  console.log(`${stored.data.text} from Node ${process.versions.node}`);
}

void main();
