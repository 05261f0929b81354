import type { KubeObject, View } from '@evenkeel/runtime';
import type { Check, NodeCheck } from './check/check';
import type { SubjectVisitor } from './check/subject';
import { machinesView } from './cluster/cluster-api';
import { claimsView, nodePoolsView } from './cluster/karpenter';
import { initializationCheck, type InitializationOptions } from './initialization/initialization-check';
import { claimKind } from './machines/claim-checks';
import { machineKind } from './machines/machine-checks';
import { nodelessChecks } from './machines/nodeless-checks';
import { poolCheck } from './machines/pool-check';
import { shapeCheck, type ShapeOptions } from './shape/shape-check';
import type { DrainerName } from './termination/drainers';
import { drainTimeoutOf, terminationCheck, type TerminationOptions } from './termination/termination-check';

/** Which checks run, and their settings. */
export interface InflightCheckOptions {
  /** Checks of your own. They run after the built-in ones. */
  readonly checks?: readonly NodeCheck[];
  /** Built-in checks to turn off. What only they read is then neither cached nor in the RBAC. */
  readonly disable?: readonly ('termination' | 'initialization' | 'shape')[];
  readonly termination?: TerminationOptions;
  readonly initialization?: InitializationOptions;
  readonly shape?: ShapeOptions;
}

/** The checks that the options ask for. Throws on an option that makes no sense. */
export function checksOf(options: InflightCheckOptions, assumeDrain?: boolean | DrainerName): NodeCheck[] {
  const disabled: readonly string[] = options.disable ?? [];
  const builtIn = [
    terminationCheck(options.termination, assumeDrain),
    initializationCheck(options.initialization),
    shapeCheck(options.shape, options.initialization),
  ];
  const names = builtIn.map(({ name }) => name);
  const unknown = disabled.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new RangeError(`Inflight check option disable: "${unknown}" is not one of ${names.join(', ')}`);

  const checks = [...builtIn.filter(({ name }) => !disabled.includes(name)), ...(options.checks ?? [])];
  const twin = checks.find(({ name }, index) => checks.findIndex((other) => other.name === name) < index);
  if (twin) throw new RangeError(`Two inflight checks are named "${twin.name}": rename or disable one`);
  return checks;
}

/** Visits each kind that stands for machines which may have no Node, unless all its checks are disabled. */
export function visitMachineKinds<R>(options: InflightCheckOptions, visit: SubjectVisitor<R>): R[] {
  const { initialization, termination } = options;
  const disabled: readonly string[] = options.disable ?? [];
  const timeoutMs = drainTimeoutOf(termination);
  function subject<T extends KubeObject>(view: View<T>, all: readonly Check<NoInfer<T>>[]): R[] {
    const checks = all.filter(({ name }) => !disabled.includes(name));
    return checks.length > 0 ? [visit({ view, checks })] : [];
  }
  return [
    ...subject(claimsView, nodelessChecks(claimKind(initialization), timeoutMs)),
    ...subject(nodePoolsView, [poolCheck(initialization)]),
    ...subject(machinesView, nodelessChecks(machineKind(initialization), timeoutMs)),
  ];
}
