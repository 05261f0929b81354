import type { Informer } from '../cache/informer';
import type { View } from '../cache/view';
import type { WriteOptions } from '../client/client';
import { ConflictError, NotFoundError } from '../errors';
import { isRecord, type JsonRecord } from '../object/json';
import { keyOf, type KubeObject } from '../object/object';
import type { ReconcileCall } from './hook';

const MAX_ATTEMPTS = 5;

export interface PrimaryPatch {
  readonly body: JsonRecord;
  readonly options?: WriteOptions;
  readonly onStored?: (stored: KubeObject) => void;
}

/** From the latest version of the whole object to its patch, if one is needed. */
type PatchBuilder = (latest: KubeObject) => PrimaryPatch | undefined;

/** Patches the object being reconciled, always under a version lock. */
export class PrimaryWriter {
  /** As the reconciler should see it: what it was given, and then the results of these writes. */
  object: KubeObject;
  readonly view: View;
  readonly ownersOf: ReconcileCall['ownersOf'];

  constructor(
    private readonly informer: Informer,
    private readonly call: ReconcileCall,
  ) {
    this.object = call.object;
    this.view = informer.view;
    this.ownersOf = call.ownersOf;
  }

  /** False when nothing was written. */
  patchStatus(build: PatchBuilder): Promise<boolean> {
    const cached = this.cached();
    const subresource = this.informer.kind.hasStatus ? 'status' : undefined;
    return this.patch(cached && this.ownersOf(cached) ? cached : undefined, build, subresource);
  }

  async addFinalizers(names: readonly string[]): Promise<void> {
    if (names.every((name) => this.object.metadata.finalizers?.includes(name))) return;
    const exists = await this.patch(this.cached(), ({ metadata }) => {
      if (metadata.deletionTimestamp) throw this.conflict('it is being deleted');
      return { body: { metadata: { finalizers: [...new Set([...(metadata.finalizers ?? []), ...names])] } } };
    });
    // Going on would make things that nothing will ever clean up.
    if (!exists) throw this.conflict('it has been deleted');
  }

  async removeFinalizer(name: string): Promise<void> {
    await this.patch(this.cached(), ({ metadata }) => ({
      body: { metadata: { finalizers: metadata.finalizers?.filter((other) => other !== name) } },
    }));
  }

  conflict(cause: string): ConflictError {
    return new ConflictError(
      `cannot update ${this.object.kind} ${keyOf(this.object)}: ${cause}`,
      409,
      'Conflict',
    );
  }

  /** A projection may lack fields, and a list is replaced whole. */
  private cached(): KubeObject | undefined {
    return this.view.isWhole ? this.informer.store.get(this.call.key) : undefined;
  }

  /** False when the object is gone, or needs no patch. */
  private async patch(
    known: KubeObject | undefined,
    build: PatchBuilder,
    subresource?: string,
  ): Promise<boolean> {
    const { client } = this.call.context;
    const { kind } = this.informer;
    let latest = known;
    for (let attempt = 1; ; attempt++) {
      latest ??= await client.get(kind, this.object);
      const patch = latest?.metadata.uid === this.object.metadata.uid && build(latest);
      if (!patch || !latest) return false;
      const { body, options, onStored } = patch;
      const metadata = {
        ...(isRecord(body.metadata) && body.metadata),
        resourceVersion: latest.metadata.resourceVersion,
      };
      try {
        const stored = await client.patch(
          kind,
          this.object,
          { ...body, metadata },
          { ...options, subresource },
        );
        onStored?.(stored);
        const shaped = options?.dryRun ? undefined : this.view.shape(stored);
        if (shaped) this.object = shaped;
        return true;
      } catch (error) {
        if (error instanceof NotFoundError) return false;
        if (!(error instanceof ConflictError) || attempt === MAX_ATTEMPTS) throw error;
        latest = undefined;
      }
    }
  }
}
