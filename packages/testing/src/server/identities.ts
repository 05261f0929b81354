import { jsonHash, type Kind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';

const SUFFIX_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';
const MAX_PREFIX_LENGTH = 58;

/** Makes uids and generated names from what they name, so that they do not depend on the order of writes. */
export class Identities {
  private readonly uses = new Map<string, number>();

  uid(kind: Kind, key: string): string {
    return this.next(`uid ${resourceName(kind)} ${key}`).replace(
      /^(.{8})(.{4}).(.{3}).(.{3})/,
      '$1-$2-4$3-8$4-',
    );
  }

  name(kind: Kind, namespace: string | undefined, prefix: string): string {
    const bytes = Buffer.from(this.next(`name ${resourceName(kind)} ${namespace ?? ''} ${prefix}`), 'hex');
    const suffix = [...bytes.subarray(0, 5)].map((byte) =>
      SUFFIX_ALPHABET.charAt(byte % SUFFIX_ALPHABET.length),
    );
    return prefix.slice(0, MAX_PREFIX_LENGTH) + suffix.join('');
  }

  private next(subject: string): string {
    const use = (this.uses.get(subject) ?? 0) + 1;
    this.uses.set(subject, use);
    return jsonHash([subject, use]);
  }
}
