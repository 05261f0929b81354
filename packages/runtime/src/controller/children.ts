import { NotCachedError } from '../cache/cache';
import type { Informer } from '../cache/informer';
import { keyOf, type KubeObject, type Manifest } from '../object/object';
import { TerminalError } from './errors';

/** A view may let go of a child whose status says that it is done, so the status alone is no mistake. */
function holds({ view }: Informer, child: KubeObject): boolean {
  return [child, { ...child, status: undefined }].some((object) => {
    try {
      return view.selects(object) && view.shape(object) !== undefined;
    } catch {
      // The informer reports a function that throws.
      return true;
    }
  });
}

function watching(informers: readonly Informer[], { metadata }: Manifest): Informer[] {
  return informers.filter((informer) => informer.statusIn(metadata.namespace));
}

/** By what the manifest spells out. */
export function seemsFollowed(informers: readonly Informer[], child: Manifest): boolean {
  return watching(informers, child).some(
    ({ store, view }) => store.get(keyOf(child)) ?? view.maySelect(child),
  );
}

/** Throws unless one of a controller's informers of that kind holds the child, or will. */
export function assertFollowed(informers: readonly Informer[], child: KubeObject): void {
  const candidates = watching(informers, child);
  if (candidates.some((informer) => informer.store.get(keyOf(child)) ?? holds(informer, child))) return;
  const views = informers.map(({ view }) => view.toString()).join(' or ');
  const problem = `${child.kind} ${keyOf(child)} is outside the view ${views} in \`owns\`, so it would never be repaired`;
  // Retried, since the namespace may come to be watched.
  if (candidates.length === 0) throw new NotCachedError(`${problem}: its namespace is not watched`);
  throw new TerminalError(`${problem}: give it the view's labels, or widen the view`);
}
