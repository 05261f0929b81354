import { createHash } from 'node:crypto';
import { type JsonRecord, keyOf, type Manifest, messageOf, type ObjectName } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';

/** One object to install. */
export interface BundleObject {
  readonly manifest: Manifest;
  /** Where it came from, for messages: usually a file. */
  readonly source: string;
  /** Of the source, before any override: SHA-256 in URL-safe base64, with padding. */
  readonly hash: string;
  /**
   * `create-only`: never annotated or updated. `shared`: only the manifest's fields are ours, so the
   * object needs no adoption. Default: the whole object is ours.
   */
  readonly mode?: 'create-only' | 'shared';
}

/** Objects in the order of their installation. */
export type Bundle = readonly BundleObject[];

/** A bundle cannot be read or installed as it is. The message names the file. */
export class BundleError extends Error {
  override readonly name = 'BundleError';
}

/** Whatever `read` throws becomes a BundleError that names the file. */
export function naming<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new BundleError(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** The hash is stored in annotations, where it would let readers test guesses. So it never covers a Secret's data. */
export function hashOf(source: string | Uint8Array, manifests: readonly Manifest[]): string {
  const isSecret = ({ apiVersion, kind }: Manifest): boolean => apiVersion === 'v1' && kind === 'Secret';
  const content = manifests.some(isSecret)
    ? JSON.stringify(manifests.map((manifest) => (isSecret(manifest) ? nameOf(manifest) : manifest)))
    : source;
  // Node leaves out the padding, of which 32 bytes always need one character.
  return `${createHash('sha256').update(content).digest('base64url')}=`;
}

export function generatedObject(manifest: Manifest): BundleObject {
  return { manifest, source: 'the generated bundle', hash: hashOf(JSON.stringify(manifest), [manifest]) };
}

/** A bundle of manifests that were made in code. Each is hashed as JSON. */
export function bundleOf(manifests: readonly Manifest[]): Bundle {
  return manifests.map(generatedObject);
}

export function nameOf({ metadata: { name = '', namespace } }: Manifest): ObjectName {
  return { name, namespace };
}

/** `Deployment tools/manager` */
export function titleOf(manifest: Manifest): string {
  return `${manifest.kind} ${keyOf(nameOf(manifest))}`;
}

export function groupOf({ apiVersion }: Pick<Manifest, 'apiVersion'>): string {
  return apiVersion.includes('/') ? apiVersion.replace(/\/.*/, '') : '';
}

/** The same for every version of one object. */
export function identityOf(manifest: Manifest): string {
  return `${groupOf(manifest)} ${titleOf(manifest)}`;
}

/** Two manifests of one object would undo each other at every reconcile. */
export function assertDistinct(bundle: Bundle): void {
  const sources = new Map<string, string>();
  for (const { manifest, source } of bundle) {
    const earlier = sources.get(identityOf(manifest));
    if (earlier !== undefined)
      throw new BundleError(`${source}: ${titleOf(manifest)} is already in ${earlier}; remove one of them`);
    sources.set(identityOf(manifest), source);
  }
}

/** The object, with a merge patch laid over its manifest. Its hash stays that of its source. */
export function patched(object: BundleObject, patch: JsonRecord): BundleObject {
  return { ...object, manifest: { ...object.manifest, ...mergePatch(object.manifest, patch) } };
}
