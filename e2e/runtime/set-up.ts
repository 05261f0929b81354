import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { ConfigMap, createManager, defineKind, Namespace, Type } from '@evenkeel/runtime';
import { Registry } from 'prom-client';
import { recordingLogger } from '../../packages/runtime/src/client/scripted-transport.fixture';
import { leastPrivilege } from '../support';

export { recordingLogger };

export const kindNamed = (kind: string) =>
  defineKind({
    group: 'example.dev',
    version: 'v1',
    kind,
    schema: Type.Object({
      spec: Type.Record(Type.String(), Type.Unknown()),
      status: Type.Record(Type.String(), Type.Unknown()),
    }),
  });

export const Widget = kindNamed('Widget');

export const widget = (namespace, name, spec = {}) =>
  Widget.manifest({ metadata: { namespace, name }, spec });
export const configMap = (namespace, name, data = {}, labels = {}) =>
  ConfigMap.manifest({ metadata: { namespace, name, labels }, data });

/** One cluster for a test file, with a fresh namespace for whoever asks. Managers stop with the file. */
export function useCluster(options: object | (() => Promise<object>) = {}) {
  const managers = [];
  let count = 0;
  const context = {
    cluster: undefined as LocalCluster,
    async namespace() {
      const name = `test-${++count}`;
      await context.cluster.client.create(Namespace.manifest({ metadata: { name } }));
      return name;
    },
    /** Runs as a ServiceAccount that holds exactly the generated RBAC, unless given other credentials. */
    async start(
      controllers,
      { account = { namespace: 'default', name: `manager-${++count}` }, ...options } = {},
    ) {
      const kubeConfig =
        options.kubeConfig ??
        (await leastPrivilege(context.cluster, controllers, { ...options, account })).kubeConfig;
      const [logger, registry] = [recordingLogger(), new Registry()];
      const timing = {
        recheckInterval: '200ms',
        firstReconnectDelay: '50ms',
        maxReconnectDelay: '500ms',
        ...options.timing,
      };
      const manager = createManager({
        controllers,
        logger,
        registry,
        freezeObjects: true,
        ...options,
        kubeConfig,
        timing,
      });
      managers.push(manager);
      await manager.start();
      const metric = async (name, labels = {}) =>
        (await registry.getSingleMetric(name).get()).values
          .filter((sample) => Object.entries(labels).every(([key, value]) => sample.labels[key] === value))
          .reduce((sum, { value }) => sum + value, 0);
      const reconciles = () => logger.lines.filter(({ message }) => message === 'Reconciled');
      return {
        manager,
        logs: logger.lines,
        metric,
        reconciles,
        writes: () => reconciles().flatMap(({ writes }) => writes),
      };
    },
  };
  beforeAll(async () => {
    context.cluster = await startLocalCluster({
      crds: [Widget],
      ...(typeof options === 'function' ? await options() : options),
    });
  }, 600_000);
  afterAll(async () => {
    await Promise.all(managers.map((manager) => manager.stop()));
    await context.cluster?.stop();
  });
  return context;
}
