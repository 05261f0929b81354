import { Secret } from '../../kind/built-in';
import { type Kind, kindId } from '../../kind/kind';
import { jsonHash } from '../../object/json';
import type { Manifest } from '../../object/object';

const PREFIX = 'applied.evenkeel.dev/';

export function isHashAnnotation(key: string): boolean {
  return key.startsWith(PREFIX);
}

/**
 * Where the hash of the last manifest is stored, which tells the server's defaults from what a manifest has
 * dropped. Each field manager has its own. A Secret has none: whoever reads metadata could test guesses.
 */
export function hashAnnotationFor(kind: Kind, fieldManager: string): string | undefined {
  if (kindId(kind) === kindId(Secret)) return undefined;
  const isUsableAsName = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/.test(fieldManager);
  return PREFIX + (isUsableAsName ? fieldManager : jsonHash(fieldManager));
}

/** The annotations of a merge patch that takes every hash off the object. Undefined if it has none. */
export function hashRemovalFor({ metadata }: Manifest): Record<string, null> | undefined {
  const hashes = Object.keys(metadata.annotations ?? {}).filter(isHashAnnotation);
  return hashes.length > 0 ? Object.fromEntries(hashes.map((key) => [key, null])) : undefined;
}

/** Leaves out what an apply does not store, so that an object which is applied as it was fetched comes to rest. */
export function hashOf(kind: Kind, manifest: Manifest): string {
  const { uid, resourceVersion, annotations = {}, ...metadata } = manifest.metadata;
  return jsonHash({
    ...manifest,
    ...(kind.hasStatus && { status: undefined }),
    metadata: { ...metadata, annotations },
  });
}
