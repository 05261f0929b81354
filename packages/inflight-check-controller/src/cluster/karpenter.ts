import {
  type Cache,
  type Condition,
  declareKind,
  defineIndex,
  defineView,
  type ObjectOf,
  type Taint,
} from '@evenkeel/runtime';
import type { CheckedNode } from './nodes';

export const DISRUPTED_TAINT = 'karpenter.sh/disrupted';
const NODE_POOL_LABEL = 'karpenter.sh/nodepool';
const PROVISIONER_LABEL = 'karpenter.sh/provisioner-name';
const FINALIZER = 'karpenter.sh/termination';

/** Quantities by resource name. */
export type Resources = Readonly<Record<string, string | number>>;

interface Startup {
  startupTaints?: Taint[];
}

const names = { group: 'karpenter.sh', version: 'v1', scope: 'Cluster' } as const;

export const NodeClaim = declareKind<{
  spec?: Startup & { resources?: { requests?: Resources }; terminationGracePeriod?: string };
  status?: { providerID?: string; capacity?: Resources; conditions?: Condition[] };
}>({ ...names, kind: 'NodeClaim', plural: 'nodeclaims' });
export type NodeClaim = ObjectOf<typeof NodeClaim>;

export const NodePool = declareKind<{ spec?: { template?: { spec?: Startup } } }>({
  ...names,
  kind: 'NodePool',
  plural: 'nodepools',
});
export const Provisioner = declareKind<{ spec?: Startup }>({
  ...names,
  version: 'v1alpha5',
  kind: 'Provisioner',
  plural: 'provisioners',
});

const claimsView = defineView(NodeClaim, {
  optional: true,
  // Its requirements list hundreds of instance types.
  project: ({ metadata: { annotations }, spec, status }) => ({
    metadata: { annotations },
    spec: {
      startupTaints: spec?.startupTaints,
      resources: spec?.resources,
      terminationGracePeriod: spec?.terminationGracePeriod,
    },
    status: { providerID: status?.providerID, capacity: status?.capacity, conditions: status?.conditions },
  }),
});

export const claimsByProviderId = defineIndex(claimsView, (claim) => claim.status.providerID);

export const nodePoolsView = defineView(NodePool, {
  optional: true,
  project: ({ spec }) => ({ startupTaints: spec?.template?.spec?.startupTaints }),
});

export const provisionersView = defineView(Provisioner, {
  optional: true,
  project: ({ spec }) => ({ startupTaints: spec?.startupTaints }),
});

export function claimOf({ spec }: CheckedNode, cache: Cache): NodeClaim | undefined {
  return spec?.providerID ? cache.lookup(claimsByProviderId, spec.providerID)[0] : undefined;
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
  if (pool) return cache.get(nodePoolsView, { name: pool })?.startupTaints ?? [];
  return provisioner ? (cache.get(provisionersView, { name: provisioner })?.startupTaints ?? []) : [];
}
