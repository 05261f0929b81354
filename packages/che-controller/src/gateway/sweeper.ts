import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  type Controller,
  defineController,
  defineView,
  NotCachedError,
  type ObjectName,
  type ReconcileContext,
} from '@evenkeel/runtime';
import { cheOperatorViews, signOfCheOperator } from '../che-cluster/che-operator';
import { routingOf } from '../che-cluster/keys';
import { gatewayConfigs } from './config-maps';

/** Which routings exist. The routing controller's own view may hold only one replica's share of them. */
export const routingNames = defineView(DevWorkspaceRouting, {
  optional: true,
  metadataOnly: true,
  project: () => ({}),
});

/**
 * Deletes the gateway ConfigMaps that no routing will: those whose routing went without its finalizer,
 * and all of ours once a che-operator has come.
 */
export function gatewaySweeper(): Controller {
  return defineController({
    name: 'che-gateway',
    for: gatewayConfigs,
    reads: [...cheOperatorViews, routingNames],
    access: [{ kind: ConfigMap, verbs: ['delete'] }],
    async reconcile(config, context) {
      const routing = routingOf(config);
      const isOrphan = routing !== undefined && (await isGone(routing, context));
      const cause = isOrphan ? 'its routing is gone' : signOfCheOperator(context.cache);
      if (!cause) return;
      await context.client.delete(ConfigMap, config, { resourceVersion: config.metadata.resourceVersion });
      context.log.info("Removed a workspace's routes from the gateway", { cause });
    },
  });
}

async function isGone(routing: ObjectName, { cache, client }: ReconcileContext<ConfigMap>): Promise<boolean> {
  try {
    // The ConfigMap's watch may be ahead of the routing's.
    return !cache.get(routingNames, routing) && !(await client.get(DevWorkspaceRouting, routing));
  } catch (error) {
    // That namespace is another manager's.
    if (error instanceof NotCachedError) return false;
    throw error;
  }
}
