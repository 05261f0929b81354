import { type Manifest, toYaml } from '@evenkeel/runtime';

export const PARTS = ['crds', 'rbac', 'workload', 'webhooks'] as const;
export type Part = (typeof PARTS)[number];

/** The namespace goes with the RBAC, which is the first to need it. */
export function partOf({ kind }: Manifest): Part {
  if (kind === 'CustomResourceDefinition') return 'crds';
  if (kind === 'Deployment' || kind === 'PodDisruptionBudget') return 'workload';
  return /^(Namespace|ServiceAccount|(Cluster)?Role(Binding)?)$/.test(kind) ? 'rbac' : 'webhooks';
}

export function toStream(objects: readonly Manifest[]): string {
  return objects.map((object) => toYaml(object)).join('---\n');
}
