import { createTestCluster } from '@evenkeel/testing';
import { ConfigMap, defineController, defineKind, Type } from '../index';

const free = Type.Record(Type.String(), Type.Unknown());
export const Site = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Site',
  schema: Type.Object({ spec: free, status: free }),
});
export const at = (name) => ({ namespace: 'default', name });
export const site = (name = 'a', spec = {}) => Site.manifest({ metadata: at(name), spec });
export const configMap = (name, data = {}, labels = {}) =>
  ConfigMap.manifest({ metadata: { ...at(name), labels }, data });

export async function running(definition, ...objects) {
  const cluster = createTestCluster({
    controllers: [defineController({ name: 'site', for: Site, reconcile() {}, ...definition })],
  });
  for (const object of objects.length > 0 ? objects : [site()]) await cluster.create(object);
  return cluster;
}
