import {
  type Clock,
  formatTime,
  jsonEqual,
  keyOf,
  type KubeObject,
  Namespace,
  stringAt,
} from '@evenkeel/runtime';
import { mergePatch, resourceName } from '@evenkeel/runtime/internal';
import type { Steps } from '../admission/steps';
import { differences } from '../ownership/field-paths';
import { type Owner, ownersAfterUpdate, parseOwners, type Writer } from '../ownership/managed-fields';
import { decode } from '../schema/decode';
import { asObject, decodeBody } from './body';
import { isReadyToGo } from './deletion';
import { withMetadata, withOwners, withStatus } from './edits';
import { assertNoEscalation } from './escalation';
import { Identities } from './identities';
import type { ResourceRequest } from '../api/request';
import { invalid, notFound, StatusError } from '../api/status-error';
import type { Store } from '../storage/store';
import { assertCurrent, successor } from './succession';
import { problemsOf } from '../api/validation';

/** Creates and replaces objects. Every kind of patch ends here too. */
export class Writes {
  readonly identities: Identities;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {
    this.identities = new Identities(store);
  }

  writerOf({ resource, verb, query, subresource }: ResourceRequest): Writer {
    return {
      manager: query.get('fieldManager') ?? 'evenkeel',
      operation: verb === 'apply' ? 'Apply' : 'Update',
      apiVersion: resource.kind.apiVersion,
      time: formatTime(this.clock.now()),
      subresource,
    };
  }

  existing({ resource: { kind }, name = '', namespace }: ResourceRequest): KubeObject {
    const object = this.store.get(kind, { name, namespace });
    if (!object) throw notFound(kind, name);
    return object;
  }

  /** `owners` are given by an apply, which has worked them out. Nobody owns what a webhook adds. */
  *create(request: ResourceRequest, body: unknown, owners?: readonly Owner[]): Steps<KubeObject> {
    const { resource, namespace } = request;
    const { kind } = resource;
    const sent = decodeBody({ ...request, name: request.name ?? '' }, body);
    this.assertOpen(namespace);
    const mutated = yield { type: 'mutating', operation: 'CREATE', object: sent };
    const name = this.nameFor(request, mutated ?? sent);
    const given =
      !mutated && name === sent.metadata.name ? sent : decodeBody({ ...request, name }, mutated ?? body);

    const fresh = withMetadata(kind.hasStatus ? this.withInitialStatus(request, given) : given, {
      uid: this.identities.uid(kind, keyOf(given)),
      creationTimestamp: formatTime(this.clock.now()),
      generation: resource.generationOf && 1,
      deletionTimestamp: undefined,
      deletionGracePeriodSeconds: undefined,
    });
    const owned = withOwners(fresh, owners ?? this.ownersAfter(request, [], resource.blank?.() ?? {}, sent));
    const object = this.admitted(request, owned, undefined);
    yield { type: 'validating', operation: 'CREATE', object };
    const isDryRun = request.query.has('dryRun');
    if (given.metadata.resourceVersion && !isDryRun)
      throw new StatusError(500, '', 'resourceVersion should not be set on objects to be created');
    if (this.store.get(kind, object))
      throw new StatusError(409, 'AlreadyExists', `${resourceName(kind)} "${name}" already exists`);
    return isDryRun ? object : this.store.put(kind, object);
  }

  /** A write that changes nothing stores nothing, and one that frees a deleted object removes it. */
  *replace(
    request: ResourceRequest,
    old: KubeObject,
    body: unknown,
    owners?: readonly Owner[],
  ): Steps<KubeObject> {
    const { kind } = request.resource;
    const sent = decodeBody(request, body);
    const mutated = yield { type: 'mutating', operation: 'UPDATE', object: sent, oldObject: old };
    assertCurrent(request, sent, old);
    const asked = successor(request, sent, old);
    const next = mutated ? successor(request, decodeBody(request, mutated), old) : asked;
    const sentOwners = asked.metadata.managedFields ?? old.metadata.managedFields ?? [];
    const owned = withOwners(next, owners ?? this.ownersAfter(request, parseOwners(sentOwners), old, asked));
    const object = this.admitted(request, owned, old);
    yield { type: 'validating', operation: 'UPDATE', object, oldObject: old };

    if (request.query.has('dryRun') || jsonEqual(object, old)) return object;
    if (!isReadyToGo(object)) return this.store.put(kind, object);
    this.store.remove(kind, object);
    return object;
  }

  private nameFor({ resource: { kind, isNameOptional }, namespace }: ResourceRequest, body: unknown): string {
    const name = stringAt(body, 'metadata', 'name');
    if (name) return name;
    const prefix = stringAt(body, 'metadata', 'generateName');
    if (!prefix && !isNameOptional)
      throw invalid(kind, '', ['metadata.name: Required value: name or generateName is required']);
    return this.identities.name(kind, namespace, prefix ?? '');
  }

  private withInitialStatus({ resource, verb }: ResourceRequest, given: KubeObject): KubeObject {
    const object = withStatus(given, resource.initialStatus?.(given));
    // A CRD's schema may have a default for the status.
    return resource.kind.builtIn
      ? object
      : asObject(decode({ ...object }, resource.schema, { isApplied: verb === 'apply' }).object);
  }

  private ownersAfter(
    request: ResourceRequest,
    owners: readonly Owner[],
    old: object,
    next: KubeObject,
  ): Owner[] {
    const { schema, kind } = request.resource;
    const differenceIn = differences(old, next, schema, kind.apiVersion, kind.converter?.withSchema);
    return ownersAfterUpdate(owners, differenceIn, this.writerOf(request), kind.hasStatus);
  }

  /** The object as it is to be stored. Throws if it may not be. */
  private admitted(
    { resource, subresource, verb, name, query, grantor }: ResourceRequest,
    given: KubeObject,
    old: KubeObject | undefined,
  ): KubeObject {
    if (grantor) assertNoEscalation(grantor, given, old, verb === 'create' ? undefined : name, this.store);
    const additions =
      subresource === 'status' ? undefined : resource.prepare?.(given, old, this.store, query.has('dryRun'));
    const object = additions ? asObject(mergePatch(given, additions)) : given;
    const problems = problemsOf(resource, object, old);
    if (problems.length > 0) throw invalid(resource.kind, object.metadata.name, problems);
    return object;
  }

  private assertOpen(name: string | undefined): void {
    if (name === undefined) return;
    const namespace = this.store.get(Namespace, { name });
    if (!namespace) throw notFound(Namespace, name);
    if (!namespace.metadata.deletionTimestamp) return;
    const message = `unable to create new content in namespace ${name} because it is being terminated`;
    throw new StatusError(403, 'Forbidden', message, [
      { reason: 'NamespaceTerminating', field: 'metadata.namespace', message },
    ]);
  }
}
