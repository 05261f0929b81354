import type { Kind } from '../kind/kind';
import type { Action } from './action';
import { describeMismatch, type Discovery, notServed } from './discovery';
import { ApiError, ForbiddenError, hasCode, NotFoundError } from '../errors';

/**
 * Makes a request about a kind as the server serves it. It fails with a NotFoundError only when the
 * server says that the object is absent, or discovery that the kind is.
 */
export async function withServedKind<T>(
  discovery: Discovery,
  { kind: declared, subresource }: Pick<Action, 'kind' | 'subresource'>,
  signal: AbortSignal | undefined,
  send: (kind: Kind) => Promise<T>,
): Promise<T> {
  const kind = await discovery.correct(declared, signal);
  try {
    return await send(kind);
  } catch (error) {
    // RBAC refuses a kind that does not exist too, and the caller cannot ask about a version that it does not know.
    const isInDoubt = error instanceof ForbiddenError && declared.anyVersion;
    if (isInDoubt && !(await discovery.find(declared, signal).catch(() => kind))) throw notServed(kind);
    const mismatch = describeMismatch(declared, kind);
    if (error instanceof ForbiddenError && mismatch)
      throw new ForbiddenError(`${error.message}. ${mismatch}`, error.code, error.reason, error.causes);
    // For a subresource that a CRD lacks, the server says that the object is not found.
    const mayLackSubresource = subresource !== undefined && !kind.builtIn;
    if (!hasCode(error, 404) || (error instanceof NotFoundError && !mayLackSubresource)) throw error;

    const served = await discovery.find(declared, signal).catch((failure: unknown) => {
      signal?.throwIfAborted();
      throw error instanceof NotFoundError ? failure : error;
    });
    if (!served) throw notServed(kind);
    // Its CRD has been replaced by another. A 404 means that nothing was done, so a write may go again.
    if (served.plural !== kind.plural || served.scope !== kind.scope || served.version !== kind.version)
      return withServedKind(discovery, { kind: declared, subresource }, signal, send);
    if (mayLackSubresource && !discovery.hasSubresource(served, subresource))
      throw new ApiError(`${kind.kind} in ${kind.apiVersion} has no ${subresource} subresource`, 404);
    throw error;
  }
}
