import { type Client, formatTime, type LabelSelector, messageOf } from '@evenkeel/runtime';
import type { Finding } from '../check/check';
import { type Inspection, inspect } from '../check/inspect';
import { formatAge } from '../check/wording';
import { nodesView } from '../cluster/nodes';
import { checksOf, type InflightCheckOptions } from '../options';
import type { DrainerName } from '../termination/drainers';
import { listView, Snapshot } from './snapshot';

/** Which nodes `checkNodes` looks at, and how. */
export interface CheckNodesOptions extends InflightCheckOptions {
  /** Default: every node. */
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

/** Runs the checks once. It only lists, and needs nothing installed. It rejects if it cannot list the nodes. */
export async function checkNodes(client: Client, options: CheckNodesOptions = {}): Promise<NodesReport> {
  const { names = [], selector, assumeDrain, now = Date.now(), signal } = options;
  const checks = checksOf(options, assumeDrain);
  const selected = await listView(client, nodesView, { labels: selector, signal });
  const nodes = selected.filter(({ metadata }) => names.length === 0 || names.includes(metadata.name));

  const cache = new Snapshot(client, signal);
  let results: (Inspection & { readonly node: string })[];
  do {
    results = nodes.map((node) => ({
      node: node.metadata.name,
      ...inspect(node, checks, { cache, now, facts: new Set() }),
    }));
  } while (await cache.load());

  const checked = results.map(({ node }) => node);
  const absence = selector === undefined ? 'not found' : 'not found among those selected';
  return {
    nodes: checked,
    findings: results.flatMap(({ node, findings }) =>
      findings.map(({ check, since, ...finding }) => ({
        ...{ node, check, ...finding },
        ...(since !== undefined && { since: formatTime(since), age: formatAge(now - since) }),
      })),
    ),
    errors: [
      ...names.filter((name) => !checked.includes(name)).map((name) => `node "${name}" ${absence}`),
      ...cache.errors,
      ...results.flatMap(({ node, failures }) =>
        failures.map(({ check, error }) => `check ${check} failed on node ${node}: ${messageOf(error)}`),
      ),
    ],
  };
}
