import { defineIndex, defineView, findCondition, Node, type Taint, valueAt } from '@evenkeel/runtime';

export const CORDON_TAINT = 'node.kubernetes.io/unschedulable';
export const NOT_READY_TAINT = 'node.kubernetes.io/not-ready';
export const AUTOSCALER_TAINT = 'ToBeDeletedByClusterAutoscaler';

/** A Node without its list of images and its heartbeat times, so that neither costs memory or a check. */
export interface CheckedNode extends Node {
  /** When `spec.unschedulable` was set, as far as the Node's managed fields tell. */
  readonly cordonedAt?: string;
  /** When `spec.taints` last changed, likewise. */
  readonly taintedAt?: string;
}

function slimNode({ metadata, spec, status }: Node): Omit<CheckedNode, 'apiVersion' | 'kind'> {
  const { managedFields, ...rest } = metadata;
  const { images, conditions, ...facts } = status ?? {};
  const writtenAt = (field: string): string | undefined =>
    managedFields?.find(({ fieldsV1 }) => valueAt(fieldsV1, 'f:spec', `f:${field}`))?.time;
  return {
    metadata: rest,
    spec,
    status: { ...facts, conditions: conditions?.map(({ lastHeartbeatTime, ...condition }) => condition) },
    cordonedAt: writtenAt('unschedulable'),
    taintedAt: writtenAt('taints'),
  };
}

export const nodesView = defineView(Node, { keepManagedFields: true, project: slimNode });

export const nodesByProviderId = defineIndex(nodesView, ({ spec }) => spec?.providerID);

export function createdAt(node: CheckedNode): number {
  return Date.parse(node.metadata.creationTimestamp);
}

/** When it became Ready, or stopped being so. */
export function readinessChangedAt(node: CheckedNode): number {
  return Date.parse(findCondition(node, 'Ready')?.lastTransitionTime ?? node.metadata.creationTimestamp);
}

/** Whether its kubelet has stopped reporting. */
export function isUnreachable(node: CheckedNode): boolean {
  return findCondition(node, 'Ready')?.status === 'Unknown';
}

export function findTaint(node: CheckedNode, key: string): Taint | undefined {
  return node.spec?.taints?.find((taint) => taint.key === key);
}

/** Few taints carry their time. With no trace of a later write, the node was made with it. */
export function taintTime(node: CheckedNode, { timeAdded }: Taint): number {
  return Date.parse(timeAdded ?? node.taintedAt ?? node.metadata.creationTimestamp);
}

/** As `kubectl taint` spells it. */
export function formatTaint({ key, value, effect }: Taint): string {
  return value ? `${key}=${value}:${effect}` : `${key}:${effect}`;
}
