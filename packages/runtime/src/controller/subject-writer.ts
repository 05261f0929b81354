import type { View } from '../cache/view';
import { ConflictError, NotFoundError } from '../client/errors';
import { isRecord, type JsonRecord, jsonEqual, valueAt } from '../object/json';
import { mergePatchBetween } from '../object/merge-patch';
import { keyOf, type KubeObject } from '../object/object';
import type { PassTools } from './lifecycle';

const MAX_ATTEMPTS = 5;

/** Writes the status and the finalizers of the object being reconciled, always under a version lock. */
export class SubjectWriter<T extends KubeObject> {
  /** The status that the reconciler has seen or saved. A newer one in the cache is someone else's. */
  private knownStatus: unknown;

  constructor(
    private readonly view: View<T>,
    /** As the reconciler should see it: what it was given, and then the results of these writes. */
    public object: T,
    private readonly tools: PassTools,
  ) {
    this.knownStatus = valueAt(object, 'status');
  }

  /** Patches what differs. Others may write the spec, or other status fields, in the meantime. */
  async saveStatus(status: unknown): Promise<void> {
    if (!isRecord(status)) return;
    const known = isRecord(this.knownStatus) ? this.knownStatus : {};
    const patch = mergePatchBetween(known, status);
    if (!patch) {
      this.tools.onSkippedWrite();
      return;
    }
    await this.patch(this.tools.kind.hasStatus ? 'status' : undefined, (latest) => {
      const changedByOthers = (field: string): boolean => {
        const now = valueAt(latest, 'status', field);
        return !jsonEqual(now, valueAt(known, field)) && !jsonEqual(now, valueAt(status, field));
      };
      const contested = Object.keys(patch).find(changedByOthers);
      if (contested) throw this.conflict(`someone else has changed status.${contested}`);
      return { status: patch };
    });
    // What the server stored, since it may prune or default what was sent.
    const stored = valueAt(this.object, 'status');
    const untouched = Object.entries(known).filter(([field]) => !Object.hasOwn(patch, field));
    const written = Object.keys(patch).map((field) => [field, valueAt(stored, field)] as const);
    this.knownStatus = Object.fromEntries([...untouched, ...written]);
  }

  async addFinalizers(names: readonly string[]): Promise<void> {
    if (names.every((name) => this.object.metadata.finalizers?.includes(name))) return;
    const exists = await this.patch(undefined, ({ metadata }) => {
      if (metadata.deletionTimestamp) throw this.conflict('it is being deleted');
      return { metadata: { finalizers: [...new Set([...(metadata.finalizers ?? []), ...names])] } };
    });
    // Going on would make things that nothing will ever clean up.
    if (!exists) throw this.conflict('it has been deleted');
  }

  async removeFinalizer(name: string): Promise<void> {
    await this.patch(undefined, ({ metadata }) => ({
      metadata: { finalizers: metadata.finalizers?.filter((other) => other !== name) },
    }));
  }

  /** False when the object is gone. */
  private async patch(
    subresource: string | undefined,
    build: (latest: KubeObject) => JsonRecord,
  ): Promise<boolean> {
    const { client } = this.tools.context;
    const { kind } = this.tools;
    const { isWhole } = this.view;
    // A projection may lack fields, and a list of finalizers is replaced whole.
    let latest = isWhole ? this.tools.current() : undefined;
    for (let attempt = 1; ; attempt++) {
      latest ??= await client.get(kind, this.object);
      if (latest?.metadata.uid !== this.object.metadata.uid) return false;
      const body = build(subresource ? (this.view.shape(latest) ?? latest) : latest);
      const metadata = {
        ...(isRecord(body.metadata) && body.metadata),
        resourceVersion: latest.metadata.resourceVersion,
      };
      try {
        const stored = await client.patch(kind, this.object, { ...body, metadata }, { subresource });
        const shaped = this.view.shape(stored);
        if (shaped && this.view.holds(shaped)) this.object = shaped;
        return true;
      } catch (error) {
        if (error instanceof NotFoundError) return false;
        if (!(error instanceof ConflictError) || attempt === MAX_ATTEMPTS) throw error;
        latest = undefined;
      }
    }
  }

  private conflict(cause: string): ConflictError {
    return new ConflictError(
      `cannot update ${this.object.kind} ${keyOf(this.object)}: ${cause}`,
      409,
      'Conflict',
    );
  }
}
