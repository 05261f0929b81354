import {
  AlreadyOwnedError,
  ApiError,
  ForbiddenError,
  InvalidError,
  type Manifest,
  type ReconcileContext,
  type Source,
  type Stored,
} from '@evenkeel/runtime';

/** Applies an object that an earlier operator may have made, so that the fields only it wanted are removed. */
export function applyOver<M extends Manifest>(
  { cache, client }: Pick<ReconcileContext, 'cache' | 'client'>,
  source: Source,
  manifest: M,
): Promise<Stored<M>> {
  return client.apply(manifest, { takeOver: cache.get(source, manifest) ? true : undefined });
}

/** Whether the same write would be refused again. A right that the manager lacks is another error, and is retried. */
export function isRejection(error: unknown): error is Error {
  if (error instanceof InvalidError || error instanceof ForbiddenError) return true;
  if (!(error instanceof ApiError)) return error instanceof AlreadyOwnedError;
  return error.code === 400 || error.code === 413;
}
