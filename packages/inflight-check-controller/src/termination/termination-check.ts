import { type Duration, findCondition, formatTime } from '@evenkeel/runtime';
import { blindSpots } from '../check/blind-spots';
import type { CheckContext, Finding, NodeCheck } from '../check/check';
import { durationOption, timeOf } from '../cluster/time';
import { budgetsView } from '../cluster/budgets';
import { isClusterApis, machineOf, machinesView } from '../cluster/cluster-api';
import { DRAIN_RULE_VIEWS } from '../cluster/drain-rules';
import { claimOf, claimsByProviderId, claimsView } from '../cluster/karpenter';
import { deadlineOf, type ManagedNode } from '../cluster/managed-node';
import type { CheckedNode } from '../cluster/nodes';
import { DO_NOT_DISRUPT, hasFinished, podsByNode, podsOn } from '../cluster/pods';
import { type Drain, drainOf, type Progress, usualDrainer } from './drain';
import { type AutoscalerFlags, drainerFor, type DrainerName } from './drainers';
import { podBlockers, podsShuttingDown, stuckTerminating } from './pod-blockers';
import { hookFinding, stalled } from './stall';
import { attachmentsByNode, volumeBlockers, volumeClaimsView } from './volume-blockers';

/** Shutting a machine down takes minutes, during which a finalizer is doing its job. */
const FINALIZER_PATIENCE_MS = 600_000;
const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
/** Every control plane Machine has it until its last moment. */
const CONTROL_PLANE_HOOK = 'pre-terminate.delete.hook.machine.cluster.x-k8s.io/kcp-cleanup';

/** Settings of the check for nodes that will not drain. */
export interface TerminationOptions {
  /** How long a drain may take before it is reported even with no known cause. Default: 30 minutes. */
  readonly timeout?: Duration;
  /** How long a node is cordoned before it counts as being drained. Default: 30 minutes. */
  readonly cordonedFor?: Duration;
  readonly autoscaler?: AutoscalerFlags;
}

export function drainTimeoutOf({ timeout = '30m' }: TerminationOptions = {}): number {
  return durationOption('termination.timeout', timeout);
}

/** A pre-terminate hook holds nothing up until the pods have gone. */
function hookBlockers({ machine }: ManagedNode, { since, isOverdue }: Progress, isEmpty: boolean): Finding[] {
  const isDue = (hook: string): boolean =>
    hook.startsWith('pre-drain') ||
    isOverdue ||
    (hook !== CONTROL_PLANE_HOOK && (isEmpty || since === undefined));
  return machine?.hooks.filter(isDue).map((hook) => hookFinding(machine, hook)) ?? [];
}

function scaleDownDisabled({ metadata }: CheckedNode): Finding[] {
  if (metadata.annotations?.[SCALE_DOWN_DISABLED] !== 'true') return [];
  const advice = `The autoscaler keeps the node: remove its annotation ${SCALE_DOWN_DISABLED}.`;
  return [{ reason: 'ScaleDownDisabled', message: "Can't remove node, its scale-down is disabled", advice }];
}

/** It only keeps Karpenter from choosing the node, so it holds up no drain that has begun. */
function disruptionDisabled({ metadata }: CheckedNode): Finding[] {
  if (metadata.annotations?.[DO_NOT_DISRUPT] !== 'true') return [];
  const advice = `Karpenter will not consolidate it or replace it for drift: remove its annotation ${DO_NOT_DISRUPT}.`;
  return [
    { reason: 'DoNotDisrupt', message: "Can't disrupt node, it has do not disrupt annotation", advice },
  ];
}

/** Since when a deleted Node has had only its finalizers to wait for. Karpenter drains after the deletion. */
function finalizingSince({ node, claim }: ManagedNode, isDraining: boolean): number {
  const deletedAt = timeOf(node.metadata.deletionTimestamp);
  if (deletedAt === undefined || isDraining) return Infinity;
  const drained = findCondition(claim, 'Drained');
  return Math.max(deletedAt, (drained?.status === 'True' ? timeOf(drained.lastTransitionTime) : 0) ?? 0);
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
  const timeoutMs = drainTimeoutOf(options);
  const evidence = [podsByNode.view, budgetsView, attachmentsByNode.view, volumeClaimsView];

  function findingsOf(
    managed: ManagedNode,
    by: Drain['by'],
    drain: Drain | undefined,
    context: CheckContext,
  ): Finding[] {
    const { node } = managed;
    const { cache, hasPassed } = context;
    const drainer = drainerFor(by, managed, options.autoscaler ?? {}, context);
    const pods = podsOn(node, cache);
    const toRemove = pods.filter((pod) => !drainer.leaves(pod));
    const isEmpty = toRemove.every(hasFinished) && cache.sees(podsByNode.view);
    const finalizedBy = finalizingSince(managed, by === 'karpenter' && !isEmpty) + FINALIZER_PATIENCE_MS;
    const isOverdue = drain !== undefined && hasPassed(Math.min(drain.since + timeoutMs, finalizedBy));
    const progress = { since: drain?.since, isOverdue };

    const stuck = toRemove.flatMap((pod) => stuckTerminating(pod, node, drainer, context));
    const [abandoned, awaited] = drainer.abandonsStuckPods ? [stuck, []] : [[], stuck];
    const blockers = [
      ...(by === 'cluster-api' ? hookBlockers(managed, progress, isEmpty) : []),
      ...(by === 'cluster-autoscaler' ? scaleDownDisabled(node) : []),
      ...(by === 'karpenter' && !drain ? disruptionDisabled(node) : []),
      ...podBlockers(toRemove, drainer, progress, context),
      ...awaited,
      ...(drain && !drainer.ignoresVolumes
        ? volumeBlockers(node.metadata.name, pods, { ...progress, isEmpty }, context)
        : []),
    ];
    const owners = [
      ...(by === 'karpenter' ? [claimsView] : []),
      ...(isClusterApis(node) ? [machinesView, ...DRAIN_RULE_VIEWS] : []),
    ];
    const unseen = blindSpots([...evidence, ...owners], cache);

    if (drain && isOverdue && blockers.length === 0) {
      const remaining = toRemove.filter((pod) => !hasFinished(pod) && !pod.metadata.deletionTimestamp);
      const slow = podsShuttingDown(toRemove, context);
      const stall = { drain, drainer, remaining, isBlind: unseen.length > 0 };
      blockers.push(...(slow.length > 0 ? slow : [stalled(managed, stall, context)]));
    }
    const deadline = by === 'karpenter' && blockers.length > 0 ? deadlineOf(managed) : undefined;
    // These two go first, so that no cap on Events hides them.
    const notices = [...(deadline === undefined ? [] : [deadlineNotice(deadline, context)]), ...unseen];
    return [...notices, ...blockers, ...abandoned];
  }

  return {
    name: 'termination',
    reads: [
      podsByNode,
      budgetsView,
      attachmentsByNode,
      volumeClaimsView,
      claimsByProviderId,
      machinesView,
      ...DRAIN_RULE_VIEWS,
    ],
    run(node, context) {
      const managed = { node, claim: claimOf(node, context.cache), machine: machineOf(node, context.cache) };
      const drain = drainOf(managed, cordonedForMs, context);
      const by = typeof assumed === 'string' ? assumed : (drain?.by ?? (assumed && usualDrainer(managed)));
      if (!by) return [];
      return findingsOf(managed, by, drain, context).map((finding) => ({ since: drain?.since, ...finding }));
    },
  };
}
