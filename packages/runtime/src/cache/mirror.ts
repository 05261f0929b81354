import { jsonEqual } from '../object/json';
import type { KubeObject } from '../object/object';
import { compareVersions, hasReached } from '../object/resource-version';
import type { Clock } from '../time/clock';
import type { Steps } from '../time/slices';
import type { Store } from './store';

/** Something happened to one key. With neither `before` nor `after`, an own write had already covered it. */
export interface Change {
  readonly key: string;
  readonly before?: KubeObject;
  readonly after?: KubeObject;
  /** The version that caused it, where one is known. */
  readonly version?: string;
  /** True for the objects of the first list. */
  readonly initial?: boolean;
}

/** One object's state at one version. `object` is undefined when it is gone or outside the view. */
export interface Sighting {
  readonly key: string;
  readonly uid: string;
  readonly version: string;
  readonly object: KubeObject | undefined;
}

/** Own writes to one key that the watch has not reached yet. */
interface Overlay {
  readonly latest: string;
  readonly versions: readonly string[];
  readonly sequence: number;
  /** What the watch last said, which shows again when the overlay retires. */
  underneath: KubeObject | undefined;
}

/** Far longer than a watch that is making progress lags behind. */
const TOMBSTONE_LIFETIME_MS = 600_000;

/**
 * Keeps a store equal to what one watch reports, with this process's own writes on top. The store
 * holds the combined state, so gets, lists and indexes all see those writes at no further cost.
 */
export class Mirror {
  private position = '';
  private listed = false;
  private writes = 0;
  private readonly overlays = new Map<string, Overlay>();
  /** When each uid was deleted. A uid returns only when etcd is restored, which a later list shows. */
  private readonly tombstones = new Map<string, number>();

  constructor(
    private readonly store: Store,
    /** Empty for all namespaces. */
    private readonly namespace: string,
    private readonly emit: (change: Change) => void,
    private readonly clock: Clock,
    /** True for a projection, whose objects often get a new version and nothing else. */
    private readonly comparesContent = false,
    /** False for the keys that other replicas hold. */
    private readonly keeps: (key: string) => boolean = () => true,
  ) {}

  /** Call before a consistent list starts, and call the result with what it found. */
  beginList(): (listed: ReadonlyMap<string, KubeObject>, version: string) => Steps {
    const writesBefore = this.writes;
    const deletedBefore = new Set(this.tombstones.keys());
    return (listed, version) => this.takeList(listed, version, writesBefore, deletedBefore);
  }

  /** Readers see a later list all at once. They wait for the first, so that may come in steps. */
  private *takeList(
    listed: ReadonlyMap<string, KubeObject>,
    version: string,
    writesBefore: number,
    deletedBefore: ReadonlySet<string>,
  ): Steps {
    const differing: string[] = [];
    for (const key of this.store.keys(this.namespace)) {
      if (!listed.has(key)) differing.push(key);
      yield;
    }
    for (const [key, object] of listed) {
      if (deletedBefore.has(object.metadata.uid)) this.tombstones.delete(object.metadata.uid);
      if (object !== this.store.get(key)) differing.push(key);
      yield;
    }

    const initial = !this.listed;
    this.position = version;
    for (const key of differing.concat([...this.overlays.keys()])) {
      const object = this.unlessDeleted(listed.get(key));
      const overlay = this.overlays.get(key);
      if (overlay && overlay.sequence > writesBefore && !hasReached(version, overlay.latest))
        overlay.underneath = object;
      else {
        // The list skips events, so someone else's change may hide behind the own write.
        if (this.overlays.delete(key)) this.emit({ key });
        this.show(key, object, object?.metadata.resourceVersion, initial);
      }
      if (initial) yield;
    }
    this.listed = true;
  }

  /** An event from the watch. */
  observe({ key, uid, version, object: reported }: Sighting): void {
    const object = this.unlessDeleted(reported);
    const overlay = this.overlays.get(key);
    if (overlay && (compareVersions(version, overlay.latest) ?? 0) < 0) {
      overlay.underneath = object;
      // The own write merged with this change, but the writer decided without having seen it.
      if (!overlay.versions.includes(version) && !this.tombstones.has(uid)) this.emit({ key, version });
    } else {
      this.overlays.delete(key);
      this.show(key, object, version);
    }
    this.advance(version);
  }

  /** The watch has reported everything up to this version. */
  advance(version: string): void {
    this.position = version;
    // Both maps are in order of age, so the first entry that must stay ends the search.
    for (const [key, overlay] of this.overlays) {
      if (!hasReached(version, overlay.latest)) break;
      this.overlays.delete(key);
      this.show(key, overlay.underneath);
    }
    for (const [uid, deletedAt] of this.tombstones) {
      if (this.clock.monotonic() - deletedAt < TOMBSTONE_LIFETIME_MS) break;
      this.tombstones.delete(uid);
    }
  }

  /** The response to an own write. */
  wrote({ key, version, object }: Sighting): void {
    const earlier = this.overlays.get(key);
    if (hasReached(this.position, version) || (earlier && hasReached(earlier.latest, version))) return;
    this.overlays.delete(key);
    this.overlays.set(key, {
      latest: version,
      versions: [...(earlier?.versions ?? []), version],
      sequence: ++this.writes,
      underneath: earlier ? earlier.underneath : this.store.get(key),
    });
    this.show(key, this.unlessDeleted(object), version);
  }

  /** An own delete, whose response carries no version. */
  deleted(key: string, uid: string): void {
    if (!this.tombstones.has(uid)) this.tombstones.set(uid, this.clock.monotonic());
    const overlay = this.overlays.get(key);
    if (overlay) overlay.underneath = this.unlessDeleted(overlay.underneath);
    this.show(key, this.unlessDeleted(this.store.get(key)));
  }

  /** The server's history may have been replaced, so no version seen so far orders what comes. A list must follow. */
  forgetVersions(): void {
    this.position = '';
    for (const key of this.overlays.keys()) this.emit({ key });
    this.overlays.clear();
  }

  /** Empties the store of this namespace, for a kind or a namespace that went away. */
  clear(): void {
    this.overlays.clear();
    this.tombstones.clear();
    this.position = '';
    for (const key of this.store.keys(this.namespace)) this.show(key, undefined);
    this.listed = false;
  }

  /** Drops what `keeps` no longer accepts. */
  evict(): void {
    for (const key of this.store.keys(this.namespace)) if (!this.keeps(key)) this.show(key, undefined);
  }

  private unlessDeleted(object: KubeObject | undefined): KubeObject | undefined {
    return object && this.tombstones.has(object.metadata.uid) ? undefined : object;
  }

  private show(key: string, object: KubeObject | undefined, version?: string, initial?: boolean): void {
    const after = this.keeps(key) ? object : undefined;
    const before = this.store.get(key);
    const isSameVersion = before?.metadata.resourceVersion === after?.metadata.resourceVersion;
    // After etcd is restored, one version can stand for two states.
    if (isSameVersion && jsonEqual(before, after)) return;
    this.store.set(key, after);
    if (this.comparesContent && before && after && jsonEqual(unversioned(before), unversioned(after))) return;
    this.emit({ key, before, after, version: isSameVersion ? undefined : version, initial });
  }
}

function unversioned(object: KubeObject): unknown {
  return { ...object, metadata: { ...object.metadata, resourceVersion: undefined } };
}
