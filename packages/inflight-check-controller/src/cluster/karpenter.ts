import {
  type Cache,
  type Condition,
  declareKind,
  defineIndex,
  defineView,
  type KubeObject,
  type ObjectOf,
  type Taint,
} from '@evenkeel/runtime';
import type { CheckedNode } from './nodes';

export const DISRUPTED_TAINT = 'karpenter.sh/disrupted';
/** Its name before Karpenter 1.0. */
export const OLD_DISRUPTED_TAINT = 'karpenter.sh/disruption';
const NODE_POOL_LABEL = 'karpenter.sh/nodepool';
const PROVISIONER_LABEL = 'karpenter.sh/provisioner-name';
const FINALIZER = 'karpenter.sh/termination';

/** Quantities by resource name. */
export type Resources = Readonly<Record<string, string | number>>;

interface Startup {
  startupTaints?: Taint[];
}

/** The conditions of a NodeClaim on its way in and on its way out, in the order that Karpenter sets them. */
export const LAUNCH_STEPS = ['Launched', 'Registered', 'Initialized'];
export const TERMINATION_STEPS = ['Drained', 'VolumesDetached'];

const names = { group: 'karpenter.sh', version: 'v1', scope: 'Cluster', anyVersion: true } as const;

export const NodeClaim = declareKind<{
  spec?: Startup & { resources?: { requests?: Resources }; terminationGracePeriod?: string };
  status?: { providerID?: string; capacity?: Resources; conditions?: Condition[] };
}>({ ...names, kind: 'NodeClaim', plural: 'nodeclaims' });
export type NodeClaim = ObjectOf<typeof NodeClaim>;

export const NodePool = declareKind<{
  spec?: { template?: { spec?: Startup } };
  status?: { conditions?: Condition[] };
}>({
  ...names,
  kind: 'NodePool',
  plural: 'nodepools',
});
export const Provisioner = declareKind<{ spec?: Startup }>({
  ...names,
  version: 'v1alpha5',
  anyVersion: false,
  kind: 'Provisioner',
  plural: 'provisioners',
});
export type SlimPool = KubeObject & { readonly status: { readonly conditions?: readonly Condition[] } };

export const claimsView = defineView(NodeClaim, {
  optional: true,
  wherePermitted: true,
  // Its requirements list hundreds of instance types.
  project: ({ metadata: { labels, annotations }, spec, status }) => ({
    metadata: { labels, annotations },
    spec: {
      startupTaints: spec?.startupTaints,
      resources: spec?.resources,
      terminationGracePeriod: spec?.terminationGracePeriod,
    },
    status: { providerID: status?.providerID, capacity: status?.capacity, conditions: status?.conditions },
  }),
});

export const claimsByProviderId = defineIndex(claimsView, (claim) => claim.status.providerID);
export const claimsByPool = defineIndex(claimsView, ({ metadata }) => metadata.labels?.[NODE_POOL_LABEL]);

export const nodePoolsView = defineView(NodePool, {
  optional: true,
  wherePermitted: true,
  project: ({ metadata: { name, labels }, spec, status }) => ({
    // A selector for the pool's nodes finds the pool too.
    metadata: { labels: { ...labels, [NODE_POOL_LABEL]: name } },
    startupTaints: spec?.template?.spec?.startupTaints,
    status: { conditions: status?.conditions },
  }),
});

export const provisionersView = defineView(Provisioner, {
  optional: true,
  wherePermitted: true,
  project: ({ spec }) => ({ startupTaints: spec?.startupTaints }),
});

export function claimOf({ spec }: CheckedNode, cache: Cache): NodeClaim | undefined {
  if (!spec?.providerID || !cache.sees(claimsView)) return undefined;
  return cache.lookup(claimsByProviderId, spec.providerID)[0];
}

/** Whether the node comes from the Karpenter of Provisioners, which had no NodeClaims. */
export function isFromProvisioner({ metadata: { labels } }: CheckedNode): boolean {
  return labels?.[PROVISIONER_LABEL] !== undefined && labels[NODE_POOL_LABEL] === undefined;
}

export function isKarpenters(node: CheckedNode, claim: NodeClaim | undefined): boolean {
  const { labels, finalizers = [] } = node.metadata;
  const isLabelled = (labels?.[NODE_POOL_LABEL] ?? labels?.[PROVISIONER_LABEL]) !== undefined;
  return claim !== undefined || isLabelled || finalizers.includes(FINALIZER);
}

/** A claim records the taints at launch, so it outranks a template that may have been edited since. */
export function startupTaintsOf(
  node: CheckedNode,
  claim: NodeClaim | undefined,
  cache: Cache,
): readonly Taint[] {
  if (claim) return claim.spec?.startupTaints ?? [];
  const { [NODE_POOL_LABEL]: pool, [PROVISIONER_LABEL]: provisioner } = node.metadata.labels ?? {};
  const [view, name] = pool ? [nodePoolsView, pool] : [provisionersView, provisioner];
  return name && cache.sees(view) ? (cache.get(view, { name })?.startupTaints ?? []) : [];
}
