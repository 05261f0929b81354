import { findCondition, keyOf } from '@evenkeel/runtime';
import type { Check } from '../check/check';
import { firstFailed, quote } from '../check/conditions';
import { excerpt, formatAge } from '../check/wording';
import { nodesByMachine, type SlimMachine } from '../cluster/cluster-api';
import { hookFinding, machinesAccount } from '../termination/stall';
import { deletionStalled, overdueSince } from './deletion';
import { launchOf, type LaunchOptions, startOf } from './launch';

const BOOTSTRAP = "Read the conditions of its bootstrap config, and the bootstrap provider's log.";
const INFRASTRUCTURE = "Read the conditions of its infrastructure machine, and that provider's log.";
const JOIN =
  "Read the machine's boot and kubelet logs, and check that its Node gets the Machine's provider ID.";

/** A Machine's conditions in the order of its start, under the names of every version. */
const STEPS = new Map([
  ['BootstrapReady', BOOTSTRAP],
  ['BootstrapConfigReady', BOOTSTRAP],
  ['InfrastructureReady', INFRASTRUCTURE],
  ['NodeHealthy', JOIN],
  ['NodeReady', JOIN],
  ['Ready', JOIN],
]);

/** Its Node may be in another cluster, so only Cluster API can tell. */
function hasLostNode(machine: SlimMachine): boolean {
  return ['NodeNotFound', 'NodeDeleted'].includes(findCondition(machine, 'NodeHealthy')?.reason ?? '');
}

function failureOf(machine: SlimMachine): { cause: string; advice: string } {
  if (machine.failure)
    return {
      cause: excerpt(machine.failure),
      advice: 'Cluster API does not retry: cure the cause, then delete the Machine.',
    };
  if (machine.isPaused)
    return {
      cause: 'it is paused',
      advice: 'Cluster API leaves it alone: unpause the Machine and its Cluster.',
    };
  if (machine.nodeName)
    return {
      cause: `its Node ${machine.nodeName} is gone`,
      advice: 'Delete the Machine, so that it is replaced.',
    };
  const failed = firstFailed(machine, [...STEPS.keys()]);
  if (failed) return { cause: quote(failed), advice: STEPS.get(failed.type) ?? JOIN };
  return {
    cause: `its phase is ${excerpt(machine.phase ?? 'not set')}, and no condition says why`,
    advice: 'Check that Cluster API and its providers are running, and read their logs.',
  };
}

export function machineLaunchCheck(options: LaunchOptions = {}): Check<SlimMachine> {
  const { machineIsLate } = launchOf(options);
  return {
    name: 'initialization',
    reads: [nodesByMachine],
    *run(machine, context) {
      if (machine.metadata.deletionTimestamp || (machine.nodeName && !hasLostNode(machine))) return;
      if (context.cache.has(nodesByMachine, keyOf(machine)) || !machineIsLate(machine, context)) return;
      const { cause, advice } = failureOf(machine);
      const since = startOf(machine);
      const detail = `${formatAge(context.now - since)} old`;
      const subject = firstFailed(machine, [...STEPS.keys()])?.reason;
      yield { reason: 'NoNode', subject, message: `Machine has no node: ${cause}`, detail, advice, since };
    },
  };
}

export function machineDeletionCheck(timeoutMs: number): Check<SlimMachine> {
  const advice =
    'Read the logs of Cluster API and its infrastructure provider. If its Node is in another cluster, run evenkeel check nodes there.';
  return {
    name: 'termination',
    reads: [nodesByMachine],
    *run(machine, context) {
      const since = overdueSince(machine, timeoutMs, context);
      if (since === undefined || context.cache.has(nodesByMachine, keyOf(machine))) return;
      yield deletionStalled(machine, { since, account: machinesAccount(machine), advice }, context);
      for (const hook of machine.hooks) yield { ...hookFinding(machine, hook), since };
    },
  };
}
