import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { type Client, createManager, Deployment, Namespace } from '@evenkeel/runtime';
import { workspaceController } from '@evenkeel/workspace-controller';
import { Registry } from 'prom-client';
import { recordingLogger } from '../../packages/runtime/src/client/scripted-transport.fixture';
import { eventually, leastPrivilege } from '../support';

export const tools = (container = {}) => ({ name: 'tools', container: { image: 'tools:1', ...container } });
export const web = tools({ endpoints: [{ name: 'web', targetPort: 8080 }] });

export const workspace = (namespace: string, name: string, template = {}) =>
  DevWorkspace.manifest({
    metadata: { namespace, name },
    spec: { started: true, template: { components: [tools()], ...template } },
  });

export const createNamespace = (client: Client, name: string) =>
  client.apply(Namespace.manifest({ metadata: { name } }));

export async function configure(client: Client) {
  const metadata = { namespace: 'devworkspace-controller', name: GLOBAL_CONFIG_NAME };
  await createNamespace(client, metadata.namespace);
  const config = { routing: { clusterHostSuffix: 'example.test' } };
  await client.apply(DevWorkspaceOperatorConfig.manifest({ metadata, config }));
}

/** Runs the controllers in this process, as a ServiceAccount that holds exactly the generated RBAC. */
export async function startManager(cluster: LocalCluster, options = {}) {
  // The main URLs name hosts that do not exist.
  const controllers = [workspaceController({ probe: async () => 200, ...options })];
  const { kubeConfig } = await leastPrivilege(cluster, controllers);
  const logger = recordingLogger();
  const manager = createManager({
    controllers,
    kubeConfig,
    logger,
    registry: new Registry(),
    freezeObjects: true,
  });
  await manager.start();
  const reconciles = () => logger.lines.filter(({ message }) => message === 'Reconciled');
  return {
    stop: () => manager.stop(),
    reconciles,
    writes: () => reconciles().flatMap(({ writes }) => writes),
    errors: () => logger.lines.filter(({ level }) => level === 'error'),
  };
}

/** Resolves to the workspace once its status matches. */
export function statusBecomes(client: Client, ref, status: object) {
  return eventually(
    async () => {
      const found = await client.get(DevWorkspace, ref);
      expect(found?.status).toMatchObject(status);
      return found;
    },
    { intervalMs: 250, timeoutMs: 90_000 },
  );
}

/** Stands in for the Deployment controller, once: every replica that is wanted is ready. */
export async function rollOut(client: Client, namespace?: string) {
  for (const deployment of await client.list(Deployment, { namespace })) {
    const { generation } = deployment.metadata;
    if (deployment.status?.observedGeneration === generation) continue;
    const { replicas } = deployment.spec;
    const counts = {
      replicas,
      updatedReplicas: replicas,
      readyReplicas: replicas,
      availableReplicas: replicas,
    };
    const status = { observedGeneration: generation, ...counts };
    await client.patch(Deployment, deployment, { status }, { subresource: 'status' });
  }
}

/** Five workspaces in each of these new namespaces, at once. */
export async function createBurst(client: Client, namespaces: string[]) {
  for (const namespace of namespaces) await createNamespace(client, namespace);
  const five = ['a', 'b', 'c', 'd', 'e'];
  await Promise.all(
    namespaces.flatMap((namespace) =>
      five.map((name) => client.create(workspace(namespace, name, { components: [web] }))),
    ),
  );
}

export const allRunning = (client: Client) =>
  eventually(
    async () => {
      await rollOut(client);
      const unfinished = (await client.list(DevWorkspace)).filter(
        ({ status, metadata }) => status?.phase !== 'Running' || !metadata.annotations,
      );
      expect(unfinished.map(({ metadata, status }) => `${metadata.name}: ${status?.message}`)).toEqual([]);
    },
    { intervalMs: 500, timeoutMs: 100_000 },
  );
