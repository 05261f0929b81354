import { isRecord, type KubeObject, stringAt, valueAt } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';
import type { Steps } from '../admission/steps';
import { parseOwners } from '../ownership/managed-fields';
import { serverSideApply } from '../ownership/server-side-apply';
import { jsonPatch } from '../patch/json-patch';
import { strategicMerge } from '../patch/strategic-merge';
import { decode } from '../schema/decode';
import { duplicateItems } from '../schema/duplicates';
import type { ResourceRequest } from '../api/request';
import { badRequest, conflict, invalid, notFound, StatusError } from '../api/status-error';
import type { Store } from '../storage/store';
import type { Writes } from './writes';

export function patched({ resource, headers, body }: ResourceRequest, old: KubeObject): unknown {
  const contentType = headers['content-type'] ?? '';
  if (contentType === 'application/json-patch+json') return jsonPatch({ ...old }, body);
  const isStrategic = contentType === 'application/strategic-merge-patch+json' && resource.kind.builtIn;
  if (!isStrategic && contentType !== 'application/merge-patch+json')
    throw new StatusError(
      415,
      'UnsupportedMediaType',
      `a ${resource.kind.kind} cannot be patched with ${contentType}`,
    );
  if (!isRecord(body)) throw badRequest('the patch is not a JSON object');
  return isStrategic ? strategicMerge(old, body, resource.schema) : mergePatch(old, body);
}

export function patchObject(request: ResourceRequest, writes: Writes): Steps<KubeObject> {
  const old = writes.existing(request);
  return writes.replace(request, old, patched(request, old));
}

/** Apply is stricter than the other writes: it refuses what they would prune or let pass. */
function assertFitsSchema(
  { resource: { kind, schema } }: ResourceRequest,
  manifest: Record<string, unknown>,
): void {
  const { unknownFields, typeErrors } = decode(manifest, schema, {
    isGoStruct: kind.builtIn,
    isApplied: true,
    skipsDefaults: true,
  });
  const problems = [
    ...unknownFields.map((path) => `.${path}: field not declared in schema`),
    ...typeErrors,
    ...duplicateItems(manifest, schema),
  ];
  if (problems.length > 0)
    throw new StatusError(500, '', `failed to create typed patch object: ${problems.join(', ')}`);
}

export function applyObject(request: ResourceRequest, writes: Writes, store: Store): Steps<KubeObject> {
  const { resource, query, body: manifest, name = '', namespace, subresource } = request;
  const { kind, schema } = resource;
  if (!query.get('fieldManager'))
    throw invalid(kind, name, ['fieldManager: Required value: is required for apply patch']);
  if (!isRecord(manifest)) throw badRequest('the manifest is not a JSON object');
  if (valueAt(manifest, 'metadata', 'managedFields')) throw badRequest('metadata.managedFields must be nil');
  const old = store.get(kind, { name, namespace });
  if (!old && subresource) throw notFound(kind, name);
  assertFitsSchema(request, manifest);

  const { object, owners } = serverSideApply({
    ...{ manifest, schema, hasStatus: kind.hasStatus },
    live: { ...old },
    asVersion: kind.converter?.withSchema,
    owners: parseOwners(old?.metadata.managedFields ?? []),
    writer: writes.writerOf(request),
    force: query.get('force') === 'true',
  });
  if (old) return writes.replace(request, old, object, owners);
  const uid = stringAt(manifest, 'metadata', 'uid');
  if (uid)
    throw conflict(
      kind,
      name,
      `uid mismatch: the provided object specified UID ${uid}, and no existing object was found`,
    );
  return writes.create(request, mergePatch(object, { metadata: { resourceVersion: null } }), owners);
}
