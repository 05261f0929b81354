import type { Scanner } from './scanner';

const SLOT_BITS = 11;
const MAX_LENGTH = 128;
/** Odd, with well-mixed bits. */
const MIX = 0x9e3779b1 | 0;

/** Short strings that were read lately, so that a name or a constant is held once. A newer one takes the slot. */
export class StringTable {
  private readonly slots = new Array<string>(2 ** SLOT_BITS).fill('');

  read(scanner: Scanner): string {
    scanner.peek();
    const { bytes, words, at: quote } = scanner;
    if (!scanner.skipString()) return String(scanner.parseFrom(quote));
    const start = quote + 1;
    const end = scanner.at - 1;
    const length = end - start;
    if (length < 2 || length > MAX_LENGTH) return bytes.toString('latin1', start, end);

    // Its two ends tell most strings apart. They take in the quotes, so that two characters are enough.
    const hash = Math.imul(Math.imul(words.getInt32(quote) + length, MIX) ^ words.getInt32(end - 3), MIX);
    const slot = hash >>> (32 - SLOT_BITS);
    const known = this.slots[slot] ?? '';
    let isSame = known.length === length;
    for (let i = 0; isSame && i < length; i++) isSame = known.charCodeAt(i) === bytes[start + i];
    return isSame ? known : (this.slots[slot] = bytes.toString('latin1', start, end));
  }
}
