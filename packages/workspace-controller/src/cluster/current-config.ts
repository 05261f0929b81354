import { type DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { externalConfigRef, GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { messageOf, type ObjectName, type ReconcileContext, type View } from '@evenkeel/runtime';
import type { Configuration } from './configuration';
import { operatorConfigs } from './views';

/**
 * Whether the server has a change to the workspace's configurations that the cache lacks. A pod keeps the settings
 * of its start, and a workspace keeps its first claim for good, so no later reconcile would make up for it.
 */
export async function isConfigBehind(
  { spec }: DevWorkspace,
  { cache, client, log }: ReconcileContext<DevWorkspace>,
  { global, namespace }: Configuration,
): Promise<boolean> {
  const differs = async (view: View<DevWorkspaceOperatorConfig>, ref?: ObjectName): Promise<boolean> => {
    if (!ref || !cache.serves(view)) return false;
    const cached = cache.get(view, ref);
    const live = await client.get(DevWorkspaceOperatorConfig, ref);
    return cached?.metadata.resourceVersion !== live?.metadata.resourceVersion;
  };
  try {
    return (
      (await differs(global, { name: GLOBAL_CONFIG_NAME, namespace })) ||
      (await differs(operatorConfigs, externalConfigRef(spec?.template)))
    );
  } catch (error) {
    // A bad reference gets its warning from the start itself.
    log.debug('Could not compare the cached configuration with the server', { cause: messageOf(error) });
    return false;
  }
}
