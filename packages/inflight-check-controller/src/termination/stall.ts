import { isConditionTrue, findCondition, keyOf } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { firstFailed, quote } from '../check/conditions';
import { formatAge, listOf, named } from '../check/wording';
import type { SlimMachine } from '../cluster/cluster-api';
import { type NodeClaim, TERMINATION_STEPS } from '../cluster/karpenter';
import type { ManagedNode } from '../cluster/managed-node';
import { isUnreachable } from '../cluster/nodes';
import type { SlimPod } from '../cluster/pods';
import type { Drain } from './drain';
import type { Drainer } from './drainers';

/** In the order of a deletion. The names are those of v1beta1; v1beta2 has all in `Deleting`. */
const MACHINE_STEPS = [
  'PreDrainDeleteHookSucceeded',
  'DrainingSucceeded',
  'VolumeDetachSucceeded',
  'PreTerminateDeleteHookSucceeded',
  'InfrastructureReady',
];

/** What Karpenter says that a claim's deletion is waiting for. */
export function claimsAccount(claim: NodeClaim | undefined): string[] {
  const last = findCondition(claim, 'InstanceTerminating') ?? findCondition(claim, 'DisruptionReason');
  const condition = firstFailed(claim, TERMINATION_STEPS) ?? last;
  return condition ? [`NodeClaim has ${quote(condition)}`] : [];
}

/** The same from Cluster API. */
export function machinesAccount(machine: SlimMachine | undefined): string[] {
  if (machine?.isPaused) return ['the Machine is paused'];
  const condition = isConditionTrue(machine, 'Deleting')
    ? findCondition(machine, 'Deleting')
    : firstFailed(machine, MACHINE_STEPS);
  return condition ? [`Machine has ${quote(condition)}`] : [];
}

export function hookFinding(machine: SlimMachine, hook: string): Finding {
  return {
    reason: 'MachineHook',
    subject: hook,
    message: `Can't remove node, Machine ${keyOf(machine)} has hook ${hook}`,
    advice: 'Cluster API waits until the annotation is gone: check the controller that set it.',
  };
}

interface Stall {
  readonly drain: Drain;
  readonly drainer: Drainer;
  /** The pods that the drainer has yet to evict. */
  readonly remaining: readonly SlimPod[];
  /** Some evidence is out of sight, so nothing is ruled out. */
  readonly isBlind: boolean;
}

/** The finding for a drain that has taken too long though no known cause fits. */
export function stalled({ node, claim, machine }: ManagedNode, stall: Stall, { now }: CheckContext): Finding {
  const { drain, drainer, remaining, isBlind } = stall;
  const { deletionTimestamp, finalizers = [] } = node.metadata;
  const attached = node.status?.volumesAttached?.map(({ name }) => name) ?? [];
  const detail = [
    `for ${formatAge(now - drain.since)}`,
    isBlind
      ? 'nothing is ruled out'
      : "ruled out: budgets, the drainer's rules for pods, terminating pods, volume attachments",
    ...claimsAccount(claim),
    ...machinesAccount(machine),
    ...(isUnreachable(node) ? ['its kubelet is silent'] : []),
    ...(remaining.length > 0 ? [`not evicted: ${listOf(remaining.map(keyOf))}`] : []),
    ...(remaining.length === 0 && attached.length > 0
      ? [`its status lists ${named('volume', attached)}`]
      : []),
  ].join('; ');

  if (drain.by === 'kubectl')
    return {
      reason: 'LeftCordoned',
      message: 'Node is still cordoned, and no known cause fits',
      detail,
      advice: drainer.nextStep,
    };
  const webhooks =
    remaining.length > 0
      ? ' An admission webhook may refuse evictions: try kubectl drain --dry-run=server.'
      : '';
  if (deletionTimestamp && finalizers.length > 0 && !isBlind)
    return {
      reason: 'NodeFinalizer',
      message: `Node is deleted but held by ${named('finalizer', finalizers)}`,
      detail,
      advice: `${drainer.nextStep}${webhooks} Remove a finalizer only if its controller is gone for good.`,
    };
  const by = drain.by === 'unknown' ? '' : ` by ${drain.by}`;
  return {
    reason: 'DrainStalled',
    message: `Node is still being drained${by}, and no known cause fits`,
    detail,
    advice: `${drainer.nextStep}${webhooks}`,
  };
}
