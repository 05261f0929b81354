import { Label, type NamespaceSettings } from '@evenkeel/devworkspace-api';
import { namespaceSettings } from '@evenkeel/devworkspace-api/internal';
import type { Cache } from '@evenkeel/runtime';
import { configMaps } from './views';

/** Throws if the namespace has several such ConfigMaps, or a bad value in one. */
export function readNamespaceSettings({
  cache,
  namespace,
}: {
  cache: Cache;
  namespace: string;
}): NamespaceSettings {
  return namespaceSettings(
    cache.list(configMaps, { namespace, labels: { [Label.namespacedConfig]: 'true' } }),
  );
}
