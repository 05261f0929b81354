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

/**
 * Throws unless one of a controller's informers of that kind will hold the child. Before the write, only what the
 * manifest spells out can tell. The rest shows in the `stored` answer.
 */
export function assertFollowed(informers: readonly Informer[], child: Manifest, stored?: KubeObject): void {
  const follows = (informer: Informer): boolean => {
    if (!informer.statusIn(child.metadata.namespace)) return false;
    if (informer.store.get(keyOf(stored ?? child))) return true;
    return stored ? holds(informer, stored) : informer.view.maySelect(child);
  };
  if (informers.some(follows)) return;
  const views = informers.map(({ view }) => view.toString()).join(' or ');
  throw new TerminalError(
    `${child.kind} ${keyOf(child)} is outside the view ${views} in \`owns\`, so it would never be repaired: ` +
      "give it the view's labels and a watched namespace, or widen the view",
  );
}
