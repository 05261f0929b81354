import { cheController } from '@evenkeel/che-controller';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { type Client, createManager, type Kind, Namespace, type ObjectRef } from '@evenkeel/runtime';
import { Registry } from 'prom-client';
import { CHE, ROUTING } from '../../packages/che-controller/src/che.fixture';
import { recordingLogger } from '../../packages/runtime/src/client/scripted-transport.fixture';
import { eventually, leastPrivilege } from '../support';

export * from '../../packages/che-controller/src/che.fixture';

/** Runs `che` alone in this process, as a ServiceAccount that holds exactly the generated RBAC. */
export async function startManager(
  cluster: LocalCluster,
  shards?: number,
  options: object = { publishSecureEndpoints: true },
) {
  for (const { namespace: name } of [CHE, ROUTING])
    await cluster.client.apply(Namespace.manifest({ metadata: { name } }));
  const controllers = cheController(options);
  const leaderElection = shards && { name: 'che', namespace: 'default', shards };
  const { kubeConfig } = await leastPrivilege(cluster, controllers, { leaderElection });
  const logger = recordingLogger();
  const manager = createManager({
    controllers,
    kubeConfig,
    leaderElection,
    logger,
    registry: new Registry(),
    freezeObjects: true,
  });
  await manager.start();
  return {
    stop: () => manager.stop(),
    reconciles: () => logger.lines.filter(({ message }) => message === 'Reconciled'),
    errors: () => logger.lines.filter(({ level }) => level === 'error'),
  };
}

/** Resolves to the object once it matches. */
export function becomes(client: Client, kind: Kind, ref: ObjectRef, fields: object) {
  return eventually(async () => {
    const found = await client.get(kind, ref);
    expect(found).toMatchObject(fields);
    return found;
  });
}

export function vanishes(client: Client, kind: Kind, ref: ObjectRef) {
  return eventually(async () => expect(await client.get(kind, ref)).toBeUndefined());
}

export const readyAt = (...urls: string[]) => ({
  status: { phase: 'Ready', exposedEndpoints: { m1: urls.map((url) => ({ url })) } },
});
