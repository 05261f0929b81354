import {
  type Clock,
  formatTime,
  type JsonRecord,
  jsonEqual,
  type KubeObject,
  Namespace,
  valueAt,
} from '@evenkeel/runtime';
import { keyOf, resourceName, stringAt } from '@evenkeel/runtime/internal';
import { differenceOf } from '../ownership/field-paths';
import {
  formatOwners,
  type Owner,
  ownersAfterUpdate,
  parseOwners,
  type Writer,
} from '../ownership/managed-fields';
import { mergePatch } from '../patch/merge-patch';
import { decode } from '../schema/decode';
import { admit, asObject } from './admission';
import { isReadyToGo } from './deletion';
import { Identities } from './identities';
import type { ResourceRequest } from './request';
import { conflict, invalid, notFound, StatusError } from './status-error';
import type { Store } from './store';
import { problemsOf } from './validation';

const STALE = 'the object has been modified; please apply your changes to the latest version and try again';

function withStatus(object: KubeObject, status: unknown): KubeObject {
  const rest = mergePatch(object, { status: null });
  return asObject(status === undefined ? rest : { ...rest, status });
}

export function withMetadata(object: KubeObject, fields: JsonRecord): KubeObject {
  const entries = Object.entries<unknown>({ ...object.metadata, ...fields }).filter(
    ([, value]) => value !== undefined,
  );
  return asObject({ ...object, metadata: Object.fromEntries(entries) });
}

export function withOwners(object: KubeObject, owners: readonly Owner[]): KubeObject {
  const managedFields = formatOwners(owners);
  return withMetadata(object, { managedFields: managedFields.length > 0 ? managedFields : undefined });
}

/** Creates and replaces objects. Every kind of patch ends here too. */
export class Writes {
  readonly identities = new Identities();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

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

  /** `owners` are given by an apply, which has worked them out. */
  create(request: ResourceRequest, body: unknown, owners?: readonly Owner[]): KubeObject {
    const { resource, namespace } = request;
    const { kind } = resource;
    const name = this.nameFor(request, body);
    const given = admit({ ...request, name }, body);
    this.assertOpen(namespace);

    const fresh = withMetadata(kind.hasStatus ? this.withInitialStatus(request, given) : given, {
      uid: this.identities.uid(kind, keyOf(given)),
      creationTimestamp: formatTime(this.clock.now()),
      generation: resource.generationOf && 1,
      deletionTimestamp: undefined,
      deletionGracePeriodSeconds: undefined,
    });
    const object = withOwners(fresh, owners ?? this.ownersAfter(request, [], resource.blank ?? {}, fresh));
    this.assertValid(request, object, undefined);
    if (given.metadata.resourceVersion)
      throw new StatusError(500, '', 'resourceVersion should not be set on objects to be created');
    if (this.store.get(kind, object))
      throw new StatusError(409, 'AlreadyExists', `${resourceName(kind)} "${name}" already exists`);
    return request.query.has('dryRun') ? object : this.store.put(kind, object);
  }

  /** A write that changes nothing stores nothing, and one that frees a deleted object removes it. */
  replace(request: ResourceRequest, old: KubeObject, body: unknown, owners?: readonly Owner[]): KubeObject {
    const { kind } = request.resource;
    const given = admit(request, body, old);
    this.assertCurrent(request, given, old);
    const next = this.successor(request, given, old);
    const sentOwners = next.metadata.managedFields ?? old.metadata.managedFields ?? [];
    const object = withOwners(next, owners ?? this.ownersAfter(request, parseOwners(sentOwners), old, next));
    this.assertValid(request, object, old);

    if (request.query.has('dryRun') || jsonEqual(object, old)) return object;
    if (!isReadyToGo(object)) return this.store.put(kind, object);
    this.store.remove(kind, object);
    return object;
  }

  private nameFor({ resource: { kind }, name, namespace }: ResourceRequest, body: unknown): string {
    if (name) return name;
    const prefix = stringAt(body, 'metadata', 'generateName');
    if (!prefix) throw invalid(kind, '', ['metadata.name: Required value: name or generateName is required']);
    return this.identities.name(kind, namespace, prefix);
  }

  private withInitialStatus({ resource, verb }: ResourceRequest, given: KubeObject): KubeObject {
    const object = withStatus(given, resource.initialStatus?.(given));
    // A CRD's schema may have a default for the status.
    return resource.kind.builtIn
      ? object
      : asObject(decode({ ...object }, resource.schema, false, verb === 'apply').object);
  }

  /** Takes from the request what its endpoint may change, and the rest from the stored object. */
  private successor(
    { resource, subresource }: ResourceRequest,
    given: KubeObject,
    old: KubeObject,
  ): KubeObject {
    if (subresource) return withStatus(old, valueAt(given, 'status'));
    const next = resource.kind.hasStatus ? withStatus(given, valueAt(old, 'status')) : given;
    const {
      uid,
      resourceVersion,
      creationTimestamp,
      deletionTimestamp,
      deletionGracePeriodSeconds,
      generation,
    } = old.metadata;
    const hasNewSpec = !jsonEqual(resource.generationOf?.(next), resource.generationOf?.(old));
    return withMetadata(next, {
      ...{ resourceVersion, creationTimestamp, deletionGracePeriodSeconds },
      uid: given.metadata.uid || uid,
      deletionTimestamp: deletionTimestamp ?? given.metadata.deletionTimestamp,
      generation: generation && generation + Number(hasNewSpec),
    });
  }

  private ownersAfter(
    request: ResourceRequest,
    owners: readonly Owner[],
    old: object,
    next: KubeObject,
  ): Owner[] {
    const { schema, kind } = request.resource;
    return ownersAfterUpdate(
      owners,
      differenceOf({ ...old }, { ...next }, schema),
      this.writerOf(request),
      kind.hasStatus,
    );
  }

  private assertCurrent(
    { resource: { kind }, verb }: ResourceRequest,
    given: KubeObject,
    old: KubeObject,
  ): void {
    const { name, uid, resourceVersion } = given.metadata;
    if (verb === 'update' && uid && uid !== old.metadata.uid)
      throw conflict(
        kind,
        name,
        `Precondition failed: UID in precondition: ${uid}, UID in object meta: ${old.metadata.uid}`,
      );
    if (verb === 'update' && !resourceVersion && !kind.builtIn)
      throw invalid(kind, name, ['metadata.resourceVersion: must be specified for an update']);
    if (resourceVersion && resourceVersion !== old.metadata.resourceVersion)
      throw conflict(kind, name, STALE);
  }

  private assertValid({ resource }: ResourceRequest, object: KubeObject, old: KubeObject | undefined): void {
    const problems = problemsOf(resource, object, old);
    if (problems.length > 0) throw invalid(resource.kind, object.metadata.name, problems);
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
