import { type PolicyRule, stringAt } from '@evenkeel/runtime';
import { type TransportRequest, tryParseJson } from '@evenkeel/runtime/internal';
import { type Resource, subresourcesOf } from './resource';
import { notServed } from './status-error';

/** RBAC's verbs, and `apply` for a patch that is a server-side apply. */
export type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'apply' | 'delete';

/** Someone who is no administrator, and the rights that they were installed with. No namespace means everywhere. */
export interface Grantor {
  readonly user: { readonly username: string; readonly groups?: readonly string[] };
  rulesIn(namespace: string | undefined): readonly PolicyRule[];
}

/** A request for the objects of one kind. */
export interface ResourceRequest {
  readonly resource: Resource;
  readonly verb: Verb;
  readonly namespace?: string;
  readonly name?: string;
  readonly subresource?: string;
  readonly query: URLSearchParams;
  readonly headers: TransportRequest['headers'];
  readonly body: unknown;
  /** Who sends it, unless that is an administrator. */
  readonly grantor?: Grantor;
  /** Filled while it is served, and sent as `Warning` headers. */
  readonly warnings: string[];
}

export interface Route {
  readonly apiVersion: string;
  /** The path's segments after the version. None asks for discovery. */
  readonly segments: readonly string[];
  readonly query: URLSearchParams;
}

const WRITE_VERBS = { POST: 'create', PUT: 'update', PATCH: 'patch', DELETE: 'delete' } as const;

export function routeOf({ path }: TransportRequest): Route {
  const [pathname = '', search] = path.split('?');
  const [, root, ...segments] = pathname.split('/').map(decodeURIComponent);
  const apiVersion = segments.splice(0, root === 'api' ? 1 : 2).join('/');
  return { apiVersion, segments, query: new URLSearchParams(search) };
}

function verbOf(
  { method, headers }: TransportRequest,
  name: string | undefined,
  query: URLSearchParams,
): Verb {
  if (method === 'GET') return query.get('watch') === 'true' ? 'watch' : name ? 'get' : 'list';
  return headers['content-type'] === 'application/apply-patch+yaml' ? 'apply' : WRITE_VERBS[method];
}

export function parseRequest(
  raw: TransportRequest,
  route: Route,
  catalog: { byPlural(apiVersion: string, plural: string): Resource | undefined },
): ResourceRequest {
  const { apiVersion, segments, query } = route;
  const isInNamespace = segments[0] === 'namespaces' && segments.length > 2 && segments[2] !== 'status';
  const namespace = isInNamespace ? segments[1] : undefined;
  const [plural = '', pathName, subresource] = segments.slice(isInNamespace ? 2 : 0);
  const resource = catalog.byPlural(apiVersion, plural);
  if (!resource || (subresource && !subresourcesOf(resource).includes(subresource))) throw notServed();

  const verb = verbOf(raw, pathName, query);
  const body = raw.body === undefined ? undefined : tryParseJson(raw.body);
  const name = pathName ?? stringAt(body, 'metadata', 'name');
  const warnings = resource.warning ? [resource.warning] : [];
  return { resource, verb, namespace, name, subresource, query, headers: raw.headers, body, warnings };
}
