import { isList, isRecord } from '../object/json';

const SHOWN_LENGTH = 400;
/** Bounds the time that one failed reconcile can take here. */
const MAX_VALUES = 50_000;
/** A long text counts as several values. */
const CHARS_PER_VALUE = 200;
const MIN_VALUE_LENGTH = 3;
/** A long value is known by its start, since the message may cut it. */
const HEAD_LENGTH = 32;
const WORD = /[\p{L}\p{N}](?:[^\s"'`,;:=()[\]{}<>]*[\p{L}\p{N}])?/gu;
const QUOTED = /"([^"]*)"?|(?<![\p{L}\p{N}])'([^']*)'?/gu;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const PROSE = /^\p{L}\p{Ll}*$/u;
/** As keys and tokens look. */
const RANDOM = /^(?=.*\d)(?=.*\p{L}).{16,}$/u;

type Range = readonly [start: number, end: number];

interface Source {
  readonly isSecret: boolean;
  /** It is the object that was reconciled, which whoever asks can read. */
  readonly isSubject: boolean;
}

/** As a password may look in a URL, a host name or a header. */
function spellingsOf(value: string): string[] {
  if (value.length > CHARS_PER_VALUE) return [value];
  const inQuery = new URLSearchParams({ '': value }).toString().slice(1);
  const encoded = [encodeURIComponent(value), inQuery, Buffer.from(value).toString('hex')];
  return [...new Set([value, value.toLowerCase(), value.toUpperCase(), ...encoded])];
}

/** Blanks out of a message whatever may be a value: what it quotes, and what occurs in the objects that it is shown. */
export class Mask {
  static readonly MAX_LENGTH = 2 * SHOWN_LENGTH;

  private readonly hidden: Range[] = [];
  private readonly names = new Set<string>();
  private readonly visited = new Set<object>();
  private readonly words: readonly {
    readonly word: string;
    readonly at: number;
    readonly isProse: boolean;
  }[];
  private budget = MAX_VALUES;

  constructor(private readonly message: string) {
    this.words = [...message.matchAll(WORD)]
      .filter(([word]) => word.length >= MIN_VALUE_LENGTH)
      .map(({ 0: word, index: at }) => ({ word, at, isProse: PROSE.test(word) }));
  }

  /** It has been shown more than it could look at. */
  get isExhausted(): boolean {
    return this.budget < 0;
  }

  get original(): string {
    return this.render([]);
  }

  /** Lets a name stand, though some field may hold it. True if the message has it. */
  allow(name: string | undefined): boolean {
    if (!name || this.find(name).length === 0) return false;
    this.names.add(name);
    return true;
  }

  hideValuesOf(object: unknown, { isSecret, isSubject }: Source): void {
    if (!isRecord(object)) {
      this.visit([object], isSecret);
      return;
    }
    const { apiVersion, kind, metadata, status, ...content } = object;
    const { labels, annotations } = isRecord(metadata) ? metadata : {};
    this.visit([labels, annotations], false);
    // Its own status often repeats the last error.
    this.visit([status], false, isSubject ? ['message', 'reason'] : []);
    this.visit([content], isSecret);
    if (!isSecret || !isRecord(content.data)) return;
    const decoded = Object.values(content.data).map((value) =>
      Buffer.from(String(value), 'base64').toString(),
    );
    this.visit([Object.keys(content.data), decoded.flatMap(spellingsOf)], true);
  }

  result(): string {
    const { message, names } = this;
    const quotes = [...message.matchAll(QUOTED)].filter(
      ([, double, single]) => !names.has(double ?? single ?? ''),
    );
    const [first, last] = [quotes.at(0), quotes.at(-1)];
    // From the first to the last, since a value may have quotes of its own.
    const quoted: Range[] = first && last ? [[first.index, last.index + last[0].length]] : [];
    const random = this.words
      .filter(({ word }) => RANDOM.test(word))
      .map(({ word, at }): Range => [at, at + word.length]);
    const named = [...names].flatMap((name) => this.find(name));
    const isNames = ([start, end]: Range): boolean =>
      named.some(([from, to]) => from <= start && end <= to) ||
      message
        .slice(start, end)
        .split('/')
        .every((part) => names.has(part));
    return this.render([...quoted, ...[...this.hidden, ...random].filter((range) => !isNames(range))]);
  }

  /** Not by recursion: the server stores thousands of levels. */
  private visit(pending: unknown[], isSecret: boolean, except: readonly string[] = []): void {
    while (pending.length > 0 && this.budget-- >= 0) {
      const value = pending.pop();
      if (typeof value === 'number') this.hidden.push(...this.find(String(value)));
      else if (typeof value === 'string') this.hideText(value, isSecret);
      else if ((isList(value) || isRecord(value)) && !this.visited.has(value)) {
        this.visited.add(value);
        for (const [key, child] of Object.entries(value)) if (!except.includes(key)) pending.push(child);
      }
    }
  }

  /** A part of a value counts too. Outside a Secret a plain word does not, or any script would blank the message. */
  private hideText(value: string, isSecret: boolean): void {
    if (value.length < (isSecret ? 1 : MIN_VALUE_LENGTH)) return;
    this.budget -= Math.floor(value.length / CHARS_PER_VALUE);
    this.hidden.push(...this.find(value.trim(), isSecret && value.length >= MIN_VALUE_LENGTH));
    for (const { word, at, isProse } of this.words)
      if ((isSecret || !isProse) && value.includes(word)) this.hidden.push([at, at + word.length]);
  }

  private find(text: string, mayBeInWord = false): Range[] {
    const { message } = this;
    const isLong = text.length > HEAD_LENGTH;
    const head = isLong ? text.slice(0, HEAD_LENGTH) : text;
    const ranges: Range[] = [];
    for (let at = head ? message.indexOf(head) : -1; at >= 0; at = message.indexOf(head, at + 1)) {
      const end = at + text.length;
      const isInWord = LETTER_OR_DIGIT.test(message.charAt(at - 1) + message.charAt(end));
      if (isLong || mayBeInWord || !isInWord) ranges.push([at, end]);
    }
    return ranges;
  }

  private render(hidden: readonly Range[]): string {
    const { message } = this;
    const ranges = [...hidden, ...(message.length > SHOWN_LENGTH ? [[SHOWN_LENGTH, Infinity] as const] : [])];
    let [text, shownTo] = ['', -1];
    for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
      if (start > shownTo) text += `${message.slice(Math.max(shownTo, 0), start)}…`;
      shownTo = Math.max(shownTo, end);
    }
    return text + message.slice(Math.max(shownTo, 0));
  }
}
