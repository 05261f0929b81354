import {
  type Clock,
  CustomResourceDefinition,
  type KubeObject,
  Namespace,
  type OwnerReference,
} from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import type { Catalog } from './catalog';
import { CRD_CLEANUP, deleteObject, FOREGROUND, isReadyToGo, ORPHAN } from './deletion';
import type { Entry, Store } from '../storage/store';
import { withMetadata } from './edits';

function isFinalizing({ metadata }: KubeObject, finalizer: string): boolean {
  return metadata.deletionTimestamp !== undefined && (metadata.finalizers ?? []).includes(finalizer);
}

/** Finishes deletions, as the control plane would: of dependents, of a namespace's content, of a CRD's objects. */
export class GarbageCollector {
  /** Owners that seeded objects name, and which the test did not bother to seed. */
  readonly presumedOwners = new Set<string>();
  private needsSweep = false;

  constructor(
    private readonly store: Store,
    private readonly catalog: Catalog,
    private readonly clock: Clock,
  ) {
    store.subscribe(({ before, after }) => {
      if (before && !after) this.presumedOwners.delete(before.metadata.uid);
      const losesOwner = before?.metadata.ownerReferences?.length !== after?.metadata.ownerReferences?.length;
      this.needsSweep ||=
        !after ||
        after.metadata.deletionTimestamp !== undefined ||
        (before !== undefined && losesOwner) ||
        this.goneOwners(after).length > 0;
    });
  }

  collect(): void {
    while (this.needsSweep) {
      this.needsSweep = false;
      for (const { kind, object: seen } of this.store.all()) {
        const object = this.store.get(kind, seen);
        if (object?.metadata.deletionTimestamp) this.finish({ kind, object });
        else if (object) this.checkOwners({ kind, object });
      }
    }
  }

  /** An owner in another namespace counts as gone. One that cannot be looked up is left alone. */
  private goneOwners({ metadata: { namespace, ownerReferences = [] } }: KubeObject): OwnerReference[] {
    return ownerReferences.filter((reference) => {
      const kind = this.catalog.byType(reference)?.kind;
      if (!kind || (kind.scope === 'Namespaced' && !namespace)) return false;
      const owner = this.store.get(kind, { name: reference.name, namespace });
      return owner?.metadata.uid === reference.uid
        ? isFinalizing(owner, FOREGROUND)
        : !this.presumedOwners.has(reference.uid);
    });
  }

  private checkOwners(entry: Entry): void {
    const { ownerReferences = [] } = entry.object.metadata;
    const gone = this.goneOwners(entry.object);
    if (gone.length === 0) return;
    if (gone.length < ownerReferences.length) {
      this.edit(entry, { ownerReferences: ownerReferences.filter((reference) => !gone.includes(reference)) });
      return;
    }
    const isAwaited = this.store
      .all()
      .some(({ object }) =>
        gone.some(({ uid }) => uid === object.metadata.uid && isFinalizing(object, FOREGROUND)),
      );
    this.delete(entry, isAwaited && this.dependentsOf(entry.object).length > 0 ? 'Foreground' : undefined);
  }

  private finish(entry: Entry): void {
    const { name, uid } = entry.object.metadata;
    if (isFinalizing(entry.object, ORPHAN)) {
      for (const dependent of this.dependentsOf(entry.object)) {
        const others = dependent.object.metadata.ownerReferences?.filter((owner) => owner.uid !== uid);
        this.edit(dependent, { ownerReferences: others });
      }
      this.release(entry, ORPHAN);
    } else if (isFinalizing(entry.object, FOREGROUND)) {
      const blocks = ({ object }: Entry): boolean =>
        (object.metadata.ownerReferences ?? []).some(
          (owner) => owner.uid === uid && owner.blockOwnerDeletion,
        );
      if (!this.dependentsOf(entry.object).some(blocks)) this.release(entry, FOREGROUND);
    } else if (CustomResourceDefinition.is(entry.object) && isFinalizing(entry.object, CRD_CLEANUP)) {
      if (this.empty(({ kind }) => resourceName(kind) === name)) this.release(entry, CRD_CLEANUP);
    } else if (Namespace.is(entry.object)) {
      const isEmpty = this.empty(({ object }) => object.metadata.namespace === name);
      if (isEmpty && !entry.object.metadata.finalizers) this.store.remove(entry.kind, entry.object);
    }
  }

  /** Deletes what matches, and tells whether nothing did. */
  private empty(matches: (entry: Entry) => boolean): boolean {
    const content = this.store.all().filter(matches);
    for (const entry of content) this.delete(entry, undefined);
    return content.length === 0;
  }

  private dependentsOf({ metadata: { uid } }: KubeObject): Entry[] {
    return this.store
      .all()
      .filter(({ object }) => object.metadata.ownerReferences?.some((owner) => owner.uid === uid));
  }

  private delete({ kind, object }: Entry, propagation: string | undefined): void {
    deleteObject(this.store, kind, object, { now: this.clock.now(), propagation });
  }

  private release(entry: Entry, finalizer: string): void {
    this.edit(entry, { finalizers: entry.object.metadata.finalizers?.filter((name) => name !== finalizer) });
  }

  private edit({ kind, object }: Entry, metadata: Record<string, unknown>): void {
    const edited = withMetadata(object, metadata);
    if (isReadyToGo(edited)) this.store.remove(kind, edited);
    else this.store.put(kind, edited);
  }
}
