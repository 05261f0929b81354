import { isRecord, type JsonRecord, type KubeObject, valueAt } from '@evenkeel/runtime';
import { isKubeObject, mergePatch } from '@evenkeel/runtime/internal';
import { decode } from '../schema/decode';
import type { ResourceRequest } from '../api/request';
import { badRequest, invalid, StatusError } from '../api/status-error';

/** The server blames a patch for the object that results, itself for an apply, and any other request for its body. */
function undecodable({ resource, verb, name = '' }: ResourceRequest, cause: string): StatusError {
  if (verb === 'apply') return new StatusError(500, '', `failed to convert the applied object: ${cause}`);
  return verb === 'patch'
    ? invalid(resource.kind, name, [`patch: ${cause}`])
    : badRequest(`the body cannot be handled as a ${resource.kind.kind}: ${cause}`);
}

/** The server's own metadata may still be missing; the callers add it before anything is stored. */
export function asObject(record: JsonRecord): KubeObject {
  if (!isKubeObject(record)) throw badRequest('the object needs apiVersion, kind and metadata.name');
  return record;
}

/** For the body of a subresource, which is of another kind than its object. */
export function assertNamed({ name = '' }: ResourceRequest, { kind, metadata }: KubeObject): void {
  if (metadata.name !== name)
    throw badRequest(`the name of the ${kind} (${metadata.name}) does not match the request's (${name})`);
}

/** Turns a body into an object of the request's kind: identified, pruned and defaulted. */
export function decodeBody(request: ResourceRequest, body: unknown): KubeObject {
  const { resource, query, name, namespace } = request;
  const { kind, schema } = resource;
  if (!isRecord(body)) throw badRequest('the body is not a JSON object');
  const expectations = [
    ['API version', body.apiVersion, kind.apiVersion],
    ['kind', body.kind, kind.kind],
    ['name', valueAt(body, 'metadata', 'name'), name],
    ['namespace', valueAt(body, 'metadata', 'namespace'), namespace],
  ] as const;
  for (const [what, given, expected] of expectations) {
    if (given && expected && given !== expected)
      throw badRequest(
        `the ${what} of the object (${JSON.stringify(given)}) does not match the request's (${expected})`,
      );
  }

  if (request.verb === 'patch' && !valueAt(body, 'metadata', 'name'))
    throw badRequest('the patch removes the name');

  const identity = {
    apiVersion: kind.apiVersion,
    kind: kind.kind,
    metadata: { name, namespace: namespace ?? null },
  };
  const { object, unknownFields, typeErrors, formatErrors } = decode(mergePatch(body, identity), schema, {
    isGoStruct: kind.builtIn,
    isApplied: request.verb === 'apply',
  });
  const errors = [...typeErrors, ...formatErrors];
  if (errors.length > 0) throw undecodable(request, errors.join(', '));
  const complaints = unknownFields.map((path) => `unknown field "${path}"`);
  const strictness = query.get('fieldValidation') ?? 'Warn';
  if (strictness === 'Strict' && complaints.length > 0)
    throw undecodable(request, `strict decoding error: ${complaints.join(', ')}`);
  if (strictness === 'Warn') request.warnings.push(...complaints);
  const metadata = isRecord(object.metadata) ? object.metadata : {};
  return asObject({ ...object, metadata: { name: '', ...metadata } });
}
