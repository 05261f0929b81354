import type { Kind } from '@evenkeel/runtime';
import { kindId } from '@evenkeel/runtime/internal';
import type { ReconcileRecord } from '../history/history';
import type { Driver, RunOptions } from './driver';

/** Options of `cluster.reconcile`. */
export interface ReconcileOptions extends Pick<RunOptions, 'allowErrors'> {
  /** The controller's name, when several reconcile the kind. Default: the only one that writes its status. */
  readonly controller?: string;
}

function controllerFor({ controllers }: Driver, kind: Kind, wanted: string | undefined): string {
  const matches = controllers.filter(
    ({ name, declarations }) =>
      kindId(declarations.primary.kind) === kindId(kind) && name === (wanted ?? name),
  );
  const writers = matches.filter(({ declarations }) => declarations.writesStatus);
  const [controller, ...others] = writers.length > 0 ? writers : matches;
  if (!controller)
    throw new Error(`No controller ${wanted ? `named "${wanted}" ` : ''}reconciles ${kind.kind}`);
  if (others.length > 0)
    throw new Error(
      `Several controllers reconcile ${kind.kind}; name one, as in { controller: '${controller.name}' }`,
    );
  return controller.name;
}

export async function reconcileOnce(
  driver: Driver,
  kind: Kind,
  key: string,
  options: ReconcileOptions,
): Promise<ReconcileRecord> {
  const { reconciles } = driver.history;
  const seen = reconciles.length;
  const name = controllerFor(driver, kind, options.controller);
  await driver.step(options, () => void driver.life?.queues.get(name)?.queue.runNow(key));

  const isIt = (other: Pick<ReconcileRecord, 'controller' | 'key'>): boolean =>
    other.controller === name && other.key === key;
  const reconcile = reconciles.slice(seen).findLast(isIt);
  if (reconcile) return reconcile;
  const isAsleep = [...(driver.life?.running ?? [])].some(isIt);
  const state = driver.life?.manager
    .readiness()
    .checks.find((check) => check.name === `controller:${name}`)?.detail;
  const cause = isAsleep
    ? 'it waits for time to pass; use advance'
    : state === 'running'
      ? 'the object is not in its cache'
      : `it is ${state ?? 'not started'}`;
  throw new Error(`Controller "${name}" did not finish a reconcile of ${key}: ${cause}`);
}
