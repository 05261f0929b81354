import { ConversionError } from '../kind/conversion';
import type { Kind } from '../kind/kind';
import { type JsonRecord, stringAt } from '../object/json';
import { isManifest, type Manifest } from '../object/object';
import { mergePatch, mergePatchBetween } from '../object/merge-patch';
import { DeniedError } from './webhook';

// A webhook takes every version of its kind and converts here, so that a pod can judge what it is sent
// whichever release has registered it, and no verdict waits for a call to the conversion webhook.

export function versionsOf(kind: Kind): string[] {
  return kind.conversion?.versions.map((one) => one.kind.version) ?? [kind.version];
}

/** Whether a request is for one of these kinds, but at a version that none of them has. */
export function isAtUnknownVersion(request: JsonRecord, kinds: readonly Kind[]): boolean {
  const [group, version = '', plural] = ['group', 'version', 'resource'].map(
    (field) => stringAt(request, 'resource', field) ?? '',
  );
  const versions = kinds.filter((kind) => kind.group === group && kind.plural === plural).flatMap(versionsOf);
  return versions.length > 0 && !versions.includes(version);
}

/** What a subresource is sent, such as a Scale, stays as it is. */
export function asVersionOf(kind: Kind, sent: unknown): unknown {
  if (!isManifest(sent) || sent.apiVersion === kind.apiVersion || !kind.conversion?.versionOf(sent))
    return sent;
  try {
    return kind.conversion.view(sent, kind);
  } catch (error) {
    throw error instanceof ConversionError ? new DeniedError(error.message, 422) : error;
  }
}

/** Makes a mutator's change to the object as it was sent. What a round trip alone would alter stays. */
export function asSent({ conversion }: Kind, sent: Manifest, before: Manifest, after: Manifest): object {
  if (!conversion || sent.apiVersion === before.apiVersion) return after;
  const back = (object: Manifest): Manifest => conversion.convert(object, sent.apiVersion);
  return mergePatch(sent, mergePatchBetween(back(before), back(after)) ?? {});
}
