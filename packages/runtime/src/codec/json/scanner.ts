const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const ZERO = 0x30;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
export const PUNCTUATION = { QUOTE, COLON, OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE };

const ESCAPES = [...Buffer.from('"\\/bfnrt')];
const [TRUE, NULL, EMPTY_FIELD] = ['true', 'null', ':{},'].map((word) => Buffer.from(word).readInt32BE());
/** The engine holds a smaller whole number in place, with no object of its own. */
const SMALL_INTEGERS = 2 ** 30;

/** It quotes nothing, since the text may be a Secret's. */
export class BadJsonError extends SyntaxError {}

/** Thrown where more bytes might have made the text whole. It is made once, since most chunks end in one. */
export const CUT_SHORT = new BadJsonError('the JSON is cut short');

function isWhiteSpace(byte: number): boolean {
  return byte === SPACE || byte === 0x0a || byte === 0x0d || byte === 0x09;
}

function endsLiteral(byte: number): boolean {
  return byte <= SPACE || byte === COMMA || byte === CLOSE_BRACE || byte === CLOSE_BRACKET;
}

/** ASCII that stands for itself in a string. */
function isOrdinary(byte: number): boolean {
  return byte >= SPACE && byte < 0x80 && byte !== QUOTE && byte !== BACKSLASH;
}

/** The same for four bytes. A subtraction sets the top bit of a control character, a quote or a backslash. */
function areOrdinary(word: number): boolean {
  const below = (word - 0x20202020) | ((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101);
  return ((word | below) & 0x80808080) === 0;
}

/** Steps through the bytes of JSON and checks its grammar. Escapes and fractions are decoded by `JSON.parse`. */
export class Scanner {
  /** Without any instance, a full collection would discard the optimized code of the whole parser. */
  static readonly keptAlive = new Scanner(Buffer.alloc(0), true);

  at = 0;
  readonly end: number;
  /** The same bytes, for reading four at a time. */
  readonly words: DataView;

  constructor(
    readonly bytes: Buffer,
    /** False if more may follow, so that a number at the end is not yet known. */
    private readonly isWhole: boolean,
  ) {
    this.end = bytes.length;
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Only white space may be left. */
  expectEnd(): void {
    this.skipWhiteSpace();
    if (this.at < this.end) throw this.unexpected();
  }

  /** The next byte that is no white space. */
  peek(): number {
    const byte = this.byteAt(this.at);
    if (byte > SPACE) return byte;
    this.skipWhiteSpace();
    if (this.at === this.end) throw CUT_SHORT;
    return this.byteAt(this.at);
  }

  /** Steps over the byte if it is next. */
  accept(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  expect(byte: number): void {
    if (!this.accept(byte)) throw this.unexpected();
  }

  /** Steps over what follows an item or a field: true for a comma, and false for `closer`. */
  hasMore(closer: number): boolean {
    const byte = this.peek();
    if (byte !== COMMA && byte !== closer) throw this.unexpected();
    this.at++;
    return byte === COMMA;
  }

  /** True if the string has only ASCII and no escape, so that its bytes are its characters. */
  skipString(): boolean {
    this.expect(QUOTE);
    const { words, end } = this;
    let { at } = this;
    for (let isPlain = true; ; isPlain = false) {
      while (at + 4 <= end && areOrdinary(words.getInt32(at, true))) at += 4;
      while (isOrdinary(this.byteAt(at))) at++;
      if (at === end) throw CUT_SHORT;
      const byte = this.byteAt(at++);
      if (byte === QUOTE) {
        this.at = at;
        return isPlain;
      }
      if (byte < SPACE) throw this.unexpected();
      if (byte === BACKSLASH) at = this.endOfEscape(at);
    }
  }

  /** A number, `true`, `false` or `null`. */
  readLiteral(): unknown {
    const { at: start } = this;
    let digits = 0;
    for (; !endsLiteral(this.byteAt(this.at)); this.at++) {
      const digit = this.byteAt(this.at) - ZERO;
      digits = digit >= 0 && digit <= 9 ? digits * 10 + digit : NaN;
    }
    if (this.at === this.end && !this.isWhole) throw CUT_SHORT;
    const length = this.at - start;
    const hasNoLeadingZero = length === 1 || (length > 1 && this.byteAt(start) !== ZERO);
    if (hasNoLeadingZero && digits < SMALL_INTEGERS) return digits | 0;
    const word = length === 4 ? this.words.getInt32(start) : 0;
    return word === TRUE ? true : word === NULL ? null : this.parseFrom(start);
  }

  /** A value that shares nothing with any other. */
  readValue(): unknown {
    return JSON.parse(this.readText());
  }

  /** Checks a value, and gives its text. It does not recurse, so no depth is too great. */
  readText(): string {
    const { at: start, words, end } = this;
    const outer: number[] = [];
    let closer = 0;
    do {
      if (closer === CLOSE_BRACE) {
        this.skipString();
        // Most of a set of fields.
        if (this.at + 4 <= end && words.getInt32(this.at) === EMPTY_FIELD) {
          this.at += 4;
          continue;
        }
        this.expect(COLON);
      }
      const first = this.peek();
      if (first === OPEN_BRACE || first === OPEN_BRACKET) {
        this.at++;
        const inner = first === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
        if (!this.accept(inner)) {
          outer.push(closer);
          closer = inner;
          continue;
        }
      } else if (first === QUOTE) this.skipString();
      else this.readLiteral();
      while (closer !== 0 && !this.hasMore(closer)) closer = outer.pop() ?? 0;
    } while (closer !== 0);
    return this.textFrom(start);
  }

  /** What it has passed since `start`. It is a copy, which keeps no chunk alive. */
  private textFrom(start: number): string {
    return this.bytes.toString('utf8', start, this.at);
  }

  parseFrom(start: number): unknown {
    try {
      return JSON.parse(this.textFrom(start));
    } catch {
      throw this.unexpected();
    }
  }

  /** Zero at the end, which stops every loop. */
  private byteAt(at: number): number {
    return at < this.end ? (this.bytes[at] ?? 0) : 0;
  }

  private skipWhiteSpace(): void {
    while (isWhiteSpace(this.byteAt(this.at))) this.at++;
  }

  private endOfEscape(at: number): number {
    if (ESCAPES.includes(this.byteAt(at))) return at + 1;
    if (at + 5 > this.end) throw CUT_SHORT;
    if (!/^u[\dA-Fa-f]{4}$/.test(this.bytes.toString('latin1', at, at + 5))) throw this.unexpected();
    return at + 5;
  }

  private unexpected(): BadJsonError {
    return new BadJsonError(`the JSON goes wrong at byte ${this.at}`);
  }
}
