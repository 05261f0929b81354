import type { Taint } from '@evenkeel/runtime';
import { NOT_READY_TAINT } from '../cluster/nodes';

/** A kind of taint that should be gone once a node has started. */
export interface TemporaryTaint {
  /** A key, a prefix that ends in a slash, or a suffix that begins with one. */
  readonly key: string;
  /** Default: any. */
  readonly effect?: string;
  /** Who should remove it. */
  readonly remover: string;
  /** It also returns when a healthy node breaks, so alone it does not show that the node never started. */
  readonly recurs?: boolean;
}

export const WELL_KNOWN_TAINTS: readonly TemporaryTaint[] = [
  { key: NOT_READY_TAINT, remover: 'kube-controller-manager', recurs: true },
  { key: 'node.kubernetes.io/unreachable', remover: 'kube-controller-manager', recurs: true },
  {
    key: 'node.kubernetes.io/network-unavailable',
    remover: 'the network plugin or the route controller',
    recurs: true,
  },
  { key: 'readiness.k8s.io/', remover: 'the node readiness controller', recurs: true },
  { key: 'node.cloudprovider.kubernetes.io/uninitialized', remover: 'the cloud controller manager' },
  { key: 'node.cluster.x-k8s.io/uninitialized', remover: 'Cluster API' },
  { key: 'karpenter.sh/unregistered', remover: 'Karpenter' },
];

/** The autoscaler's prefixes, the name that Cilium and several CSI drivers use, and Istio's. */
const CONVENTIONAL_KEYS = [
  'startup-taint.cluster-autoscaler.kubernetes.io/',
  'ignore-taint.cluster-autoscaler.kubernetes.io/',
  '/agent-not-ready',
  'cni.istio.io/not-ready',
];

/** The startup taints of one node: those of its template, those in the options and the conventional ones. */
export function startupTaints(ofTemplate: readonly Taint[], keys: readonly string[]): TemporaryTaint[] {
  const remover = 'its agent (usually a DaemonSet)';
  return [
    ...ofTemplate.map(({ key, effect }) => ({ key, effect, remover })),
    ...[...keys, ...CONVENTIONAL_KEYS].map((key) => ({ key, remover })),
  ];
}

function fits(key: string, pattern: string): boolean {
  if (pattern.startsWith('/')) return key.endsWith(pattern);
  return pattern.endsWith('/') ? key.startsWith(pattern) : key === pattern;
}

export function classify(taint: Taint, kinds: readonly TemporaryTaint[]): TemporaryTaint | undefined {
  return kinds.find(({ key, effect = taint.effect }) => effect === taint.effect && fits(taint.key, key));
}
