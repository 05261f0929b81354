import { Quantity } from '@evenkeel/runtime';
import type { Finding, NodeCheck } from '../check/check';
import {
  claimOf,
  claimsByProviderId,
  isKarpenters,
  type NodeClaim,
  type Resources,
} from '../cluster/karpenter';
import { type CheckedNode, createdAt } from '../cluster/nodes';
import { type InitializationOptions, isDeleting, startingTest } from '../initialization/initialization-check';
import { timeoutOf } from '../machines/launch';

/** The capacity of each instance type, or a pure function that gives a node's. Undefined skips the node. */
export type InstanceTypes =
  | Readonly<Record<string, Resources>>
  | ((instanceType: string | undefined, node: CheckedNode) => Resources | undefined);

/** Settings of the check for nodes that are smaller than expected. */
export interface ShapeOptions {
  /** The least share of the expected capacity that passes, above 0 and up to 1. Default: 0.9. */
  readonly threshold?: number;
  /** The resources to compare. Default: those that the NodeClaim requests, or all that `instanceTypes` lists. */
  readonly resources?: readonly string[];
  /** Resources never to compare, such as `pods` where the expected figure is only an estimate. */
  readonly ignoredResources?: readonly string[];
  /** For nodes with no NodeClaim. */
  readonly instanceTypes?: InstanceTypes;
}

interface Expectation {
  readonly source: string;
  readonly capacity: Resources;
  /** The resources that matter unless the options name them. */
  readonly relevant: Resources;
}

function instanceTypeOf({ metadata: { labels } }: CheckedNode): string | undefined {
  return labels?.['node.kubernetes.io/instance-type'] ?? labels?.['beta.kubernetes.io/instance-type'];
}

function expectationOf(
  node: CheckedNode,
  claim: NodeClaim | undefined,
  types: InstanceTypes,
): Expectation | undefined {
  if (claim?.status?.capacity) {
    const relevant = claim.spec?.resources?.requests ?? {};
    return { source: `NodeClaim ${claim.metadata.name}`, capacity: claim.status.capacity, relevant };
  }
  const type = instanceTypeOf(node);
  const capacity =
    typeof types === 'function'
      ? types(type, node)
      : type && Object.hasOwn(types, type)
        ? types[type]
        : undefined;
  const source = type ? `the configured instance type ${type}` : 'the configured instance types';
  return capacity && { source, capacity, relevant: capacity };
}

/** Karpenter launched the node from a catalogue, so a table that lacks its type is out of date. */
function unknownType(node: CheckedNode): Finding[] {
  const type = instanceTypeOf(node);
  if (!type) return [];
  const advice =
    "Only the check of the node's capacity is skipped: add the type to the configured instance types.";
  return [
    { reason: 'UnknownInstanceType', subject: type, message: `Instance Type "${type}" not found`, advice },
  ];
}

function isUnregisteredDevice({ status }: CheckedNode, name: string): boolean {
  return name.includes('/') && Quantity.parse(status?.capacity?.[name] ?? 0).isZero();
}

function shortfall(
  node: CheckedNode,
  name: string,
  expected: Quantity,
  threshold: number,
): Finding | undefined {
  const advice =
    'The node works, but fits fewer pods than planned: check its image and device plugins, or correct the expectation.';
  const reported = node.status?.capacity?.[name];
  if (reported === undefined)
    return {
      reason: 'ResourceMissing',
      subject: name,
      message: `Expected resource ${name} not found`,
      advice,
    };

  const found = Quantity.parse(reported);
  const share = found.toNumber() / expected.toNumber();
  // Exactly the threshold passes, though floats may put 0.9 of 1.1 a hair below 0.9.
  if (share >= threshold - 1e-14) return undefined;
  const comparison = `but found ${found.toString()} (${(share * 100).toFixed(1)}% of expected)`;
  const message = `Expected ${expected.toString()} of resource ${name}, ${comparison}`;
  return { reason: 'CapacityTooLow', subject: name, message, advice };
}

function validate(threshold: number, instanceTypes: InstanceTypes | undefined): void {
  if (!(threshold > 0 && threshold <= 1))
    throw new RangeError(`Inflight check option shape.threshold: ${threshold} is not above 0 and up to 1`);
  for (const [type, capacity] of Object.entries(typeof instanceTypes === 'object' ? instanceTypes : {})) {
    const [name, amount] = Object.entries(capacity).find(([, value]) => !Quantity.tryParse(value)) ?? [];
    if (name === undefined) continue;
    const option = `shape.instanceTypes.${type}.${name}`;
    throw new RangeError(`Inflight check option ${option}: ${JSON.stringify(amount)} is not a quantity`);
  }
}

/** Whether a node that has started is as large as expected. */
export function shapeCheck(options: ShapeOptions = {}, initialization?: InitializationOptions): NodeCheck {
  const { threshold = 0.9, resources, ignoredResources = [], instanceTypes } = options;
  validate(threshold, instanceTypes);
  const isStarting = startingTest(initialization);
  const timeoutMs = timeoutOf(initialization);
  return {
    name: 'shape',
    reads: [claimsByProviderId],
    *run(node, context) {
      const claim = claimOf(node, context.cache);
      if (isDeleting(node, claim) || isStarting(node, claim, context)) return;
      const expectation = expectationOf(node, claim, instanceTypes ?? {});
      if (!expectation) {
        const lacksClaim = isKarpenters(node, claim) && context.cache.sees(claimsByProviderId.view);
        if (typeof instanceTypes === 'object' && lacksClaim) yield* unknownType(node);
        return;
      }

      const { source, capacity, relevant } = expectation;
      for (const [name, amount] of Object.entries(capacity)) {
        const isWanted = resources?.includes(name) ?? !Quantity.parse(relevant[name] ?? 0).isZero();
        const expected = Quantity.parse(amount);
        if (!isWanted || ignoredResources.includes(name) || expected.isZero()) continue;
        // A device plugin starts after the node is Ready, and only Karpenter waits for it.
        const isAwaited = !isKarpenters(node, claim) && isUnregisteredDevice(node, name);
        if (isAwaited && !context.hasPassed(createdAt(node) + timeoutMs)) continue;
        const finding = shortfall(node, name, expected, threshold);
        if (finding) yield { ...finding, detail: `according to ${source}`, since: createdAt(node) };
      }
    },
  };
}
