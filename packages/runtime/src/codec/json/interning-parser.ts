import { PathMemory, type PathPattern, type Place, type Step } from './path-memory';
import { recordFor, setField } from './record';
import { PUNCTUATION, Scanner } from './scanner';
import { StringTable } from './string-table';

const { QUOTE, COLON, OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE } = PUNCTUATION;

/** What lies deeper is left to `JSON.parse`, which does not recurse. */
const MAX_DEPTH = 32;
/** Later items of a list count as one path. */
const MAX_INDEX = 63;

/**
 * Gives what `JSON.parse` gives, for a series of like documents. Where a path has the same text as it had last, the
 * parser steps over it and gives the same value again. So documents share their equal parts, and nobody may edit them.
 */
export class InterningParser {
  private readonly memory: PathMemory;
  private readonly strings = new StringTable();
  private readonly textDepth: number;
  /** The fields of the objects that are still open. */
  private keys: Step[] = [];
  private values: unknown[] = [];

  /** An object or a list at `asText` is checked, and then given as its text. */
  constructor(asText?: PathPattern) {
    this.memory = new PathMemory(asText);
    this.textDepth = asText?.length ?? 0;
  }

  /** Throws a `BadJsonError` unless the bytes are one document. */
  parse(bytes: Buffer): unknown {
    const scanner = new Scanner(bytes, true);
    const value = this.read(scanner);
    scanner.expectEnd();
    return value;
  }

  /** The document that comes next. */
  read(scanner: Scanner): unknown {
    // The last one may have failed.
    if (this.keys.length > 0) [this.keys, this.values] = [[], []];
    return this.value(scanner, this.memory.root());
  }

  private value(scanner: Scanner, place: Place): unknown {
    const first = scanner.peek();
    // A number may go on where the last one ended, so its text proves nothing.
    if (first !== QUOTE && first !== OPEN_BRACE && first !== OPEN_BRACKET) return scanner.readLiteral();
    if (this.memory.skip(place.text, scanner)) return place.value;
    const { at: start } = scanner;
    let value: unknown;
    if (first === QUOTE) value = this.strings.read(scanner);
    else if (place.depth === MAX_DEPTH) value = scanner.readValue();
    else if (place.matches && place.depth === this.textDepth) value = scanner.readText();
    else value = first === OPEN_BRACE ? this.object(scanner, place) : this.list(scanner, place);
    if (this.memory.keep(place.text, scanner, start)) place.value = value;
    return value;
  }

  private object(scanner: Scanner, place: Place): unknown {
    scanner.expect(OPEN_BRACE);
    if (scanner.accept(CLOSE_BRACE)) return (place.empty ??= {});
    const { keys, values } = this;
    const { length: base } = keys;
    let field: Place | undefined;
    do {
      field = this.field(scanner, place, field);
      values.push(this.value(scanner, field));
      keys.push(field.step);
    } while (scanner.hasMore(CLOSE_BRACE));
    const object = recordFor(keys.length - base);
    for (let i = base; i < keys.length; i++) setField(object, keys[i] ?? '', values[i]);
    while (keys.length > base) {
      keys.pop();
      values.pop();
    }
    return object;
  }

  /** Steps over a key and its colon. Mostly it is the key that came here last time. */
  private field(scanner: Scanner, parent: Place, previous: Place | undefined): Place {
    const expected = previous ? previous.next : parent.first;
    if (expected && this.memory.skip(expected.label, scanner)) return expected;
    const { at: start } = scanner;
    const field = this.memory.child(parent, this.strings.read(scanner));
    scanner.expect(COLON);
    if (this.memory.isFull || !this.memory.keep(field.label, scanner, start)) return field;
    return previous ? (previous.next = field) : (parent.first = field);
  }

  private list(scanner: Scanner, place: Place): unknown {
    const items: unknown[] = [];
    scanner.expect(OPEN_BRACKET);
    if (scanner.accept(CLOSE_BRACKET)) return items;
    do items.push(this.value(scanner, this.memory.child(place, Math.min(items.length, MAX_INDEX))));
    while (scanner.hasMore(CLOSE_BRACKET));
    // A list that has grown has room for sixteen more, and its copy has none.
    return items.slice();
  }
}
