import type { Kind, KubeObject } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import type { ResourceRequest } from '../api/request';
import { present, requestedSelection, type Selection } from './selection';
import { StatusError } from '../api/status-error';
import { asVersion, atRevision, type Change, type Store } from '../storage/store';

/** One open watch: the body of its response, fed by the store. */
export class Watch implements AsyncIterable<Uint8Array> {
  readonly kind: Kind;
  private readonly selects: Selection;
  private readonly unsubscribe: () => void;
  private readonly ready: string[] = [];
  private readonly heldBack: Change[] = [];
  private ending: { readonly error?: Error } | undefined;
  private wake: (() => void) | undefined;

  constructor(
    private readonly request: ResourceRequest,
    store: Store,
    private readonly isHeld: () => boolean,
  ) {
    const { resource, query } = request;
    this.kind = resource.kind;
    this.selects = requestedSelection(request);
    const from = Number(query.get('resourceVersion'));
    if (from > 0) {
      for (const change of store.changesSince(from)) this.offer(change);
    } else {
      for (const object of store.list(this.kind).filter(this.selects)) this.sendObject('ADDED', object);
    }
    if (query.get('sendInitialEvents') === 'true') {
      const metadata = {
        resourceVersion: String(store.revision),
        annotations: { 'k8s.io/initial-events-end': 'true' },
      };
      this.send('BOOKMARK', { apiVersion: this.kind.apiVersion, kind: this.kind.kind, metadata });
    }
    this.unsubscribe = store.subscribe((change) => this.offer(change));
  }

  get isOpen(): boolean {
    return this.ending === undefined;
  }

  /** Sends what was held back, unless it is still held. */
  flush(): void {
    if (this.isHeld()) return;
    for (const { before, after, revision } of this.heldBack.splice(0)) {
      const was = before && this.selects(before) ? before : undefined;
      if (after && this.selects(after)) this.sendObject(was ? 'MODIFIED' : 'ADDED', after);
      else if (was) this.sendObject('DELETED', atRevision(was, revision));
    }
  }

  /** With an error, the connection breaks. What was held back is lost either way. */
  end(error?: Error): void {
    this.ending ??= { error };
    this.heldBack.length = 0;
    this.unsubscribe();
    this.wake?.();
  }

  expire(): void {
    this.send('ERROR', new StatusError(410, 'Expired', 'too old resource version').toStatus());
    this.end();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    try {
      while (this.ready.length > 0 || !this.ending) {
        if (this.ready.length > 0) yield Buffer.from(this.ready.splice(0).join(''));
        else await new Promise<void>((resolve) => (this.wake = resolve));
      }
      if (this.ending.error) throw this.ending.error;
    } finally {
      this.end();
    }
  }

  private offer(change: Change): void {
    if (resourceName(change.kind) !== resourceName(this.kind)) return;
    this.heldBack.push(change);
    this.flush();
  }

  private sendObject(type: string, object: KubeObject): void {
    this.send(type, present(this.request, asVersion(this.kind, object)));
  }

  private send(type: string, object: object): void {
    this.ready.push(`${JSON.stringify({ type, object })}\n`);
    this.wake?.();
  }
}
