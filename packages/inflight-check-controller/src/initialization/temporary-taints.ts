import type { Taint } from '@evenkeel/runtime';

/** A kind of taint that should be gone once a node has started. */
export interface TemporaryTaint {
  /** A key, or a prefix that ends in a slash. */
  readonly key: string;
  /** Default: any. */
  readonly effect?: string;
  /** Who should remove it. */
  readonly remover: string;
  /** It also returns when a healthy node breaks, so alone it does not show that the node never started. */
  readonly recurs?: boolean;
}

export const WELL_KNOWN_TAINTS: readonly TemporaryTaint[] = [
  { key: 'node.kubernetes.io/not-ready', remover: 'kube-controller-manager', recurs: true },
  { key: 'node.kubernetes.io/unreachable', remover: 'kube-controller-manager', recurs: true },
  { key: 'readiness.k8s.io/', remover: 'the node readiness controller', recurs: true },
  { key: 'node.cloudprovider.kubernetes.io/uninitialized', remover: 'the cloud controller manager' },
  { key: 'node.cluster.x-k8s.io/uninitialized', remover: 'Cluster API' },
  { key: 'karpenter.sh/unregistered', remover: 'Karpenter' },
];

const AUTOSCALER_PREFIXES = [
  'startup-taint.cluster-autoscaler.kubernetes.io/',
  'ignore-taint.cluster-autoscaler.kubernetes.io/',
];

/** The startup taints of one node: those of its template, those in the options and the autoscaler's. */
export function startupTaints(ofTemplate: readonly Taint[], keys: readonly string[]): TemporaryTaint[] {
  const remover = 'its agent (usually a DaemonSet)';
  return [
    ...ofTemplate.map(({ key, effect }) => ({ key, effect, remover })),
    ...[...keys, ...AUTOSCALER_PREFIXES].map((key) => ({ key, remover })),
  ];
}

export function classify(taint: Taint, kinds: readonly TemporaryTaint[]): TemporaryTaint | undefined {
  return kinds.find(
    ({ key, effect = taint.effect }) =>
      effect === taint.effect && (key.endsWith('/') ? taint.key.startsWith(key) : taint.key === key),
  );
}
