import type { Kind } from '../kind/kind';
import { appliedBy } from '../object/field-owners';
import { type KubeObject, type Manifest, type ManifestMeta, nameOf, type ObjectName } from '../object/object';
import type { ApplyOptions } from './client';
import { InvalidError, NotFoundError } from '../errors';
import type { Requests } from './requests';
import {
  claimantOf,
  type Holdings,
  isFailedPrecondition,
  preconditionFor,
  refusalOf,
} from './server-side-apply/claim';
import { hashAnnotationFor, hashOf, hashRemovalFor } from './server-side-apply/manifest-hash';
import { normalize } from './server-side-apply/normalize';
import { changesNothing } from './server-side-apply/proof';
import { type Entries, refusedBesideType, takingLeftovers, takingOver } from './server-side-apply/take-over';

export async function apply(
  requests: Requests,
  manifest: Manifest,
  options: ApplyOptions,
): Promise<KubeObject> {
  const children = options.subresource ? undefined : requests.policy?.children;
  children?.want(manifest);
  const kind = await requests.resolve(manifest, options);
  const adopted = children?.adopt(kind, manifest) ?? manifest;
  return new Application(requests, kind, normalize(kind, adopted), options).run();
}

/** One call of `apply`: finds the object, checks that it may be claimed, and sends unless that is proven idle. */
class Application {
  private readonly name: ObjectName;
  private readonly fieldManager: string;
  private readonly annotation: string | undefined;
  private readonly hash: string;

  constructor(
    private readonly requests: Requests,
    private readonly kind: Kind,
    private readonly desired: Manifest,
    private readonly options: ApplyOptions,
  ) {
    this.name = nameOf(desired);
    this.fieldManager = options.fieldManager ?? requests.fieldManager;
    this.annotation = hashAnnotationFor(kind, this.fieldManager);
    this.hash = hashOf(kind, desired);
  }

  async run(): Promise<KubeObject> {
    const { requests, kind, name, desired, options } = this;
    const { policy, cache, connection } = requests;
    // A status write can neither claim the object nor set an annotation.
    if (options.subresource) return this.send(desired);
    if (!policy) return this.withoutSecretHashes(await this.write(undefined, {}, {}));

    // Also when the request is skipped, so that a test finds a missing declaration either way.
    policy.access.authorize({ kind, verb: 'create', ...name });
    const claims = claimantOf(desired) !== undefined;
    // The server or a webhook may add what the view selects by, which a dry run shows.
    if (policy.children?.seemsFollowed(kind, desired) === false)
      policy.children.assertFollowed(kind, await this.send(desired, { dryRun: true }));
    // Peeking subscribes, so it is needed even when the caller brings the object.
    const cached = cache?.peek(kind, name);
    const seen = options.current ?? cached?.object;
    const mustRead = seen
      ? !connection.fieldOwners.of(seen)
      : claims && (!cached || desired.metadata.resourceVersion !== undefined);
    const existing = mustRead ? await this.read() : seen;
    const stored = await this.converge(existing, mustRead).catch(async (error: unknown) => {
      if (!claims || !isFailedPrecondition(error)) throw error;
      // The cache was behind, or does not select the object.
      return this.converge(await this.read(), true);
    });
    if (claims) policy.children?.assertFollowed(kind, stored);
    return this.withoutSecretHashes(stored);
  }

  private async converge(existing: KubeObject | undefined, isLive: boolean): Promise<KubeObject> {
    const { cache, connection, policy } = this.requests;
    if (existing) policy?.children?.assertSeen(existing);
    const claimant = claimantOf(this.desired);
    const owners = connection.fieldOwners.of(existing) ?? [];
    const holdings = {
      owners,
      ours: appliedBy(this.fieldManager, owners),
      isSameManifest: existing !== undefined && this.storedHash(existing) === this.hash,
      mayTakeOver: this.options.takeOver !== undefined,
    };
    const refusal = claimant && existing && refusalOf(claimant, existing, holdings);
    if (refusal) {
      cache?.wakeOnChange(this.kind, existing);
      throw refusal;
    }
    // The caller may read it back at once, and only the answer to a write gets ahead of the watch.
    const isAhead = existing && isLive && cache?.isBehind(this.kind, existing);
    if (existing && !isAhead && this.isProven(existing, holdings)) {
      cache?.skippedWrite(this.kind, this.name);
      return existing;
    }
    return this.write(existing, holdings, claimant ? preconditionFor(claimant, existing) : {});
  }

  private isProven(live: KubeObject, { ours, owners, isSameManifest }: Holdings): boolean {
    const { uid = live.metadata.uid, resourceVersion = live.metadata.resourceVersion } =
      this.desired.metadata;
    if (uid !== live.metadata.uid || resourceVersion !== live.metadata.resourceVersion) return false;
    if (this.requests.connection.applied.get(live)?.includes(this.fingerprint)) return true;
    if (!ours || !changesNothing(this.kind, this.annotated(), { live, ours, owners, isSameManifest }))
      return false;
    this.remember(live);
    return true;
  }

  private async write(
    existing: KubeObject | undefined,
    { ours, isSameManifest }: Partial<Holdings>,
    precondition: ManifestMeta,
  ): Promise<KubeObject> {
    const { requests, kind, name, fieldManager, desired } = this;
    const { takeOver, dryRun, force = true } = this.options;
    const manifest = this.annotated();
    const isNew = existing !== undefined && this.annotation !== undefined && !isSameManifest;
    let metadata = { ...precondition, ...manifest.metadata };
    const reassign = async (plan: (live: KubeObject) => Entries | undefined): Promise<boolean> => {
      const version = await this.reassignFields(plan, metadata);
      if (version && metadata.resourceVersion) metadata = { ...metadata, resourceVersion: version };
      return version !== undefined;
    };

    // A claim on what seems absent can only create.
    const mayExist = existing !== undefined || precondition.resourceVersion === undefined;
    if (takeOver && mayExist && !ours)
      await reassign((live) => takingOver(kind, live, fieldManager, takeOver));

    const stored = await this.send({ ...manifest, metadata }, { isNew }).catch(async (error: unknown) => {
      const paths =
        error instanceof InvalidError && force && !dryRun ? refusedBesideType(desired, error) : [];
      const plan = (live: KubeObject): Entries | undefined =>
        takingLeftovers(kind, live, fieldManager, { manifest, paths });
      if (paths.length === 0 || !(await reassign(plan))) throw error;
      return this.send({ ...manifest, metadata }, { isNew });
    });
    const cached = requests.cache?.peek(kind, name)?.object;
    if (!dryRun && cached?.metadata.resourceVersion === stored.metadata.resourceVersion)
      this.remember(cached);
    return stored;
  }

  /** Rewrites `managedFields`, under the apply's own locks. Resolves to the new version, if there was anything to do. */
  private async reassignFields(
    plan: (live: KubeObject) => Entries | undefined,
    locks: ManifestMeta,
  ): Promise<string | undefined> {
    const live = await this.read(true);
    const managedFields = live && plan(live);
    if (!managedFields) return undefined;
    const { uid, resourceVersion = live.metadata.resourceVersion } = locks;
    return (await this.patchMetadata({ managedFields, uid, resourceVersion })).metadata.resourceVersion;
  }

  /** Our own apply has removed ours. Those of other field managers would stay for good. */
  private async withoutSecretHashes(stored: KubeObject): Promise<KubeObject> {
    const annotations = this.annotation === undefined && !this.options.dryRun && hashRemovalFor(stored);
    return annotations ? this.patchMetadata({ annotations }) : stored;
  }

  private async read(keepManagedFields = false): Promise<KubeObject | undefined> {
    const { requests, kind, name } = this;
    const options = { signal: this.options.signal, keepManagedFields };
    const get = { kind, verb: 'get', ...name } as const;
    if (requests.policy?.access.allows(get) ?? true) return requests.get(get, options);
    // The answer to an empty patch shows the object to a controller that may only write it.
    return this.patchMetadata({}, { ...options, dryRun: true }).catch((error: unknown) => {
      if (error instanceof NotFoundError) return undefined;
      throw error;
    });
  }

  private async patchMetadata(
    metadata: object,
    options: ApplyOptions & { readonly keepManagedFields?: boolean } = this.options,
  ): Promise<KubeObject> {
    const { requests, kind, name } = this;
    const contentType = 'application/merge-patch+json';
    const write = { kind, verb: 'patch', ...name, body: { metadata }, contentType } as const;
    return requests.decode(kind, await requests.write(write, options), options);
  }

  private async send(
    body: Manifest,
    { isNew = false, dryRun = this.options.dryRun } = {},
  ): Promise<KubeObject> {
    const { requests, kind, name, options } = this;
    const { force = true, subresource } = options;
    const write = {
      kind,
      verb: 'patch',
      ...name,
      subresource,
      body,
      contentType: 'application/apply-patch+yaml',
      isNew,
      mayCreate: !subresource,
      query: { force },
    } as const;
    return requests.decode(kind, await requests.write(write, { ...options, dryRun }));
  }

  private annotated(): Manifest {
    const { desired, annotation, hash } = this;
    if (annotation === undefined) return desired;
    const annotations = { ...desired.metadata.annotations, [annotation]: hash };
    return { ...desired, metadata: { ...desired.metadata, annotations } };
  }

  private storedHash({ metadata }: KubeObject): string | undefined {
    return this.annotation && metadata.annotations?.[this.annotation];
  }

  private get fingerprint(): string {
    return `${this.hash} ${this.fieldManager}`;
  }

  private remember(result: KubeObject): void {
    const { applied } = this.requests.connection;
    applied.set(result, [...new Set([...(applied.get(result) ?? []), this.fingerprint])]);
  }
}
