import { LRUCache } from 'lru-cache';
import { type FieldSet, LEAF } from './field-set';
import { isDeeperThan, isList, isRecord, stringAt, tryParseJson, valueAt } from './json';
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
  private readonly unread = new WeakMap<KubeObject, KubeObject>();
  private readonly sets = new LRUCache<string, FieldSet>({
    maxSize: REMEMBERED_SETS,
    sizeCalculation: (_, text) => text.length,
  });

  /** Undefined when it was not recorded, which says nothing about the object. */
  of(object: KubeObject | undefined): readonly FieldOwner[] | undefined {
    const source = object && this.unread.get(object);
    if (source) {
      this.unread.delete(object);
      this.record(object, source);
    }
    return object && this.byObject.get(object);
  }

  /** For an answer, which is short-lived and seldom asked about. */
  recordOnDemand(object: KubeObject, source: KubeObject): void {
    this.unread.set(object, source);
  }

  /** `source` is the object as the server sent it. Nothing is recorded if its entries were not parsed. */
  record(object: KubeObject, source: KubeObject): void {
    const entries = valueAt(source.metadata, 'managedFields') ?? [];
    if (!isList(entries) || isDeeperThan(entries, MAX_DEPTH)) return;
    this.byObject.set(
      object,
      entries.map((entry) => ({
        manager: stringAt(entry, 'manager') ?? '',
        isApply: stringAt(entry, 'operation') === 'Apply',
        subresource: stringAt(entry, 'subresource'),
        apiVersion: stringAt(entry, 'apiVersion'),
        fields: this.shared(valueAt(entry, 'fieldsV1')),
      })),
    );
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
