import type { Cache } from '../cache/cache';
import { Index } from '../cache/index-definition';
import type { Indexer } from '../cache/store';
import { type View, viewOf } from '../cache/view';
import type { Connection } from '../client/connection';
import { hasContent } from '../client/server-side-apply/claim';
import type { PruneOptions } from '../definition/context';
import { TerminalError } from '../errors';
import type { Kind } from '../kind/kind';
import type { FieldOwner } from '../object/field-owners';
import { childrenOf, stepsOf } from '../object/field-set';
import { isList, isRecord, stringAt, tryParseJson } from '../object/json';
import { keyOf, type KubeObject } from '../object/object';
import { controllerOf } from '../object/owner';
import type { ReconcileTools } from './context-factory';
import type { DeclaredViews } from './declared-views';
import type { ReconcileCall } from './hook';

/** The uids of the owner references that a field manager has set. */
function referencesSetBy({ fields }: FieldOwner): string[] {
  return childrenOf(childrenOf([fields], 'f:metadata'), 'f:ownerReferences')
    .flatMap(stepsOf)
    .flatMap((step) => stringAt(tryParseJson(step.slice(2)), 'uid') ?? []);
}

/** The record of fields names an object's owners too, and is kept beside a projection that has dropped them. */
function ownerUidsOf({ metadata }: KubeObject, record: readonly FieldOwner[] = []): string[] {
  const listed = metadata.ownerReferences?.map(({ uid }) => uid);
  return listed ?? [...new Set(record.flatMap(referencesSetBy))];
}

function belongsTo(uid: string, object: KubeObject, record: readonly FieldOwner[]): boolean {
  return controllerOf(object)?.uid === uid || ownerUidsOf(object, record).join() === uid;
}

/** Whether the server's record shows that one controller made the object for this owner, and for no other. */
function isMadeFor(
  uid: string,
  object: KubeObject,
  record: readonly FieldOwner[],
  controller: string,
): boolean {
  if (ownerUidsOf(object, record).join() !== uid) return false;
  const claimants = record.filter((manager) => referencesSetBy(manager).includes(uid));
  const ours = claimants.filter(({ manager, isApply }) => isApply && manager === controller);
  const others = claimants.filter(({ manager }) => manager !== controller);
  // Whoever applies a few fields to a sibling's child sets the reference as well.
  return ours.length > 0 && (others.length === 0 || (ours.some(hasContent) && !others.some(hasContent)));
}

/** TypeScript lets a result hold more than its type names, and a misspelt `only` would delete too much. */
function optionsIn(asked: true | PruneOptions): PruneOptions {
  if (asked === true) return {};
  const isValid = ([key, value]: [string, unknown]): boolean =>
    value === undefined ||
    (key === 'only' ? isList(value) : key === 'takeOver' && typeof value === 'boolean');
  if (isRecord(asked) && Object.entries(asked).every(isValid)) return asked;
  throw new TerminalError(
    '`prune` takes a boolean, or an object with the list `only` and the boolean `takeOver`',
  );
}

/** Deletes the children that a controller applied for an owner, and that a reconcile no longer wants. */
export class Pruner {
  private readonly byOwner: Indexer;
  private readonly warnedOf = new Set<View>();

  constructor(
    private readonly views: DeclaredViews,
    private readonly connection: Connection,
  ) {
    this.byOwner = (object) => ownerUidsOf(object, connection.fieldOwners.of(object));
  }

  /** One child that cannot be deleted keeps no other. */
  async prune(
    call: ReconcileCall,
    { cache, children }: ReconcileTools,
    asked: true | PruneOptions,
  ): Promise<void> {
    const { only, takeOver = false } = optionsIn(asked);
    const { uid } = call.object.metadata;
    const isObsolete = (child: KubeObject, record: readonly FieldOwner[] = []): boolean =>
      !child.metadata.deletionTimestamp &&
      (takeOver ? belongsTo(uid, child, record) : isMadeFor(uid, child, record, call.controller));

    const failures: unknown[] = [];
    for (const view of this.viewsFor(only)) {
      const { kind } = this.views.informerFor(view);
      const isWanted = children.wantedOf(kind);
      for (const child of this.childrenIn(view, call, cache).filter((found) => !isWanted(found))) {
        const record = this.connection.fieldOwners.of(child);
        if (record?.length === 0 && !takeOver) this.cannotTell(call, child);
        if (isObsolete(child, record))
          await this.delete(call, view.kind, child, isObsolete).catch((error: unknown) =>
            failures.push(error),
          );
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  /** The cache only names a suspect. The server's answer decides, and must still hold when the delete arrives. */
  private async delete(
    { context: { client }, ownersOf }: ReconcileCall,
    kind: Kind,
    cached: KubeObject,
    isObsolete: (child: KubeObject, record?: readonly FieldOwner[]) => boolean,
  ): Promise<void> {
    const live = await client.get(kind, cached);
    if (live?.metadata.uid !== cached.metadata.uid || !isObsolete(live, ownersOf(live))) return;
    const { uid, resourceVersion } = live.metadata;
    await client.delete(kind, live, { uid, resourceVersion });
  }

  private viewsFor(only: PruneOptions['only']): readonly View[] {
    const { declarations } = this.views;
    const { controller, owned } = declarations;
    if (owned.length === 0)
      throw new TerminalError(`controller "${controller}" returns \`prune\`, but has nothing in \`owns\``);
    const chosen = only?.map((source) => declarations.bound(viewOf(source))) ?? owned;
    const stranger = chosen.find((view) => !owned.some((declared) => declared.isIdenticalTo(view)));
    if (stranger) throw new TerminalError(`cannot prune ${stranger.toString()}: it is not in \`owns\``);
    return chosen;
  }

  private childrenIn(view: View, { object: owner, context }: ReconcileCall, cache: Cache): KubeObject[] {
    const { namespace, uid } = owner.metadata;
    const informer = this.views.informerFor(view);
    if (namespace && (informer.kind.scope === 'Cluster' || !informer.statusIn(namespace))) return [];
    if (view.mayLetGo && !this.warnedOf.has(view)) {
      this.warnedOf.add(view);
      context.log.warn('Cannot prune children that their view drops by `where` or by their status', {
        view: view.toString(),
      });
    }
    return cache.lookup(new Index(view, this.byOwner), uid, { namespace });
  }

  private cannotTell({ context }: ReconcileCall, child: KubeObject): void {
    if (!this.connection.isNews(`unprunable ${child.metadata.uid}`)) return;
    context.log.warn('Cannot tell who made a child, since it has no managedFields; not pruning it', {
      child: `${child.kind} ${keyOf(child)}`,
    });
  }
}
