import { DevWorkspace, devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { authorshipOf } from '@evenkeel/devworkspace-api/internal';
import { startLocalCluster } from '@evenkeel/local-cluster';
import {
  createClient,
  createManager,
  MutatingWebhookConfiguration,
  Namespace,
  Role,
  RoleBinding,
  Secret,
} from '@evenkeel/runtime';
import { webhookConfigController, workspaceWebhooks } from '@evenkeel/webhook-config-controller';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { recordingLogger } from '../runtime/set-up';
import { eventually, leastPrivilege } from '../support';

export const NAMESPACE = 'devworkspace-controller';
export const TLS_SECRET = { namespace: NAMESPACE, name: 'devworkspace-webhook-server-tls' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * The controller and the server, each under exactly its own RBAC. No container runs on a simulated
 * node, so the server runs here, on loopback, and follows the Secret as a kubelet would.
 */
export async function install({
  clusterOptions = {},
  options = {},
  alongside = [],
  before = undefined,
} = {}) {
  const cluster = await startLocalCluster({ node: true, crds: devWorkspaceCrds(), ...clusterOptions });
  const { client } = cluster;
  const [logger, port] = [recordingLogger(), await freePort()];
  const timing = { recheckInterval: '100ms' };
  await client.create(Namespace.manifest({ metadata: { name: NAMESPACE } }));
  await before?.(cluster);

  const controllers = [
    webhookConfigController({ ...options, endpoint: { url: `https://127.0.0.1:${port}` } }),
    alongside,
  ];
  const access = await leastPrivilege(cluster, controllers, {
    account: { namespace: NAMESPACE, name: 'evenkeel' },
  });
  const manager = createManager({ controllers, kubeConfig: access.kubeConfig, logger, timing });
  await manager.start();

  const tls = async () => {
    const { data } = await client.get(Secret, TLS_SECRET);
    return { cert: atob(data['tls.crt']), key: atob(data['tls.key']) };
  };
  await eventually(tls);
  const { kubeConfig } = await cluster.serviceAccount({
    namespace: NAMESPACE,
    name: 'devworkspace-webhook-server',
  });
  const admission = { webhooks: workspaceWebhooks(), address: `127.0.0.1:${port}`, tls };
  const server = createManager({ controllers: [], kubeConfig, logger, timing, admission });
  await server.start();

  const probe = () =>
    client.create(
      DevWorkspace.manifest({ metadata: { namespace: 'default', name: 'probe' }, spec: { started: false } }),
      { dryRun: true },
    );
  await eventually(async () => {
    const admission = await client.get(MutatingWebhookConfiguration, { name: 'controller.devfile.io' });
    expect(authorshipOf(await probe(), admission)).toBeDefined();
  });

  const clients = [];
  const clientOf = async ({ kubeConfig }, log = logger) => (
    clients.push(await createClient({ kubeConfig, logger: log })),
    clients.at(-1)
  );
  return {
    ...{ cluster, manager, server, port, probe, logs: logger.lines },
    asManager: { client: await clientOf(access), token: access.token },
    /** Someone with these rules in one namespace, and no others. */
    async user(name, namespace, rules) {
      const access = await cluster.serviceAccount({ namespace: 'default', name });
      const metadata = { namespace, name };
      await client.create(Role.manifest({ metadata, rules }));
      const subjects = [{ kind: 'ServiceAccount', namespace: 'default', name }];
      await client.create(
        RoleBinding.manifest({ metadata, subjects, roleRef: { apiGroup: Role.group, kind: 'Role', name } }),
      );
      const log = recordingLogger();
      const user = { client: await clientOf(access, log), token: access.token, logs: log.lines };
      await eventually(() => user.client.list(DevWorkspace, { namespace }));
      return user;
    },
    async stop() {
      await manager.stop();
      await server.stop();
      for (const each of clients) each.close();
      await cluster.stop();
    },
  };
}
