import type { Composer, CST, Document, ParsedNode } from 'yaml';
import { loadYaml } from '../libraries/lazy';

/** What reading one file may cost. */
export interface YamlLimits {
  /** In characters. */
  readonly documentSize: number;
  /** Values, marks, runs of spaces and line ends. The parser's memory grows with these, not with the size. */
  readonly tokens: number;
  /** Levels of maps and lists. */
  readonly nesting: number;
  /** Characters once aliases are expanded, and four for each value. */
  readonly expandedSize: number;
}

/** `problem` may quote the file. `code` and `hint` never do, so they can be shown for a file of credentials. */
export class YamlError extends Error {
  override readonly name = 'YamlError';

  constructor(
    readonly code: string,
    readonly line: number,
    problem: string,
    readonly hint = '',
  ) {
    super(`line ${line}: ${problem}${hint}`);
  }
}

/** What copying from a web page leaves behind. The parser's own message does not name these. */
const STRAY_TEXT: readonly [RegExp, string][] = [
  [/^```/m, 'the Markdown code fence'],
  [/^ *\u00A0|:\u00A0/m, 'the non-breaking spaces'],
  [/^ *\/\//m, 'the // comment'],
];

/** Every scalar stays text, for `scalarValue` to judge. The library's check for repeated keys is quadratic. */
const SYNTAX_ONLY = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false } as const;

type Place = number | readonly number[] | { readonly offset: number };

function offsetOf(place: Place): number {
  if (typeof place === 'number') return place;
  return 'offset' in place ? place.offset : (place[0] ?? 0);
}

/** Turns text into syntax trees, a token at a time, and stops at the first error or limit. */
export class YamlParser {
  private readonly lines = new (loadYaml().LineCounter)();

  constructor(
    private readonly text: string,
    readonly limits: YamlLimits,
    private readonly spent = { tokens: 0 },
  ) {
    this.lines.addNewLine(0);
  }

  lineAt(offset: number): number {
    return this.lines.linePos(offset).line;
  }

  tooDeep(offset: number): YamlError {
    return this.error('TOO_DEEP', offset, `nested deeper than the limit of ${this.limits.nesting} levels`);
  }

  error(code: string, offset: number, problem: string): YamlError {
    return new YamlError(code, this.lineAt(offset), problem);
  }

  /** The root of each document. One is parsed only when it is asked for. */
  *roots(): Generator<ParsedNode> {
    for (const { errors, contents } of this.documents()) {
      const [error] = errors;
      if (error) throw this.syntaxError(error.pos, error.code, error.message);
      if (contents) yield contents;
    }
  }

  private *documents(): Generator<Document.Parsed> {
    const { tokens, nesting } = this.limits;
    const { CST, Lexer, Parser } = loadYaml();
    const parser = new Parser(this.lines.addNewLine);
    const composer = this.composer();
    for (const lexeme of new Lexer().lex(this.text)) {
      // The lexer announces each plain value with a mark of its own.
      if (lexeme !== CST.SCALAR && ++this.spent.tokens > tokens) {
        const problem = `longer than the limit of ${tokens} tokens (values, marks, spaces and line ends)`;
        throw this.error('TOO_MANY_TOKENS', parser.offset, problem);
      }
      for (const token of parser.next(lexeme)) yield* this.compose(composer, token);
      // Beside the collections, the stack holds the document and a value.
      if (parser.stack.length > nesting + 3) throw this.tooDeep(parser.offset);
      if (lexeme === '---') yield* composer.end();
    }
    for (const token of parser.end()) yield* this.compose(composer, token);
    yield* composer.end();
  }

  private compose(composer: Composer, token: CST.Token): Iterable<Document.Parsed> {
    if (token.type === 'error') throw this.syntaxError(token, 'UNEXPECTED_TOKEN', token.message);
    return composer.next(token);
  }

  /** The library would collect every error, each with a stack trace: one for each comma of `[,,,`. */
  private composer(): Composer {
    let first: YamlError | undefined;
    const composer = new (loadYaml().Composer)(SYNTAX_ONLY);
    const onError = (place: Place, code: string, message: string, isWarning?: boolean): void => {
      if (!isWarning) throw (first ??= this.syntaxError(place, code, message));
    };
    Object.assign(composer, { onError });
    return composer;
  }

  private syntaxError(place: Place, code: string, message: string): YamlError {
    const stray = STRAY_TEXT.find(([pattern]) => pattern.test(this.text));
    const hint = stray ? `; check ${stray[1]}` : '';
    return new YamlError(code, this.lineAt(offsetOf(place)), `invalid YAML: ${message.slice(0, 200)}`, hint);
  }
}
