const ORDERED = /^[1-9]\d*$/;

/**
 * Orders two versions of one resource type. They are integers of unbounded length, so `Number`
 * would round them. Undefined means that they differ and one is opaque.
 */
export function compareVersions(a: string, b: string): number | undefined {
  if (a === b) return 0;
  if (!ORDERED.test(a) || !ORDERED.test(b)) return undefined;
  return a.length - b.length || (a < b ? -1 : 1);
}

/** True when `version` is known to be `target` or later. */
export function hasReached(version: string, target: string): boolean {
  return (compareVersions(version, target) ?? -1) >= 0;
}
