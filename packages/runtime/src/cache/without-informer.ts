import type { Client, ListOptions } from '../client/client';
import { ForbiddenError, NotFoundError } from '../errors';
import type { Kind } from '../kind/kind';
import type { KubeObject } from '../object/object';
import type { Index } from './index-definition';
import type { View } from './view';

// For a cache that is filled by lists alone, in another package. The published types leave these members out.

/** The objects of a view as an informer would hold them, from live lists that are never held whole. */
export async function listView<T extends KubeObject>(
  client: Client,
  view: View<T>,
  options: ListOptions = {},
): Promise<T[]> {
  const { labelSelector: labels, fieldSelector: fields } = view.query;
  const project = (whole: KubeObject): T | undefined => {
    const object = view.shape(whole);
    return object && view.holds(object) ? object : undefined;
  };
  const lists = await Promise.all(
    (view.namespaces ?? [undefined]).map((namespace) =>
      client.list(view.kind, { namespace, labels, fields, keepManagedFields: true, ...options, project }),
    ),
  );
  return lists.flat();
}

/** Whether a list failed for want of the kind. The server checks permission first, so it may say "forbidden". */
export async function isUnserved(
  client: Client,
  kind: Kind,
  error: unknown,
  signal?: AbortSignal,
): Promise<boolean> {
  // The client has asked already about a kind of any version.
  if (!(error instanceof ForbiddenError) || kind.anyVersion) return error instanceof NotFoundError;
  const served = await client.discover(kind.apiVersion, { signal }).catch(() => [kind]);
  return !served.some((other) => other.kind === kind.kind);
}

/** A whole object as the view would hold it, if it would. */
export const seenThrough = (view: View, object: KubeObject): KubeObject | undefined =>
  view.selects(object) ? view.shape(object) : undefined;

export const keysIn = (index: Index, object: KubeObject): readonly string[] => index.indexer(object);
