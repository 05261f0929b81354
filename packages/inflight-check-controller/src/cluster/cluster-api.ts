import { type Cache, declareKind, defineIndex, defineView, keyOf, type KubeObject } from '@evenkeel/runtime';
import type { CheckedNode } from './nodes';

const MACHINE_ANNOTATION = 'cluster.x-k8s.io/machine';
const NAMESPACE_ANNOTATION = 'cluster.x-k8s.io/cluster-namespace';
const HOOK = /^pre-(drain|terminate)\.delete\.hook\.machine\.cluster\.x-k8s\.io/;

export const Machine = declareKind({
  group: 'cluster.x-k8s.io',
  version: 'v1beta1',
  kind: 'Machine',
  plural: 'machines',
  scope: 'Namespaced',
});

const machinesView = defineView(Machine, {
  optional: true,
  project: ({ metadata }) => ({
    hooks: Object.keys(metadata.annotations ?? {}).filter((key) => HOOK.test(key)),
  }),
});

/** An index, because `get` refuses a namespace that the manager does not watch. */
export const machinesByKey = defineIndex(machinesView, keyOf);

export type SlimMachine = KubeObject & { readonly hooks: readonly string[] };

export function isClusterApis({ metadata }: CheckedNode): boolean {
  return metadata.annotations?.[MACHINE_ANNOTATION] !== undefined;
}

/** Undefined too when the Machine lives in a management cluster. */
export function machineOf({ metadata }: CheckedNode, cache: Cache): SlimMachine | undefined {
  const { [MACHINE_ANNOTATION]: name, [NAMESPACE_ANNOTATION]: namespace } = metadata.annotations ?? {};
  return name && namespace ? cache.lookup(machinesByKey, keyOf({ name, namespace }))[0] : undefined;
}
