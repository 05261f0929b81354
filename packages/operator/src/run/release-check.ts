import type { HealthCheck } from '@evenkeel/runtime';
import type { OperatorParts } from '../definition/definition';

/** Fails while a controller lacks a right or a shipped CRD, so that a broken release never replaces one that works. */
export function releaseCheck(checks: readonly HealthCheck[], { crds }: OperatorParts): HealthCheck {
  const shipped = crds.map(({ metadata }) => metadata.name);
  const lacking = new Set(
    checks.flatMap(({ missingPermissions = [], missingResources = [] }) => [
      ...missingResources.filter((name) => shipped.includes(name)).map((name) => `the CRD ${name}`),
      ...missingPermissions.map((permission) => `permission to ${permission}`),
    ]),
  );
  const ok = lacking.size === 0;
  return { name: 'release', ok, ...(!ok && { detail: `lacks ${[...lacking].join(', ')}` }) };
}
