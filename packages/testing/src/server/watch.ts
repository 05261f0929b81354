import { keyOf, type Kind, type KubeObject } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import type { ResourceRequest } from '../api/request';
import { present, requestedSelection, type Selection } from './selection';
import { StatusError } from '../api/status-error';
import { asVersion, atRevision, type Change, type Store } from '../storage/store';

/** Decides where a watch starts to lag. It is for the pacer to end the lag. */
export interface Pacer {
  /** The revision at which a watch that opens now could as well have opened, if there is an earlier one. */
  earliestStart(watch: Watch): number | undefined;
  lagsFrom(change: Change, watch: Watch): boolean;
}

/** The objects as they were before these changes. */
function rewound(objects: readonly KubeObject[], changes: readonly Change[]): KubeObject[] {
  const byKey = new Map(objects.map((object) => [keyOf(object), object]));
  for (const { before, after } of [...changes].reverse()) {
    if (before) byKey.set(keyOf(before), before);
    else if (after) byKey.delete(keyOf(after));
  }
  return [...byKey.values()];
}

/** One open watch: the body of its response, fed by the store. */
export class Watch implements AsyncIterable<Uint8Array> {
  readonly kind: Kind;
  /** The changes that it has yet to send. */
  readonly heldBack: Change[] = [];
  isLagging = false;
  private readonly selects: Selection;
  private readonly unsubscribe: () => void;
  private readonly ready: string[] = [];
  private ending: { readonly error?: Error } | undefined;
  private wake: (() => void) | undefined;

  constructor(
    private readonly request: ResourceRequest,
    store: Store,
    private readonly isHeld: () => boolean,
    private readonly pacer?: Pacer,
  ) {
    const { resource, query } = request;
    this.kind = resource.kind;
    this.selects = requestedSelection(request);
    const from = Number(query.get('resourceVersion'));
    const isList = query.get('sendInitialEvents') === 'true';
    if (from > 0) {
      for (const change of store.changesSince(from)) this.offer(change);
    } else {
      if (isList) this.lagBehindThePast(store);
      for (const object of rewound(store.list(this.kind), this.heldBack).filter(this.selects))
        this.sendObject('ADDED', object);
    }
    if (isList) {
      const [missed] = this.heldBack;
      const metadata = {
        resourceVersion: String(missed ? missed.revision - 1 : store.revision),
        annotations: { 'k8s.io/initial-events-end': 'true' },
      };
      this.send('BOOKMARK', { apiVersion: this.kind.apiVersion, kind: this.kind.kind, metadata });
    }
    this.unsubscribe = store.subscribe((change) => this.offer(change));
  }

  get isOpen(): boolean {
    return this.ending === undefined;
  }

  /** What it selects, the same in every run. */
  get id(): string {
    const { namespace, query } = this.request;
    return [
      resourceName(this.kind),
      namespace,
      query.get('labelSelector'),
      query.get('fieldSelector'),
    ].join();
  }

  /** Sends what was held back, unless it is still held. */
  flush(): void {
    if (!this.isLagging) this.sendHeldBack(Infinity);
  }

  /** Sends so many of the changes that it lags behind. The lag ends with the last. */
  catchUp(count = Infinity): void {
    this.isLagging = count < this.heldBack.length && !this.isHeld();
    this.sendHeldBack(count);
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

  private concerns({ kind, before, after }: Change): boolean {
    if (resourceName(kind) !== resourceName(this.kind)) return false;
    return [after, before].some((object) => object !== undefined && this.selects(object));
  }

  private lagBehindThePast(store: Store): void {
    const start = this.pacer?.earliestStart(this);
    if (start === undefined) return;
    for (const change of store.changesSince(start).filter((one) => this.concerns(one))) {
      this.isLagging ||= this.pacer?.lagsFrom(change, this) ?? false;
      if (this.isLagging) this.heldBack.push(change);
    }
  }

  private offer(change: Change): void {
    if (!this.concerns(change)) return;
    this.isLagging ||= this.pacer?.lagsFrom(change, this) ?? false;
    this.heldBack.push(change);
    this.flush();
  }

  private sendHeldBack(count: number): void {
    if (this.isHeld()) return;
    for (const { before, after, revision } of this.heldBack.splice(0, count)) {
      const was = before && this.selects(before) ? before : undefined;
      if (after && this.selects(after)) this.sendObject(was ? 'MODIFIED' : 'ADDED', after);
      else if (was) this.sendObject('DELETED', atRevision(was, revision));
    }
  }

  private sendObject(type: string, object: KubeObject): void {
    this.send(type, present(this.request, asVersion(this.kind, object)));
  }

  private send(type: string, object: object): void {
    this.ready.push(`${JSON.stringify({ type, object })}\n`);
    this.wake?.();
  }
}
