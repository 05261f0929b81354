import { LRUCache } from 'lru-cache';
import { type FieldSet, LEAF } from './field-set';
import { isDeeperThan, isList, isRecord, mapValues, stringAt, tryParseJson, valueAt } from './json';
import type { KubeObject } from './object';

/** One entry of `managedFields`, without its time. */
export interface FieldOwner {
  readonly manager: string;
  readonly isApply: boolean;
  readonly subresource: string | undefined;
  readonly apiVersion: string | undefined;
  readonly fields: FieldSet;
}

/** In characters of their JSON. */
const REMEMBERED_SETS = 1_000_000;
/** The server stores thousands of levels, and one such object must not overflow the stack of a whole watch. */
const MAX_DEPTH = 200;

/** Go and JavaScript escape different characters, and steps are compared as text. */
function canonical(step: string): string {
  const value = /^[kv]:/.test(step) ? tryParseJson(step.slice(2)) : undefined;
  return value === undefined ? step : step.slice(0, 2) + JSON.stringify(value);
}

/** Keeps the server's record of who owns which field beside the objects, which share its equal parts. */
export class FieldOwners {
  private readonly byObject = new WeakMap<KubeObject, readonly FieldOwner[]>();
  private readonly unread = new WeakMap<KubeObject, unknown>();
  private readonly sets = new LRUCache<string, FieldSet>({
    maxSize: REMEMBERED_SETS,
    sizeCalculation: (_, text) => text.length,
  });

  /** Undefined when it was not recorded, which says nothing about the object. */
  of(object: KubeObject | undefined): readonly FieldOwner[] | undefined {
    if (!object) return undefined;
    const entries = this.unread.get(object);
    if (entries !== undefined) {
      this.unread.delete(object);
      const owners = this.read(entries);
      if (owners) this.byObject.set(object, owners);
    }
    return this.byObject.get(object);
  }

  /** `source` is the object as the server sent it. Most records are never asked for, so none is read before. */
  record(object: KubeObject, source: KubeObject): void {
    if (!this.byObject.has(object)) this.unread.set(object, source.metadata.managedFields ?? []);
  }

  private read(entries: unknown): FieldOwner[] | undefined {
    if (!isList(entries)) return undefined;
    const owners: FieldOwner[] = [];
    for (const entry of entries) {
      const roots = valueAt(entry, 'fieldsV1');
      const sets = mapValues(isRecord(roots) ? roots : LEAF, (root) => this.rootOf(root));
      if (Object.values(sets).includes(undefined)) return undefined;
      owners.push({
        manager: stringAt(entry, 'manager') ?? '',
        isApply: stringAt(entry, 'operation') === 'Apply',
        subresource: stringAt(entry, 'subresource'),
        apiVersion: stringAt(entry, 'apiVersion'),
        fields: sets,
      });
    }
    return owners;
  }

  /** The set below a top-level field, which a watch leaves as text. Undefined if it is too deep. */
  private rootOf(given: unknown): FieldSet | undefined {
    const known = typeof given === 'string' ? this.sets.get(given) : undefined;
    if (known) return known;
    const node = typeof given === 'string' ? tryParseJson(given) : given;
    return isDeeperThan(node, MAX_DEPTH) ? undefined : this.shared(node);
  }

  private shared(node: unknown): FieldSet {
    if (!isRecord(node) || Object.keys(node).length === 0) return LEAF;
    const text = JSON.stringify(node);
    const known = this.sets.get(text);
    if (known) return known;
    const fields = Object.fromEntries(
      Object.entries(node).map(([step, child]) => [canonical(step), this.shared(child)]),
    );
    this.sets.set(text, fields);
    return fields;
  }
}

/** The entry that holds what a manager last applied. */
export function appliedBy(manager: string, owners: readonly FieldOwner[] = []): FieldOwner | undefined {
  return owners.find((owner) => owner.isApply && owner.manager === manager && !owner.subresource);
}
