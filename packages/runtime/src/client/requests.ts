import { Secret } from '../kind/built-in';
import { type Kind, kindId } from '../kind/kind';
import { deepFreeze, stringAt } from '../object/json';
import { isFullyDeleted, isKubeObject, type KubeObject, withoutManagedFields } from '../object/object';
import { AbortScope } from '../time/scope';
import type { ApiRequest } from './api';
import type { GetOptions, ListOptions, RequestOptions, WriteOptions } from './client';
import type { Action, Verb, Write } from './action';
import { withoutValues } from './classify-error';
import type { WriteCache, WriteOutcome } from './write-cache';
import type { WritePolicy } from './write-policy';
import type { Connection } from './connection';
import { ApiError, ForbiddenError, NotFoundError } from '../errors';
import { assertExactNumbers } from '../codec/exact-numbers';
import { listAll, metadataOnly, withType } from './list-pages';
import { type Query, resourcePath } from './paths';
import { withServedKind } from './served-kind';

const METHODS: Readonly<Record<Verb, ApiRequest['method']>> = {
  get: 'GET',
  list: 'GET',
  watch: 'GET',
  create: 'POST',
  update: 'PUT',
  patch: 'PATCH',
  delete: 'DELETE',
};

/** Turns actions into requests and responses into objects, asking the policy and telling the cache. */
export class Requests {
  constructor(
    readonly connection: Connection,
    readonly fieldManager: string,
    readonly policy?: WritePolicy,
    readonly cache?: WriteCache,
  ) {}

  async resolve(type: Pick<Kind, 'apiVersion' | 'kind'>, { signal }: RequestOptions): Promise<Kind> {
    const declared = this.policy?.access.findKind(type);
    if (declared) return this.served(declared, { signal });
    return this.connection.discovery.resolve(type, signal ?? this.policy?.signal);
  }

  /** The kind with the server's plural, scope and status subresource. */
  served<T extends KubeObject>(kind: Kind<T>, { signal }: RequestOptions): Promise<Kind<T>> {
    return this.connection.discovery.correct(kind, signal ?? this.policy?.signal);
  }

  async get(action: Action, options: GetOptions): Promise<KubeObject | undefined> {
    try {
      const response = await this.perform(action, options, (request) => this.connection.api.json(request));
      const object = this.decode(action.kind, response, options);
      this.cache?.read(action, [object]);
      return object;
    } catch (error) {
      if (!(error instanceof NotFoundError)) throw error;
      this.cache?.read(action, []);
      return undefined;
    }
  }

  async list<T>(
    action: Action,
    query: Query,
    options: ListOptions,
    keep: (object: KubeObject) => T | undefined,
  ): Promise<readonly T[]> {
    const accept = options.metadataOnly ? metadataOnly('List') : undefined;
    const listing = await this.perform(action, options, (request) =>
      listAll(this.connection.api, { ...request, query, accept }, (item) =>
        keep(this.decode(action.kind, withType(action.kind, item), options, false)),
      ),
    );
    this.cache?.read(action, listing.items);
    return listing.items;
  }

  /** Sends a write and returns the raw answer. */
  async write(write: Write, options: WriteOptions): Promise<unknown> {
    const { kind, verb, body, contentType } = write;
    const { dryRun, fieldManager = this.fieldManager, fieldValidation } = options;
    assertExactNumbers(body);
    const query =
      verb === 'delete'
        ? {}
        : { fieldManager, fieldValidation, dryRun: dryRun ? 'All' : undefined, ...write.query };

    return this.perform(write, options, async (request, served) => {
      const finish = dryRun ? undefined : this.cache?.beginWrite({ ...write, kind: served });
      const permit = (): void => this.policy?.permit();
      try {
        const sent = this.connection.api.json({ ...request, query, body, contentType, permit });
        const response = await (this.policy?.track?.(sent) ?? sent);
        const outcome = outcomeOf(write, response);
        if (outcome) finish?.(outcome);
        return response;
      } catch (error) {
        if (verb === 'delete' && error instanceof NotFoundError) finish?.({ goneUid: undefined });
        throw error instanceof ApiError && kindId(kind) === kindId(Secret) ? withoutValues(error) : error;
      }
    });
  }

  /** Who owns an object's fields is remembered for `apply` and `modify`, but not for each item of a list. */
  decode(kind: Kind, response: unknown, { keepManagedFields }: GetOptions = {}, isSingle = true): KubeObject {
    if (!isKubeObject(response)) throw new TypeError(`the server's answer is not a ${kind.kind}`);
    const object = keepManagedFields ? response : withoutManagedFields(response);
    if (isSingle) this.connection.fieldOwners.record(object, response);
    return this.connection.env.freezeObjects ? deepFreeze(object) : object;
  }

  /** Checks the action against the declarations, and gives `send` its path and signal. */
  async perform<T>(
    action: Action,
    options: RequestOptions,
    send: (request: ApiRequest, kind: Kind) => Promise<T>,
  ): Promise<T> {
    const { verb, namespace, name, subresource } = action;
    const { discovery } = this.connection;
    this.policy?.access.authorize(action);
    const isCollection = verb === 'list' || (verb === 'create' && subresource === undefined);
    const abort = options.signal && new AbortScope(this.policy?.signal, options.signal);
    const signal = abort?.signal ?? this.policy?.signal;
    try {
      return await withServedKind(discovery, action, signal, (kind) => {
        if (kind.scope === 'Namespaced' && !namespace && verb !== 'list')
          throw new TypeError(`cannot ${verb} ${kind.kind} ${name ?? ''} without a namespace`);
        const path = resourcePath(kind, isCollection ? { namespace } : action);
        return send({ method: METHODS[verb], path, signal }, kind);
      });
    } catch (error) {
      this.cache?.failed(action, error);
      throw error instanceof ForbiddenError && this.policy?.explainRefusal
        ? await this.policy.explainRefusal({ ...action, kind: discovery.known(action.kind) }, error)
        : error;
    } finally {
      abort?.close();
    }
  }
}

function outcomeOf({ kind, verb }: Write, response: unknown): WriteOutcome | undefined {
  if (!isKubeObject(response) || !kind.is(response)) {
    return verb === 'delete' ? { goneUid: stringAt(response, 'details', 'uid') } : undefined;
  }
  const object: KubeObject = response;
  const isGone =
    isFullyDeleted(object) || (verb === 'delete' && object.metadata.deletionTimestamp === undefined);
  return isGone ? { goneUid: object.metadata.uid } : { stored: object };
}
