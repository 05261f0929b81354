import { randomUUID } from 'node:crypto';
import {
  type Client,
  isRecord,
  type Kind,
  type KubeObject,
  type ListOptions,
  type Manifest,
  type Modification,
  type ObjectRef,
  type Patch,
  type Scale,
  type ScalePatchOptions,
  type Stored,
  SubjectAccessReview,
} from '@evenkeel/runtime';
import { isKubeObject, mergePatch, nameOf } from '@evenkeel/runtime/internal';
import type { Draft } from './draft';

/** Long ago, so that nothing waits for what follows the making of an object. */
const CREATED = '1970-01-01T00:00:00Z';

const unrehearsed = (what: string): Promise<never> =>
  Promise.reject(new TypeError(`${what} cannot be rehearsed`));

/** Reads from the server, and writes to a draft. It has no way to change the cluster. */
export class DraftClient implements Client {
  constructor(
    private readonly server: Client,
    private readonly draft: Draft,
  ) {}

  async get<T extends KubeObject>(kind: Kind<T>, ref: ObjectRef): Promise<T | undefined> {
    const write = this.draft.writeOf(kind, ref);
    if (!write) return this.server.get(kind, ref);
    return write.object && kind.is(write.object) ? write.object : undefined;
  }

  /** The lists of a start look for what others hold, so they need not show its own writes. */
  readonly list: Client['list'] = <T extends KubeObject>(kind: Kind<T>, options?: ListOptions) =>
    this.server.list(kind, options);

  discover(apiVersion: string): Promise<Kind[]> {
    return this.server.discover(apiVersion);
  }

  /** A review is a question, which the server answers and does not store. */
  create<M extends Manifest>(manifest: M): Promise<Stored<M>> {
    return manifest.kind === SubjectAccessReview.kind ? this.server.create(manifest) : this.apply(manifest);
  }

  apply<M extends Manifest>(manifest: M): Promise<Stored<M>> {
    return Promise.resolve(this.store(manifest));
  }

  async modify<T extends KubeObject>(
    kind: Kind<T>,
    ref: ObjectRef,
    change: Modification<T>,
  ): Promise<T | undefined> {
    const current = await this.get(kind, ref);
    const wanted = change(current);
    if (wanted === undefined) return current;
    if (wanted === null) this.draft.remove(kind, ref);
    else
      this.store({
        ...current,
        ...wanted,
        metadata: { ...current?.metadata, ...wanted.metadata, ...nameOf(ref) },
      });
    return this.get(kind, ref);
  }

  patch(kind: Kind, ref: ObjectRef, patch: Patch, options: ScalePatchOptions): Promise<Scale>;
  patch<T extends KubeObject>(kind: Kind<T>, ref: ObjectRef, patch: Patch): Promise<T>;
  async patch(kind: Kind, ref: ObjectRef, patch: Patch): Promise<KubeObject> {
    const patched = isRecord(patch) && mergePatch(await this.get(kind, ref), patch);
    return isKubeObject(patched) ? this.draft.put(patched) : unrehearsed(`this patch of a ${kind.kind}`);
  }

  delete(kind: Kind, ref: ObjectRef): Promise<boolean> {
    this.draft.remove(kind, ref);
    return Promise.resolve(true);
  }

  readonly update = (): Promise<never> => unrehearsed('an update');
  readonly updateStatus = this.update;
  readonly createSubresource = (): Promise<never> => unrehearsed('a subresource');
  readonly scale = this.createSubresource;
  readonly evict = this.createSubresource;
  readonly exec = this.createSubresource;
  readonly getScale: Client['getScale'] = (...args) => this.server.getScale(...args);
  readonly logs: Client['logs'] = (...args) => this.server.logs(...args);
  readonly logLines: Client['logLines'] = (...args) => this.server.logLines(...args);

  private store<M extends Manifest>(manifest: M): Stored<M>;
  private store(manifest: Manifest): KubeObject {
    const assigned = { uid: randomUUID(), resourceVersion: '', creationTimestamp: CREATED };
    return this.draft.put({
      ...manifest,
      metadata: { ...assigned, ...manifest.metadata, ...nameOf(manifest) },
    });
  }
}
