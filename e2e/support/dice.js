const { createHash } = require('node:crypto');

const SYLLABLES = 'ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu an el ir on us'.split(' ');
const STARTED = Date.parse('2026-01-01T00:00:00Z');

/** Random values that are the same in every run with one seed. */
class Dice {
  constructor(seed) {
    this.state = (createHash('sha256').update(seed).digest().readUInt32LE() % (2 ** 31 - 2)) + 1;
  }

  between(least, most) {
    this.state = (this.state * 48_271) % (2 ** 31 - 1);
    return least + (this.state % (most - least + 1));
  }

  oneOf(...choices) {
    return choices[this.between(0, choices.length - 1)];
  }

  /** Undefined, which JSON leaves out, in the other cases. */
  maybe(percent, make) {
    return this.between(1, 100) <= percent ? make() : undefined;
  }

  /** Undefined for none, as Go leaves out an empty list. */
  some(least, most, make) {
    const count = this.between(least, most);
    return count > 0 ? Array.from({ length: count }, (_, index) => make(index)) : undefined;
  }

  word() {
    return this.some(2, 4, () => this.oneOf(...SYLLABLES)).join('');
  }

  words(most, separator) {
    return this.some(1, most, () => this.word()).join(separator);
  }

  hex(length) {
    return this.some(length, length, () => this.between(0, 15).toString(16)).join('');
  }

  uid() {
    return [8, 4, 4, 4, 12].map((length) => this.hex(length)).join('-');
  }

  address() {
    return `10.${this.some(3, 3, () => this.between(1, 250)).join('.')}`;
  }

  time() {
    return new Date(STARTED + this.between(0, 10_000_000) * 1000).toISOString().replace('.000', '');
  }
}

module.exports = { Dice };
