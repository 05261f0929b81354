import type { Scanner } from './scanner';

/** For all texts and paths together. Keys are users' data, so there is no end of paths. */
const MAX_BYTES = 1024 * 1024;
/** A longer text is seldom seen twice, and its parts are remembered anyway. */
const MAX_TEXT_BYTES = 16 * 1024;
/** About what an empty place takes. */
const PLACE_BYTES = 256;
/** Below this, a loop copies faster than a call into the engine. */
const SHORT_TEXT_BYTES = 256;

/** A key, or the index of an item. */
export type Step = string | number;

/** Where the memory keeps a copy of some text. */
class Text {
  start = 0;
  length = 0;
  capacity = 0;
}

/** One path, such as `spec.containers[0]`, and the value that it held last. */
export class Place {
  value: unknown = undefined;
  readonly text = new Text();
  /** Of its key, with the colon. */
  readonly label = new Text();
  /** Too short to be worth comparing, but as large as an object of four fields. */
  empty: object | undefined = undefined;
  children: Map<Step, Place> | undefined = undefined;
  /** The field that last came first in it, and the one that last came after it. */
  first: Place | undefined = undefined;
  next: Place | undefined = undefined;

  constructor(
    readonly step: Step,
    readonly depth: number,
    /** False once its path has parted from the parser's pattern. */
    readonly matches: boolean,
  ) {}
}

/** In a pattern of a path: any key or index. */
export const ANY_STEP = Symbol('any step');
export type PathPattern = readonly (Step | typeof ANY_STEP)[];

/** What each path held last. Once it is full it learns nothing, and starts afresh with the next document. */
export class PathMemory {
  private top: Place | undefined = undefined;
  private texts = new Uint8Array(0);
  private words = new DataView(this.texts.buffer);
  private textBytes = 0;
  private placeBytes = 0;

  constructor(private readonly pattern: PathPattern | undefined) {}

  get isFull(): boolean {
    return this.textBytes + this.placeBytes > MAX_BYTES;
  }

  root(): Place {
    if (this.top && !this.isFull) return this.top;
    [this.textBytes, this.placeBytes] = [0, 0];
    return (this.top = new Place('', 0, this.pattern !== undefined));
  }

  child(parent: Place, step: Step): Place {
    const known = parent.children?.get(step);
    if (known) return known;
    const wanted = this.pattern?.[parent.depth];
    const place = new Place(
      step,
      parent.depth + 1,
      parent.matches && (wanted === step || wanted === ANY_STEP),
    );
    if (this.isFull) return place;
    this.placeBytes += PLACE_BYTES + 2 * String(step).length;
    (parent.children ??= new Map()).set(step, place);
    return place;
  }

  /** Steps over the text, if that is what comes next. */
  skip({ start, length }: Text, scanner: Scanner): boolean {
    const { words: seen, at } = scanner;
    const { words } = this;
    if (length < 4 || at + length > scanner.end) return false;
    // The last word overlaps the one before, so that no byte is left over.
    const last = length - 4;
    if (seen.getInt32(at + last, true) !== words.getInt32(start + last, true)) return false;
    for (let i = 0; i < last; i += 4)
      if (seen.getInt32(at + i, true) !== words.getInt32(start + i, true)) return false;
    scanner.at += length;
    return true;
  }

  /** Copies what the scanner has passed since `from`. False if it is not worth the room, which changes nothing. */
  keep(text: Text, { bytes, words: seen, at }: Scanner, from: number): boolean {
    const length = at - from;
    if (length < 4 || (length > text.capacity && !this.enlarge(text, length))) return false;
    const { texts, words } = this;
    const { start } = text;
    text.length = length;
    if (length > SHORT_TEXT_BYTES)
      texts.set(new Uint8Array(bytes.buffer, bytes.byteOffset + from, length), start);
    else {
      const last = length - 4;
      for (let i = 0; i < last; i += 4) words.setInt32(start + i, seen.getInt32(from + i, true), true);
      words.setInt32(start + last, seen.getInt32(from + last, true), true);
    }
    return true;
  }

  private enlarge(text: Text, length: number): boolean {
    if (length > MAX_TEXT_BYTES || this.isFull) return false;
    text.start = this.textBytes;
    text.capacity = length + (length >> 1);
    this.textBytes += text.capacity;
    if (this.textBytes > this.texts.length) {
      const smaller = this.texts;
      this.texts = new Uint8Array(Math.min(2 * this.textBytes, MAX_BYTES + 2 * MAX_TEXT_BYTES));
      this.texts.set(smaller);
      this.words = new DataView(this.texts.buffer);
    }
    return true;
  }
}
