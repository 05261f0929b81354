import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME, settingsFromLegacyConfigMap } from '@evenkeel/devworkspace-api/internal';
import { ConfigMap, jsonEqual, keyOf, type KindAccess, type Task } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';

/** Moves the settings of early operators from their ConfigMap into the global configuration. */
export function legacyConfigMigration(
  operatorNamespace: string,
  {
    name = 'devworkspace-controller-configmap',
    namespace = operatorNamespace,
  }: { name?: string; namespace?: string } = {},
): { readonly task: Task; readonly access: readonly KindAccess[] } {
  const global = { name: GLOBAL_CONFIG_NAME, namespace: operatorNamespace };
  const run: Task['run'] = async ({ client, log }) => {
    const configMap = await client.get(ConfigMap, { name, namespace });
    const config = settingsFromLegacyConfigMap(configMap?.data);
    if (!configMap || !config) return;

    const existing =
      (await client.get(DevWorkspaceOperatorConfig, global)) ??
      (await client.create(DevWorkspaceOperatorConfig.manifest({ metadata: global, config })));
    if (jsonEqual(mergePatch(existing.config, config), existing.config)) {
      await client.delete(ConfigMap, configMap);
      log.info(`Migrated ConfigMap ${keyOf(configMap)} to DevWorkspaceOperatorConfig ${keyOf(global)}`);
    } else {
      log.error(
        `found both DevWorkspaceOperatorConfig and configmap on cluster -- cannot migrate. ConfigMap ${keyOf(configMap)} is ignored; move its settings and delete it`,
      );
    }
  };
  return {
    task: { name: 'legacy-config', run },
    access: [
      { kind: ConfigMap, verbs: ['get', 'delete'], namespaces: [namespace], names: [name] },
      { kind: DevWorkspaceOperatorConfig, verbs: ['create'], namespaces: [operatorNamespace] },
    ],
  };
}
