import { type Clock, type JsonRecord, valueAt } from '@evenkeel/runtime';
import {
  listAt,
  resourceName,
  stringAt,
  type TransportRequest,
  type TransportResponse,
} from '@evenkeel/runtime/internal';
import { Catalog } from './catalog';
import { deleteObject } from './deletion';
import { GarbageCollector } from './garbage-collector';
import { applyObject, patchObject } from './patches';
import { parseRequest, type ResourceRequest, routeOf } from './request';
import { present, requestedSelection } from './selection';
import { conflict, notServed, StatusError } from './status-error';
import { Store } from './store';
import { Watches } from './watches';
import { Writes } from './writes';

const MAX_BODY_BYTES = 3 * 1024 * 1024;

/** The answer to both kinds of self review. Access is checked against declarations instead, by the runtime. */
const ALL_ALLOWED = {
  status: { allowed: true, resourceRules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }] },
};

/** Stands between a request for objects and its answer. It may throw a StatusError in place of calling `serve`. */
export type Interceptor = (request: ResourceRequest, serve: () => object) => object;

function respond(
  status: number,
  body: object,
  headers: TransportResponse['headers'] = {},
): TransportResponse {
  const isStream = (value: object): value is AsyncIterable<Uint8Array> => Symbol.asyncIterator in value;
  async function* once(): AsyncIterable<Uint8Array> {
    yield await Promise.resolve(Buffer.from(JSON.stringify(body)));
  }
  return { status, headers, body: isStream(body) ? body : once() };
}

/** An API server in memory. It answers at once, and has finished collecting garbage when it does. */
export class ApiServer {
  readonly store = new Store();
  readonly catalog = new Catalog(this.store);
  readonly watches = new Watches(this.store);
  readonly writes: Writes;
  readonly collector: GarbageCollector;

  constructor(readonly clock: Clock) {
    this.writes = new Writes(this.store, clock);
    this.collector = new GarbageCollector(this.store, this.catalog, clock);
    this.catalog.onChange((name) => {
      for (const watch of this.watches.open()) if (resourceName(watch.kind) === name) watch.end();
    });
  }

  handle(raw: TransportRequest, intercept: Interceptor = (_, serve) => serve()): TransportResponse {
    try {
      const route = routeOf(raw);
      if (route.apiVersion === 'authorization.k8s.io/v1' && route.segments[0]?.startsWith('selfsubject'))
        return respond(201, ALL_ALLOWED);
      const discovery = route.segments.length === 0 && this.catalog.discovery(route.apiVersion);
      if (discovery) return respond(200, discovery);
      if (Buffer.byteLength(raw.body ?? '') > MAX_BODY_BYTES)
        throw new StatusError(
          413,
          'RequestEntityTooLarge',
          `Request entity too large: limit is ${MAX_BODY_BYTES}`,
        );

      const request = parseRequest(raw, route, this.catalog);
      const answer = intercept(request, () => this.serve(request, raw.signal));
      const warning = request.warnings.map((text) => `299 - ${JSON.stringify(text)}`);
      return respond(request.verb === 'create' ? 201 : 200, answer, { warning });
    } catch (error) {
      if (!(error instanceof StatusError)) throw error;
      return respond(error.code, error.toStatus(), { 'retry-after': error.retryAfterSeconds?.toString() });
    } finally {
      this.collector.collect();
    }
  }

  private serve(request: ResourceRequest, signal: AbortSignal): object {
    const { writes, store } = this;
    if (request.subresource && (request.verb === 'create' || request.verb === 'delete')) throw notServed();
    switch (request.verb) {
      case 'get':
        return present(request, writes.existing(request));
      case 'list':
        return this.list(request);
      case 'watch':
        return this.watches.start(request, signal);
      case 'create':
        return writes.create(request, request.body);
      case 'update':
        return writes.replace(request, writes.existing(request), request.body);
      case 'patch':
        return patchObject(request, writes);
      case 'apply':
        return applyObject(request, writes, store);
      case 'delete':
        return this.delete(request);
    }
  }

  /** Always in one page, which the API allows whatever the `limit`. */
  private list(request: ResourceRequest): JsonRecord {
    const { kind } = request.resource;
    const items = this.store.list(kind).filter(requestedSelection(request));
    return {
      apiVersion: kind.apiVersion,
      kind: `${kind.kind}List`,
      metadata: { resourceVersion: String(this.store.revision) },
      items: items.map((object) => present(request, object)),
    };
  }

  private delete(request: ResourceRequest): object {
    const { resource, body } = request;
    const object = this.writes.existing(request);
    const { name, uid } = object.metadata;
    for (const field of ['uid', 'resourceVersion'] as const) {
      const [wanted, actual] = [stringAt(body, 'preconditions', field), object.metadata[field]];
      if (wanted !== undefined && wanted !== actual)
        throw conflict(
          resource.kind,
          name,
          `the ${field} in the precondition (${wanted}) does not match the object's (${actual})`,
        );
    }
    const success = { apiVersion: 'v1', kind: 'Status', status: 'Success', details: { name, uid } };
    if (listAt(body, 'dryRun').length > 0) return success;
    const grace = valueAt(body, 'gracePeriodSeconds');
    const deletion = {
      now: this.clock.now(),
      propagation: stringAt(body, 'propagationPolicy'),
      gracePeriodSeconds: typeof grace === 'number' ? grace : undefined,
    };
    return deleteObject(this.store, resource.kind, object, deletion) ?? success;
  }
}
