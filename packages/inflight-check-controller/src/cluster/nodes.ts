import { defineView, Node, type Taint, valueAt } from '@evenkeel/runtime';

/** A Node without its list of images and its heartbeat times, so that neither costs memory or a check. */
export interface CheckedNode extends Node {
  /** When `spec.unschedulable` was set, as far as the Node's managed fields tell. */
  readonly cordonedAt?: string;
}

function slimNode({ metadata, spec, status }: Node): Omit<CheckedNode, 'apiVersion' | 'kind'> {
  const { managedFields, ...rest } = metadata;
  const { images, conditions, ...facts } = status ?? {};
  const cordoner = managedFields?.find(({ fieldsV1 }) => valueAt(fieldsV1, 'f:spec', 'f:unschedulable'));
  return {
    metadata: rest,
    spec,
    status: { ...facts, conditions: conditions?.map(({ lastHeartbeatTime, ...condition }) => condition) },
    cordonedAt: cordoner?.time,
  };
}

export const nodesView = defineView(Node, { keepManagedFields: true, shardLocal: true, project: slimNode });

export function createdAt(node: CheckedNode): number {
  return Date.parse(node.metadata.creationTimestamp);
}

export function findTaint(node: CheckedNode, key: string): Taint | undefined {
  return node.spec?.taints?.find((taint) => taint.key === key);
}

/** As `kubectl taint` spells it. */
export function formatTaint({ key, value, effect }: Taint): string {
  return value ? `${key}=${value}:${effect}` : `${key}:${effect}`;
}
