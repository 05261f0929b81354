import { findCondition, keyOf } from '@evenkeel/runtime';
import { firstFailed, quote } from '../check/conditions';
import { excerpt } from '../check/wording';
import { nodesByMachine, type SlimMachine } from '../cluster/cluster-api';
import { hookFinding, machinesAccount } from '../termination/stall';
import { launchOf, type LaunchOptions } from './launch';
import type { MachineKind } from './nodeless-checks';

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

export function machineKind(options: LaunchOptions = {}): MachineKind<SlimMachine> {
  const { machineIsLate } = launchOf(options);
  return {
    nodes: nodesByMachine,
    hasNode: (machine, cache) => cache.has(nodesByMachine, keyOf(machine)),
    isLate: (machine, context) =>
      (!machine.nodeName || hasLostNode(machine)) && machineIsLate(machine, context),
    steps: [...STEPS.keys()],
    launchFailure: failureOf,
    account: machinesAccount,
    deletionAdvice:
      'Read the logs of Cluster API and its infrastructure provider. If its Node is in another cluster, run evenkeel check nodes there.',
    blockers: (machine) => machine.hooks.map((hook) => hookFinding(machine, hook)),
  };
}
