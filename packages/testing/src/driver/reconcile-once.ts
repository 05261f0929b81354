import type { Kind } from '@evenkeel/runtime';
import { kindId } from '@evenkeel/runtime/internal';
import type { Pass } from '../history/history';
import type { Driver, RunOptions } from './driver';
import type { Runner } from './incarnation';

/** Options of `cluster.reconcile`. */
export interface ReconcileOptions extends Pick<RunOptions, 'allowErrors'> {
  /** The controller's name, when several reconcile the kind. Default: the only one that writes its status. */
  readonly controller?: string;
}

function runnerFor(runners: readonly Runner[], kind: Kind, name: string | undefined): Runner {
  const matches = runners.filter(
    ({ controller }) =>
      kindId(controller.declarations.primary.kind) === kindId(kind) &&
      controller.name === (name ?? controller.name),
  );
  const writers = matches.filter(({ controller }) => controller.declarations.writesStatus);
  const [runner, ...others] = writers.length > 0 ? writers : matches;
  if (!runner) throw new Error(`No controller ${name ? `named "${name}" ` : ''}reconciles ${kind.kind}`);
  if (others.length > 0)
    throw new Error(
      `Several controllers reconcile ${kind.kind}; name one, as in { controller: '${runner.controller.name}' }`,
    );
  return runner;
}

export async function reconcileOnce(
  driver: Driver,
  kind: Kind,
  key: string,
  options: ReconcileOptions,
): Promise<Pass> {
  const { passes } = driver.history;
  const seen = passes.length;
  await driver.step(
    options,
    (runners) => void runnerFor(runners, kind, options.controller).loop.queue.runNow(key),
  );

  const runner = runnerFor(driver.life?.runners ?? [], kind, options.controller);
  const { name } = runner.controller;
  const pass = passes.slice(seen).findLast((other) => other.controller === name && other.key === key);
  if (pass) return pass;
  const isAsleep = [...(driver.life?.running ?? [])].some(
    (other) => other.controller === name && other.key === key,
  );
  const state = runner.describe();
  const cause = isAsleep
    ? 'it waits for time to pass; use advance'
    : state === 'running'
      ? 'the object is not in its cache'
      : `it is ${state}`;
  throw new Error(`Controller "${name}" did not finish a reconcile of ${key}: ${cause}`);
}
