import type { Kind } from '../kind/kind';
import { jsonHash } from '../object/json';
import type { KubeObject } from '../object/object';
import { isLabelValue } from '../selector/labels';
import { type OwnLabel, type Source, type View, viewOf } from './view';

/** A pure memo, so that `own(Secret)` is the same view wherever it is written. */
const ownViews = new WeakMap<View, View>();

/**
 * For `owns`: the part of a kind or a view that holds only the controller's own children. The server sends no
 * others, since they lack a label that the client puts on each child. Read it with `cache.get(own(Secret), ref)`.
 */
export function own<T extends KubeObject>(source: Source<T>): View<T>;
export function own(source: Source): View {
  const view = viewOf(source);
  if (view.isOwn) return view;
  const narrowed = ownViews.get(view) ?? view.ownedUnder(undefined);
  ownViews.set(view, narrowed);
  return narrowed;
}

/**
 * The key lets two controllers label one object. The value tells apart two operators whose controllers share a
 * name, and has no version, so that it outlives one. Stored objects hold both: they must never change.
 */
export function ownLabelOf(controller: string, { group, kind }: Kind): OwnLabel {
  const owner = group ? `${kind}.${group}` : kind;
  return { key: `owned.evenkeel.dev/${controller}`, value: isLabelValue(owner) ? owner : jsonHash(owner) };
}
