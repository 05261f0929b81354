import type { Informer } from '../cache/informer';
import type { ControllerRunner } from '../controller/runner';

/** One part of a `HealthReport`. */
export interface HealthCheck {
  readonly name: string;
  readonly ok: boolean;
  readonly detail?: string;
  /** The resources, such as `sites.example.dev`, whose CRDs a controller waits for. */
  readonly missingResources?: readonly string[];
  /** The rights, such as `list pods cluster-wide`, without which a controller waits. */
  readonly missingPermissions?: readonly string[];
}

/** The answer to a liveness or readiness probe, with its reasons. */
export interface HealthReport {
  readonly ok: boolean;
  readonly checks: readonly HealthCheck[];
}

/** A watch that reconnects within this time leaves the pod ready. */
const TOLERATED_OUTAGE_MS = 30_000;

export function reportOf(checks: readonly HealthCheck[]): HealthReport {
  return { ok: checks.every(({ ok }) => ok), checks };
}

/** A missing CRD or grant is named but does not fail, since a host has other work to be ready for. */
export function cacheChecks(informer: Informer, now: number): HealthCheck[] {
  return informer.statuses().map(([namespace, { phase, failure }]) => {
    const name = `cache:${informer.view.toString()}${namespace && `@${namespace}`}`;
    if (!failure)
      return {
        name,
        ok: phase !== 'loading',
        detail: { loading: 'syncing', absent: 'not served', synced: undefined }[phase],
      };
    const ok = failure.forbidden || (phase !== 'loading' && now - failure.since < TOLERATED_OUTAGE_MS);
    return { name, ok, detail: failure.message };
  });
}

export function controllerCheck(runner: ControllerRunner): HealthCheck {
  const missingResources = [
    ...new Set(runner.obstacles.flatMap(({ absentResource }) => absentResource ?? [])),
  ];
  const needed = runner.permissions.missing.filter(({ grant }) => !grant.advisory);
  return {
    name: `controller:${runner.controller.name}`,
    ok: runner.permissions.hasChecked,
    detail: runner.describe(),
    ...(missingResources.length > 0 && { missingResources }),
    ...(needed.length > 0 && { missingPermissions: needed.map(({ description }) => description) }),
  };
}

export function workerCheck(runner: ControllerRunner): HealthCheck {
  const stuck = runner.runningKeys({ overdue: true });
  const detail = stuck.length > 0 ? `stuck long past the deadline on ${stuck.join(', ')}` : undefined;
  return { name: `workers:${runner.controller.name}`, ok: stuck.length === 0, detail };
}
