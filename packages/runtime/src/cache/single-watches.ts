import type { Connection } from '../client/connection';
import type { Kind } from '../kind/kind';
import { stringAt } from '../object/json';
import type { KubeObject } from '../object/object';
import { hasReached } from '../object/resource-version';
import { ListWatch } from './list-watch';
import { View } from './view';

/** Each takes a connection. Beyond them, the backoff of the failed reconcile finds the change. */
const MAX_WATCHES = 64;
const MIN_WATCH_MS = 10_000;

/** Short-lived watches of objects that no view selects, and that a reconcile waits for. */
export class SingleWatches {
  private open = 0;

  constructor(private readonly connection: Connection) {}

  /** Calls back when the object has changed since this version. Returns a function that ends the watch. */
  add(kind: Kind, { metadata }: KubeObject, onChange: () => void): () => void {
    if (this.open === MAX_WATCHES) return () => undefined;
    this.open++;
    const stop = new AbortController();
    const view = new View(kind, { fields: { 'metadata.name': metadata.name }, metadataOnly: true });
    const { clock } = this.connection.env;
    const startedAt = clock.monotonic();
    const ended = (): void => {
      this.open--;
      // The reconcile opens the next one. After one that failed at once, that would spin.
      if (!stop.signal.aborted && clock.monotonic() - startedAt > MIN_WATCH_MS) onChange();
    };
    // From "0" it first reports the present, since the object's own version may have left the server's history.
    new ListWatch(this.connection, view, metadata.namespace ?? '')
      .watch({
        from: '0',
        signal: stop.signal,
        idleLimit: () => this.connection.env.timing.watchIdleTimeout,
        onOpen: () => undefined,
        onEvent: ({ type, object }) => {
          const version = stringAt(object, 'metadata', 'resourceVersion') ?? '';
          if (type === 'DELETED' || (type !== 'BOOKMARK' && !hasReached(metadata.resourceVersion, version)))
            onChange();
        },
      })
      .then(ended, ended);
    return () => stop.abort();
  }
}
