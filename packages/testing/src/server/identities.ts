import { jsonHash, keyOf, type Kind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import type { Store } from '../storage/store';

const SUFFIX_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';
const MAX_PREFIX_LENGTH = 58;

function increment(counts: Map<string, number>, id: string): number {
  const count = (counts.get(id) ?? 0) + 1;
  counts.set(id, count);
  return count;
}

/** Makes uids and generated names from what they name, so that they do not depend on the order of other writes. */
export class Identities {
  private readonly deletions = new Map<string, number>();
  private readonly generated = new Map<string, number>();

  constructor(store: Store) {
    store.subscribe(({ kind, before, after }) => {
      if (before && !after) increment(this.deletions, `${resourceName(kind)} ${keyOf(before)}`);
    });
  }

  uid(kind: Kind, key: string): string {
    const id = `${resourceName(kind)} ${key}`;
    return jsonHash([id, this.deletions.get(id)]).replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
  }

  name(kind: Kind, namespace: string | undefined, prefix: string): string {
    const id = `${resourceName(kind)} ${namespace ?? ''}/${prefix}`;
    const bytes = Buffer.from(jsonHash([id, increment(this.generated, id)]), 'hex').subarray(0, 5);
    const suffix = [...bytes].map((byte) => SUFFIX_ALPHABET.charAt(byte % SUFFIX_ALPHABET.length));
    return prefix.slice(0, MAX_PREFIX_LENGTH) + suffix.join('');
  }
}
