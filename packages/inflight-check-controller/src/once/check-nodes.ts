import { type Client, formatTime, type KubeObject, type LabelSelector, messageOf } from '@evenkeel/runtime';
import { listView } from '@evenkeel/runtime/internal';
import type { Check, Finding } from '../check/check';
import { type Inspection, inspect } from '../check/inspect';
import { labelOf, type SubjectVisitor } from '../check/subject';
import { formatAge } from '../check/wording';
import { nodesView } from '../cluster/nodes';
import { checksOf, type InflightCheckOptions, visitMachineKinds } from '../options';
import type { DrainerName } from '../termination/drainers';
import { Snapshot } from './snapshot';

/** Which nodes `checkNodes` looks at, and how. */
export interface CheckNodesOptions extends InflightCheckOptions {
  /** Of nodes, NodeClaims, NodePools or Machines. Default: all. */
  readonly names?: readonly string[];
  readonly selector?: LabelSelector;
  /** Also reports what would block a drain that began now: by the node's usual drainer, or by the one named. */
  readonly assumeDrain?: boolean | DrainerName;
  /** Epoch milliseconds. Default: the system's time. */
  readonly now?: number;
  readonly signal?: AbortSignal;
}

/** A finding in a report, with its node and its check. */
export interface NodeFinding extends Omit<Finding, 'since'> {
  /** A node's name, or `nodeclaim/NAME`, `nodepool/NAME` or `machine/NAMESPACE/NAME`. */
  readonly node: string;
  readonly check: string;
  /** When the trouble began, in RFC 3339, if that is on record. */
  readonly since?: string;
  /** The time since then, such as `2h5m`. */
  readonly age?: string;
}

/** What `checkNodes` looked at, what it found, and what went wrong on the way. */
export interface NodesReport {
  /** The names of the nodes that were checked. */
  readonly nodes: readonly string[];
  readonly findings: readonly NodeFinding[];
  /** Why the findings may be incomplete: a node that does not exist, a list that failed, a check that threw. */
  readonly errors: readonly string[];
}

type Result = Inspection & { readonly object: KubeObject };

/** Runs the checks once. It only lists, and needs nothing installed. It rejects if it cannot list the nodes. */
export async function checkNodes(client: Client, options: CheckNodesOptions = {}): Promise<NodesReport> {
  const { names = [], selector, assumeDrain, now = Date.now(), signal } = options;
  const checks = checksOf(options, assumeDrain);
  const isCalled = (object: KubeObject, name: string): boolean =>
    name === labelOf(object) || name === object.metadata.name;
  const isNamed = (object: KubeObject): boolean =>
    names.length === 0 || names.some((name) => isCalled(object, name));
  const nodes = (await listView(client, nodesView, { labels: selector, signal })).filter(isNamed);
  const wantsMachines =
    names.length === 0 || names.some((name) => !nodes.some((node) => isCalled(node, name)));

  const cache = new Snapshot(client, signal);
  const inspectAll = <T extends KubeObject>(objects: readonly T[], all: readonly Check<T>[]): Result[] =>
    objects.map((object) => ({ object, ...inspect(object, all, { cache, now }) }));
  const inspectMachines: SubjectVisitor<Result[]> = (subject) =>
    wantsMachines
      ? inspectAll(cache.list(subject.view, { labels: selector }).filter(isNamed), subject.checks)
      : [];
  let results: Result[];
  do results = [...inspectAll(nodes, checks), ...visitMachineKinds(options, inspectMachines).flat()];
  while (await cache.load());

  const absent = names.filter((name) => !results.some(({ object }) => isCalled(object, name)));
  const absence = selector === undefined ? 'not found' : 'not found among those selected';
  return {
    nodes: nodes.map(labelOf),
    findings: results.flatMap(({ object, findings }) =>
      findings.map(({ check, since, ...finding }) => ({
        ...{ node: labelOf(object), check, ...finding },
        ...(since !== undefined && { since: formatTime(since), age: formatAge(now - since) }),
      })),
    ),
    errors: [
      ...absent.map((name) => `node "${name}" ${absence}`),
      ...cache.errors,
      ...results.flatMap(({ object, failures }) =>
        failures.map(
          ({ check, error }) => `check ${check} failed on node ${labelOf(object)}: ${messageOf(error)}`,
        ),
      ),
    ],
  };
}
