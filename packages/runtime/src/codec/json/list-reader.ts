import type { JsonRecord } from '../../object/json';
import { setField } from './record';
import { CUT_SHORT, PUNCTUATION, Scanner } from './scanner';

const { COLON, OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE } = PUNCTUATION;

/** Several times the largest object that an API server accepts. */
const MAX_ITEM_BYTES = 32 * 1024 * 1024;

export interface ListListener<T> {
  /** The fields that precede `items`. */
  onHead(head: JsonRecord): void;
  /** What to hold in the item's place, if anything. */
  keep(item: unknown): T | undefined;
  /** Without it, items share nothing. */
  readonly parser?: { read(scanner: Scanner): unknown } | undefined;
}

/** Parses a list's items as its bytes arrive, so that no page is ever whole in memory. */
export class ListReader<T> {
  private expected: 'list' | 'field' | 'item' | 'end of field' | 'nothing' = 'list';
  private readonly fields: Record<string, unknown> = {};
  private items: T[] = [];
  /** Its first `size` bytes have yet to be parsed. */
  private buffer = Buffer.alloc(0);
  private size = 0;
  /** A part that was cut short is tried again at twice the size, so that a long one costs linear time. */
  private retryAt = 0;
  /** Fewer bytes than this are unlikely to be a whole item, so they wait for more. */
  private margin = 0;

  constructor(
    private readonly listener: ListListener<T>,
    private readonly maxItemBytes = MAX_ITEM_BYTES,
  ) {}

  push(chunk: Uint8Array): void {
    const size = this.size + chunk.length;
    if (size > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * size);
    this.buffer.set(chunk, this.size);
    this.size = size;
    if (size >= this.retryAt || size > this.maxItemBytes) this.advance(size > this.maxItemBytes);
    if (this.size > this.maxItemBytes)
      throw new RangeError(`an item of a list exceeds ${this.maxItemBytes} bytes`);
  }

  /** If the field `items` was a list, `items` is what was kept of it. */
  end(): { readonly fields: JsonRecord; readonly items: readonly T[] } {
    this.advance(true);
    if (this.expected !== 'nothing') throw CUT_SHORT;
    return { fields: this.fields, items: this.items };
  }

  private advance(isLast: boolean): void {
    const scanner = new Scanner(this.buffer.subarray(0, this.size), false);
    let done = 0;
    try {
      for (; scanner.end - done > (isLast ? 0 : this.margin); done = scanner.at) this.step(scanner);
    } catch (error) {
      if (error !== CUT_SHORT) throw error;
    }
    this.buffer.copyWithin(0, done, this.size);
    this.size -= done;
    this.retryAt = 2 * this.size;
  }

  /** Each changes the state only once it has read all that it needs. */
  private step(scanner: Scanner): void {
    switch (this.expected) {
      case 'list':
        scanner.expect(OPEN_BRACE);
        this.expected = scanner.accept(CLOSE_BRACE) ? 'nothing' : 'field';
        return;
      case 'field':
        this.readField(scanner);
        return;
      case 'item':
        this.readItem(scanner);
        return;
      case 'end of field':
        this.expected = scanner.hasMore(CLOSE_BRACE) ? 'field' : 'nothing';
        return;
      case 'nothing':
        scanner.expectEnd();
    }
  }

  private readField(scanner: Scanner): void {
    const { at: start } = scanner;
    scanner.skipString();
    const key = String(scanner.parseFrom(start));
    scanner.expect(COLON);
    const hasItems = key === 'items' && scanner.accept(OPEN_BRACKET);
    const value = hasItems ? [] : scanner.readValue();
    this.expected = hasItems && !scanner.accept(CLOSE_BRACKET) ? 'item' : 'end of field';
    setField(this.fields, key, value);
    if (key === 'items') this.items = [];
    if (hasItems) this.listener.onHead(this.fields);
  }

  private readItem(scanner: Scanner): void {
    const { parser } = this.listener;
    const { at: start } = scanner;
    const item = parser ? parser.read(scanner) : scanner.readValue();
    if (!scanner.hasMore(CLOSE_BRACKET)) this.expected = 'end of field';
    this.margin = 3 * (scanner.at - start);
    const kept = this.listener.keep(item);
    if (kept !== undefined) this.items.push(kept);
  }
}
