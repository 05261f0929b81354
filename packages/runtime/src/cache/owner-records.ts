import type { Kind } from '../kind/kind';
import type { KubeObject } from '../object/object';

/** Decides for which of an informer's objects `managedFields` are worth their memory. */
export class OwnerRecords {
  private wantsAll = false;
  private readonly writers = new Set<string>();
  private readonly ownerKinds = new Set<string>();

  constructor(private readonly kind: Kind) {}

  /** For a controller that writes the kind. */
  keepFor(controller: string): void {
    this.writers.add(controller);
    if (!this.kind.builtIn) this.keepAll();
  }

  /** For the objects that name an owner of this kind, whoever wrote them. */
  keepForChildrenOf({ kind }: Kind): void {
    this.ownerKinds.add(kind);
  }

  keepAll(): void {
    this.wantsAll = true;
  }

  wants({ metadata: { managedFields = [], ownerReferences = [] } }: KubeObject): boolean {
    const { writers, ownerKinds } = this;
    if (this.wantsAll || writers.size + ownerKinds.size === 0) return this.wantsAll;
    const isOfInterest = ({ manager = '', operation }: (typeof managedFields)[number]): boolean =>
      [...writers].some((writer) => operation === 'Apply' || manager.startsWith(writer));
    return (
      managedFields.length === 0 ||
      managedFields.some(isOfInterest) ||
      ownerReferences.some(({ kind }) => ownerKinds.has(kind))
    );
  }
}
