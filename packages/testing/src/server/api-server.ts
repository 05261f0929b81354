import {
  type Clock,
  type JsonRecord,
  listAt,
  type Logger,
  Pod,
  PodDisruptionBudget,
  stringAt,
  TokenReview,
  valueAt,
  type Webhook,
} from '@evenkeel/runtime';
import {
  Connection,
  createEnvironment,
  mergePatch,
  resourceName,
  type TransportRequest,
  type TransportResponse,
  withoutManagedFields,
} from '@evenkeel/runtime/internal';
import { ALL_ALLOWED, answerReview, type Authorizer, isReview, type User } from '../admission/reviews';
import { type Steps, withoutAdmission } from '../admission/steps';
import { WebhookChain } from '../admission/webhook-chain';
import { asObject, assertNamed, decodeBody } from './body';
import { Catalog } from './catalog';
import { type Containers, serveExec, serveLog } from './containers';
import { deleteObject } from './deletion';
import { withStatus } from './edits';
import { budgetToCharge } from './eviction';
import { GarbageCollector } from './garbage-collector';
import { applyObject, patchObject } from './patches';
import { type Grantor, parseRequest, type ResourceRequest, routeOf, type Verb } from '../api/request';
import { serveScale } from './scale';
import { present, requestedSelection } from './selection';
import { badRequest, conflict, invalid, notServed, StatusError } from '../api/status-error';
import { Store } from '../storage/store';
import { Watches } from './watches';
import { Writes } from './writes';

export const HOST = 'test-cluster';
export const TEST_USER: User = { username: 'test', groups: ['system:masters', 'system:authenticated'] };
const MAX_BODY_BYTES = 3 * 1024 * 1024;
const SUBRESOURCE_VERBS: Partial<Record<string, readonly Verb[]>> = {
  status: ['get', 'update', 'patch', 'apply'],
  scale: ['get', 'update', 'patch', 'apply'],
  eviction: ['create'],
  log: ['get'],
  exec: ['get'],
};

export interface ServerOptions {
  /** From `defineMutator` and `defineValidator`. They judge every write but `seed`, `setStatus` and the marks. */
  readonly webhooks?: readonly Webhook[];
  /** Answers SubjectAccessReviews. Default: all are allowed. */
  readonly authorize?: Authorizer;
  /** Answers the client's `logs` and `exec`, which are refused otherwise. */
  readonly containers?: Containers;
}

/** Stands between a request for objects and its answer. It may throw a StatusError in place of calling `serve`. */
export type Interceptor = (request: ResourceRequest, serve: () => Promise<object>) => Promise<object>;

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

/** An API server in memory. It has finished collecting garbage when it answers. */
export class ApiServer {
  readonly store = new Store();
  readonly catalog = new Catalog(this.store);
  readonly watches = new Watches(this.store);
  readonly writes: Writes;
  /** Those who may grant only the rights that they hold. Anyone else is an administrator. */
  readonly grantors: Grantor[] = [];
  readonly collector: GarbageCollector;

  private readonly chain: WebhookChain;

  constructor(
    readonly clock: Clock,
    private readonly logger: Logger,
    private readonly options: ServerOptions = {},
  ) {
    this.chain = new WebhookChain(options.webhooks ?? [], this.store, () => this.connect());
    this.writes = new Writes(this.store, clock);
    this.collector = new GarbageCollector(this.store, this.catalog, clock);
    this.catalog.onChange((name) => {
      for (const watch of this.watches.open()) if (resourceName(watch.kind) === name) watch.end();
    });
  }

  /** A connection on which nothing is recorded and nothing goes wrong. */
  connect(user = TEST_USER): Connection {
    const env = createEnvironment({ logger: this.logger, clock: this.clock, freezeObjects: true });
    return new Connection({ host: HOST, send: (request) => this.handle(request, user) }, env);
  }

  async handle(
    raw: TransportRequest,
    user: User,
    intercept: Interceptor = (_, serve) => serve(),
  ): Promise<TransportResponse> {
    let warnings: readonly string[] = [];
    const headers = (): TransportResponse['headers'] => ({
      warning: warnings.map((text) => `299 - ${JSON.stringify(text)}`),
    });
    try {
      const route = routeOf(raw);
      if (route.apiVersion === 'authorization.k8s.io/v1' && route.segments[0]?.startsWith('selfsubject'))
        return respond(201, ALL_ALLOWED);
      const discovery = route.segments.length === 0 && this.catalog.discovery(raw.path, route.apiVersion);
      if (discovery) return respond(200, discovery);
      if (Buffer.byteLength(raw.body ?? '') > MAX_BODY_BYTES)
        throw new StatusError(
          413,
          'RequestEntityTooLarge',
          `Request entity too large: limit is ${MAX_BODY_BYTES}`,
        );

      const request = parseRequest(raw, route, this.catalog);
      warnings = request.warnings;
      const answer = await intercept(request, () => this.serve(request, user, raw));
      return respond(raw.webSocket ? 101 : request.verb === 'create' ? 201 : 200, answer, headers());
    } catch (error) {
      if (!(error instanceof StatusError)) throw error;
      return respond(error.code, error.toStatus(), {
        ...headers(),
        'retry-after': error.retryAfterSeconds?.toString(),
      });
    } finally {
      this.collector.collect();
    }
  }

  private async serve(request: ResourceRequest, user: User, raw: TransportRequest): Promise<object> {
    const { verb, subresource, resource } = request;
    const { containers = {} } = this.options;
    if (subresource && !SUBRESOURCE_VERBS[subresource]?.includes(verb)) throw notServed();
    const { scale } = resource;
    if (scale && subresource === 'scale')
      return this.chain.run({ request, user }, () => serveScale(request, scale, this.writes, this.store));
    if (subresource === 'eviction') return this.chain.run({ request, user }, () => this.evict(request));
    if (subresource === 'log') return serveLog(this.podOf(request), request.query, containers);
    if (subresource === 'exec') return serveExec(this.podOf(request), request.query, raw, containers);
    if (isReview(resource.kind)) return this.review(request, user);
    if (verb === 'get') return present(request, this.writes.existing(request));
    if (verb === 'list') return this.list(request);
    if (verb === 'watch') return this.watches.start(request, raw.signal);
    const grantor = this.grantors.find((its) => its.user.username === user.username);
    return this.chain.run({ request, user }, () => this.write({ ...request, grantor }));
  }

  private review(request: ResourceRequest, user: User): JsonRecord {
    const { kind, validate } = request.resource;
    const review = decodeBody({ ...request, name: request.name ?? '' }, request.body);
    if (TokenReview.is(review) && !review.spec.token) throw badRequest('a TokenReview needs a token');
    const problems = validate?.(review, undefined) ?? [];
    if (problems.length > 0) throw invalid(kind, '', problems);
    return answerReview(review, user, this.options.authorize);
  }

  private write(request: ResourceRequest): Steps<object> {
    const { writes, store } = this;
    const { verb, body } = request;
    if (verb === 'create') return writes.create(request, body);
    if (verb === 'update') return writes.replace(request, writes.existing(request), body);
    if (verb === 'patch') return patchObject(request, writes);
    return verb === 'apply' ? applyObject(request, writes, store) : this.delete(request);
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

  private podOf(request: ResourceRequest): Pod {
    const pod = withoutManagedFields(this.writes.existing(request));
    if (!Pod.is(pod)) throw notServed();
    return pod;
  }

  /** Webhooks see the Eviction, and not the delete that follows. */
  private *evict(request: ResourceRequest): Steps<object> {
    const eviction = asObject(mergePatch(request.body, {}));
    assertNamed(request, eviction);
    const object = asObject(
      (yield { type: 'mutating', operation: 'CREATE', object: eviction }) ?? { ...eviction },
    );
    yield { type: 'validating', operation: 'CREATE', object };
    const budget = budgetToCharge(this.podOf(request), this.store);
    const body = mergePatch(
      valueAt(object, 'deleteOptions'),
      request.query.has('dryRun') ? { dryRun: ['All'] } : {},
    );
    withoutAdmission(this.delete({ ...request, body }));
    if (budget && listAt(body, 'dryRun').length === 0) {
      const disruptionsAllowed = (budget.status?.disruptionsAllowed ?? 1) - 1;
      this.store.put(PodDisruptionBudget, withStatus(budget, { ...budget.status, disruptionsAllowed }));
    }
    return { apiVersion: 'v1', kind: 'Status', status: 'Success', code: 201 };
  }

  private *delete(request: ResourceRequest): Steps<object> {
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
    yield { type: 'validating', operation: 'DELETE', oldObject: object };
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
