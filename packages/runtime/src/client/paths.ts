import type { Kind } from '../kind/kind';

export type Query = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export interface Location {
  readonly namespace?: string;
  readonly name?: string;
  readonly subresource?: string;
}

/** Escaping is not enough: proxies and the server decode `%2F` and resolve dots before they route. */
function segment(text: string): string {
  if (text === '' || text === '.' || text === '..' || /[/%]/.test(text)) {
    throw new RangeError(
      `${JSON.stringify(text)} is not a name: it may not be empty, "." or "..", or hold "/" or "%"`,
    );
  }
  return encodeURIComponent(text);
}

export function groupVersionPath({ group, version }: Pick<Kind, 'group' | 'version'>): string {
  return group ? `/apis/${segment(group)}/${segment(version)}` : `/api/${segment(version)}`;
}

export function resourcePath(kind: Kind, { namespace, name, subresource }: Location = {}): string {
  const scope = kind.scope === 'Namespaced' && namespace ? ['namespaces', namespace] : [];
  const segments = [...scope, kind.plural, name, subresource].filter((part) => part !== undefined);
  return `${groupVersionPath(kind)}/${segments.map(segment).join('/')}`;
}

/** The reverse of `resourcePath`. */
export function locationOf(path: string): Location & { readonly group: string } {
  const [, root, ...rest] = path.split('/').map(decodeURIComponent);
  const group = root === 'apis' ? (rest.shift() ?? '') : '';
  const [, ...segments] = rest;
  const isInNamespace = segments[0] === 'namespaces' && segments.length > 2;
  return { group, namespace: isInNamespace ? segments[1] : undefined, name: segments[isInNamespace ? 3 : 1] };
}

export function withQuery(path: string, query: Query = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (typeof value === 'object') for (const item of value) parameters.append(name, item);
    else if (value !== undefined && value !== '') parameters.set(name, String(value));
  }
  return parameters.size > 0 ? `${path}?${parameters.toString()}` : path;
}
