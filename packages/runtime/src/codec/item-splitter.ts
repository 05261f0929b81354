import { isList, tryParseJson, valueAt } from '../object/json';
import { ConnectionError } from '../errors';

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
/** Several times the largest object that an API server accepts. */
const MAX_ITEM_BYTES = 32 * 1024 * 1024;

export interface ListListener {
  /** The fields that precede `items`. */
  onHead(head: unknown): void;
  onItem(item: unknown): void;
  /** Returns undefined for what is not JSON. Default: `tryParseJson`. */
  readonly parseItem?: ((text: string) => unknown) | undefined;
}

/**
 * Parses a list's items one by one as its bytes arrive, so that no page is ever whole in memory. It
 * only finds where items end; the parser judges them.
 */
export class ItemSplitter {
  private place: 'head' | 'first item' | 'later item' | 'tail' = 'head';
  /** The list's text without its items. */
  private envelope = '';
  private partial: Buffer[] = [];
  private partialBytes = 0;
  private depth = 0;
  private isInString = false;
  /** 1 when a chunk ended on a backslash. */
  private bytesToSkip = 0;

  constructor(
    private readonly listener: ListListener,
    private readonly maxItemBytes = MAX_ITEM_BYTES,
  ) {}

  push(bytes: Uint8Array): void {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    let start = 0;
    let at = this.nextBoundary(chunk, this.bytesToSkip);
    for (; at < chunk.length; at = this.nextBoundary(chunk, start)) {
      this.cross(this.textEndingWith(chunk.subarray(start, at)), chunk.toString('latin1', at, at + 1));
      start = at + 1;
    }
    this.bytesToSkip = at - chunk.length;
    this.partial.push(chunk.subarray(start));
    this.partialBytes += chunk.length - start;
    if (this.partialBytes + this.envelope.length > this.maxItemBytes)
      throw new RangeError(`an item of a list exceeds ${this.maxItemBytes} bytes`);
  }

  /** The list with its `items` emptied. */
  end(): unknown {
    return parse(this.envelope + this.textEndingWith(Buffer.alloc(0)));
  }

  /** Finds the next bracket or comma of an array at the top level. Every byte of a list passes through here. */
  private nextBoundary(chunk: Buffer, from: number): number {
    let { depth, isInString } = this;
    let at = from;
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (isInString) {
        if (byte === QUOTE) isInString = false;
        else if (byte === BACKSLASH) at++;
      } else if (byte === QUOTE) isInString = true;
      else if (byte === OPEN_BRACE) depth++;
      else if (byte === CLOSE_BRACE) depth--;
      else if (byte === OPEN_BRACKET && ++depth === 2) break;
      else if (byte === CLOSE_BRACKET && depth-- === 2) break;
      else if (byte === COMMA && depth === 2) break;
    }
    this.depth = depth;
    this.isInString = isInString;
    return at;
  }

  private cross(text: string, boundary: string): void {
    if (this.place === 'head' || this.place === 'tail') {
      this.envelope += text + boundary;
      const head = this.place === 'head' && boundary === '[' && tryParseJson(`${this.envelope}]}`);
      if (!isList(valueAt(head, 'items'))) return;
      this.place = 'first item';
      this.listener.onHead(head);
      return;
    }
    const isEmptyList = this.place === 'first item' && boundary === ']' && text.trim() === '';
    if (!isEmptyList) this.listener.onItem(parse(text, this.listener.parseItem));
    this.place = boundary === ']' ? 'tail' : 'later item';
    if (this.place === 'tail') this.envelope += boundary;
  }

  private textEndingWith(tail: Buffer): string {
    if (this.partial.length === 0) return tail.toString();
    this.partialBytes = 0;
    return Buffer.concat([...this.partial.splice(0), tail]).toString();
  }
}

function parse(text: string, tryParse = tryParseJson): unknown {
  const value = tryParse(text);
  if (value === undefined) throw new ConnectionError('the response is cut short or is not JSON');
  return value;
}
