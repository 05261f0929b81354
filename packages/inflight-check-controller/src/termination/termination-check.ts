import { type Duration, formatTime, keyOf } from '@evenkeel/runtime';
import type { CheckContext, Finding, NodeCheck } from '../check/check';
import { durationOption, timeOf } from '../check/time';
import { named } from '../check/wording';
import { budgetsView } from '../cluster/budgets';
import { machineOf, machinesByKey } from '../cluster/cluster-api';
import { claimOf, claimsByProviderId } from '../cluster/karpenter';
import { podsByNode } from '../cluster/pods';
import { deadlineOf, type Drain, drainOf, type ManagedNode, usualDrainer } from './drain';
import { type AutoscalerFlags, drainerFor, type DrainerName } from './drainers';
import { podBlockers, podsShuttingDown } from './pod-blockers';
import { attachmentsByNode, volumeBlockers, volumeClaimsView } from './volume-blockers';

/** Shutting a machine down takes minutes, during which a finalizer is doing its job. */
const FINALIZER_PATIENCE_MS = 600_000;

/** Settings of the check for nodes that will not drain. */
export interface TerminationOptions {
  /** How long a node is cordoned before it counts as being drained. Default: 30 minutes. */
  readonly cordonedFor?: Duration;
  readonly autoscaler?: AutoscalerFlags;
}

function hookBlockers({ machine }: ManagedNode): Finding[] {
  if (!machine) return [];
  return machine.hooks.map((hook) => ({
    reason: 'MachineHook',
    subject: hook,
    message: `Can't remove node, Machine ${keyOf(machine)} has hook ${hook}`,
    advice: 'Cluster API waits until the annotation is gone: check the controller that set it.',
  }));
}

/** Why a deleted node lingers though nothing blocks its drain. */
function lingering({ node }: ManagedNode, slowPods: Finding[], { hasPassed }: CheckContext): Finding[] {
  const { deletionTimestamp, finalizers = [] } = node.metadata;
  if (!hasPassed((timeOf(deletionTimestamp) ?? Infinity) + FINALIZER_PATIENCE_MS)) return [];
  if (slowPods.length > 0) return slowPods;
  return [
    {
      reason: 'NodeFinalizer',
      message: `Node is deleted but held by ${named('finalizer', finalizers)}`,
      advice: 'Nothing blocks its drain: check the controller behind each finalizer.',
    },
  ];
}

function deadlineNotice(deadline: number, { hasPassed }: CheckContext): Finding {
  const [tense, advice] = hasPassed(deadline)
    ? ['was', 'Karpenter should have deleted every pod by now: check that it is running.']
    : ['is', 'Karpenter deletes the remaining pods in time for it, despite budgets and annotations.'];
  const message = `Drain deadline ${tense} ${formatTime(deadline)}`;
  return { reason: 'DrainDeadline', subject: message, message, advice };
}

/** Why a node does not drain. With `assumed`, what would block a drain of a node that has none under way. */
export function terminationCheck(
  options: TerminationOptions = {},
  assumed: boolean | DrainerName = false,
): NodeCheck {
  const cordonedForMs = durationOption('termination.cordonedFor', options.cordonedFor ?? '30m');

  function blockersOf(
    managed: ManagedNode,
    by: Drain['by'],
    isUnderWay: boolean,
    context: CheckContext,
  ): Finding[] {
    const { name } = managed.node.metadata;
    const pods = context.cache.lookup(podsByNode, name);
    const deadline = by === 'karpenter' ? deadlineOf(managed) : undefined;
    const waitsForVolumes = isUnderWay && !context.hasPassed(deadline ?? Infinity);
    const drainer = drainerFor(by, managed.node, options.autoscaler ?? {});
    const blockers = [
      ...(by === 'cluster-api' ? hookBlockers(managed) : []),
      ...podBlockers(pods, drainer, context),
      ...(waitsForVolumes ? volumeBlockers(name, pods, context.cache) : []),
    ];
    if (blockers.length === 0) return lingering(managed, podsShuttingDown(pods, drainer), context);
    // First, so that no cap on Events hides it.
    return deadline === undefined ? blockers : [deadlineNotice(deadline, context), ...blockers];
  }

  return {
    name: 'termination',
    reads: [podsByNode, budgetsView, attachmentsByNode, volumeClaimsView, claimsByProviderId, machinesByKey],
    run(node, context) {
      const managed = { node, claim: claimOf(node, context.cache), machine: machineOf(node, context.cache) };
      const actual = drainOf(managed, cordonedForMs, context);
      const by = typeof assumed === 'string' ? assumed : (actual?.by ?? (assumed && usualDrainer(managed)));
      if (!by) return [];
      return blockersOf(managed, by, actual !== undefined, context).map((finding) => ({
        since: actual?.since,
        ...finding,
      }));
    },
  };
}
