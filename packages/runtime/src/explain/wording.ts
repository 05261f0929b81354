import { keyOf } from '../object/object';
import type { ExplainedCause, ExplainedObject } from './explanation';

/** The namespace is left out where it is `home`. */
export function describeObject({ kind, name, namespace, hidden }: ExplainedObject, home?: string): string {
  if (hidden) return `a ${kind} that is hidden from you`;
  if (name === undefined)
    return `a list of ${kind}${namespace && namespace !== home ? ` in ${namespace}` : ''}`;
  return `${kind} ${keyOf({ name, namespace: namespace === home ? undefined : namespace })}`;
}

/** Those within one item of a list stand together, as in `conditions[0].{reason, status}`. */
export function atPaths(paths: readonly string[] = []): string {
  const items = new Map<string, string[]>();
  for (const path of paths) {
    const item = /^.*\]\./.exec(path)?.[0] ?? path;
    items.set(item, [...(items.get(item) ?? []), path.slice(item.length)]);
  }
  const parts = [...items].map(
    ([item, ends]) => item + (ends.length > 1 ? `{${ends.join(', ')}}` : ends.join()),
  );
  return parts.length > 0 ? ` at ${parts.join(', ')}` : '';
}

export function quoted(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

export function describeCause(
  { event, object, paths, managers = [] }: ExplainedCause,
  home?: string,
): string {
  if (!object) return event;
  const by = managers.length > 0 ? `, by ${quoted(managers)}` : '';
  return `${describeObject(object, home)} ${event}${atPaths(paths)}${by}`;
}
