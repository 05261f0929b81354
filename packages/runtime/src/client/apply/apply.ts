import type { Kind } from '../../kind/kind';
import { jsonHash } from '../../object/json';
import { keyOf, type KubeObject, type Manifest, nameOf } from '../../object/object';
import { controllerOf } from '../../object/owner';
import type { ApplyOptions } from '../client';
import { AlreadyOwnedError } from '../errors';
import type { Requests } from '../requests';
import { containsDesired } from './contains';
import { normalize } from './normalize';
import { takeOverFields } from './take-over';

/** One per field manager, so that two which apply different parts of an object do not undo each other's. */
function hashAnnotation(fieldManager: string): string {
  const isUsableAsName = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/.test(fieldManager);
  return `applied.evenkeel.dev/${isUsableAsName ? fieldManager : jsonHash(fieldManager)}`;
}

/**
 * The hash shows that no field was dropped from the manifest since the last apply, which looking at
 * the object cannot. Looking at the object shows that nobody changed it, which the hash cannot.
 */
export async function apply(
  requests: Requests,
  manifest: Manifest,
  options: ApplyOptions,
): Promise<KubeObject> {
  const { scope, connection } = requests;
  const { force = true, subresource, takeOver, fieldManager = requests.fieldManager } = options;
  const kind = await requests.resolve(manifest, options);
  const name = nameOf(manifest);
  const send = async (body: Manifest, isNew = false): Promise<KubeObject> => {
    const contentType = 'application/apply-patch+yaml';
    const write = {
      kind,
      verb: 'patch',
      ...name,
      subresource,
      body,
      contentType,
      isNew,
      mayCreate: !subresource,
      query: { force },
    } as const;
    return requests.decode(kind, await requests.write(write, options));
  };
  // A status write cannot set an annotation, so there is no hash to go by.
  if (subresource) return send(normalize(kind, manifest));

  // Also when the request is skipped, so that a test finds a missing declaration either way.
  scope?.authorize({ kind, verb: 'create', ...name });
  const annotation = hashAnnotation(fieldManager);
  const desired = withAnnotation(
    normalize(kind, scope?.adopt(kind, manifest) ?? manifest),
    annotation,
    undefined,
  );
  const hash = jsonHash(desired);
  // Peeking subscribes, so it is needed even when the caller brings the object.
  const peeked = scope?.peek(kind, name)?.object;
  const cached = options.current ?? peeked;
  const lastHash = cached?.metadata.annotations?.[annotation];

  if (cached) assertSameController(kind, cached, desired);
  if (
    cached &&
    lastHash === hash &&
    (connection.applied.get(cached) === hash || containsDesired(kind, cached, desired))
  ) {
    connection.applied.set(cached, hash);
    scope?.skippedWrite(kind);
    return cached;
  }
  if (takeOver && lastHash === undefined)
    await takeOverFields(requests, kind, name, { ...options, fieldManager, takeOver });

  // Without a whole copy to look at, the hash may be there already.
  const isNew = cached !== undefined && lastHash !== hash;
  const stored = await send(withAnnotation(desired, annotation, hash), isNew);
  const nowCached = scope?.peek(kind, name)?.object;
  if (!options.dryRun && nowCached?.metadata.resourceVersion === stored.metadata.resourceVersion) {
    connection.applied.set(nowCached, hash);
  }
  return stored;
}

function withAnnotation(manifest: Manifest, key: string, value: string | undefined): Manifest {
  const others = Object.entries(manifest.metadata.annotations ?? {}).filter(([name]) => name !== key);
  const annotations = Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}

/** By name, not uid: an owner that was deleted and made again may take its dependents back. */
function assertSameController(kind: Kind, existing: KubeObject, desired: Manifest): void {
  const [current, wanted] = [controllerOf(existing), controllerOf(desired)];
  if (current && wanted && (current.kind !== wanted.kind || current.name !== wanted.name)) {
    throw new AlreadyOwnedError(`${kind.kind} ${keyOf(existing)} belongs to ${current.kind} ${current.name}`);
  }
}
