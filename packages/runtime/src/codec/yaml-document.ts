import { isUtf8 } from 'node:buffer';
import type { Alias, Node, YAMLMap } from 'yaml';
import { loadYaml as yaml } from '../libraries/lazy';
import { textOf } from './text';
import { type YamlError, type YamlLimits, YamlParser } from './yaml-parser';
import { scalarValue } from './yaml-scalar';

const MIB = 2 ** 20;

/** For files that whoever runs the program has chosen. */
const DEFAULT_LIMITS: YamlLimits = {
  documentSize: 16 * MIB,
  tokens: 4_000_000,
  nesting: 256,
  expandedSize: 64 * MIB,
};

export interface YamlOptions {
  readonly limits?: YamlLimits;
  /** Files that are given the same counter share the limit on tokens. */
  readonly spent?: { tokens: number };
  /** Lets the last of a repeated key win, as kubectl does. Otherwise it is an error, since a value is lost. */
  readonly allowRepeatedKeys?: boolean;
}

/** Whether text is meant at a path. There an unquoted `no` or `1.10` keeps its spelling. */
type IsText = (path: readonly string[]) => boolean;

/** What the documents of one file share. */
interface Reading extends YamlOptions {
  readonly parser: YamlParser;
  /** Bytes were replaced in decoding. In a comment that does no harm. */
  readonly isDamaged: boolean;
  budget: number;
}

const offsetOf = (node: unknown): number => (yaml().isNode(node) ? (node.range?.[0] ?? 0) : 0);

/** One YAML or JSON document, in kubectl's dialect. Aliases are expanded on reading, within a budget. */
export class YamlDocument {
  private readonly targets = new Map<Alias, Node>();

  private constructor(
    readonly root: Node,
    private readonly file: Reading,
  ) {
    const anchors = new Map<string, Node>();
    yaml().visit(root, {
      Node: (_key, node) => {
        const target = yaml().isAlias(node) ? anchors.get(node.source) : undefined;
        if (yaml().isAlias(node) && target) this.targets.set(node, target);
        else if (yaml().isAlias(node))
          throw this.error(node, `the alias *${node.source} has no anchor before it`, 'BAD_ALIAS');
        else if (node.anchor) anchors.set(node.anchor, node);
        if (file.isDamaged && yaml().isScalar(node) && node.source?.includes('\uFFFD'))
          throw this.error(node, 'the text is not UTF-8; save the file with that encoding', 'NOT_UTF_8');
      },
    });
  }

  /** The documents of a file that are not empty. Each is parsed when it is asked for. */
  static *parseAll(source: Uint8Array | string, options: YamlOptions = {}): Generator<YamlDocument, void> {
    const { limits = DEFAULT_LIMITS } = options;
    const text = textOf(source);
    if (text.length > limits.documentSize)
      throw new RangeError(`the file is larger than the limit of ${limits.documentSize / 1024} KiB`);
    const parser = new YamlParser(text, limits, options.spent);
    // It would read as one long word. Without a byte-order mark, UTF-16 has a NUL in its first character.
    if (text.slice(0, 2).includes('\0'))
      throw parser.error('NOT_UTF_8', 0, 'the text is not UTF-8; save the file with that encoding');
    const isDamaged = typeof source !== 'string' && !isUtf8(source);
    const file = { ...options, parser, isDamaged, budget: limits.expandedSize };
    for (const root of parser.roots())
      if (!yaml().isScalar(root) || scalarValue(root) !== null) yield new YamlDocument(root, file);
  }

  /** The only document of a file, or undefined if the file is empty. */
  static parse(source: Uint8Array | string, options?: YamlOptions): YamlDocument | undefined {
    const [first, second] = YamlDocument.parseAll(source, options);
    if (second) throw second.error(second.root, 'expected one YAML document, but a second one starts here');
    return first;
  }

  /** Plain JSON. With `isText`, keys keep their spelling too; without it, the key `yes` is "true", as in kubectl. */
  value(isText?: IsText): unknown {
    const read = (aliased: unknown, path: readonly string[]): unknown => {
      const node = this.enter(aliased, path.length);
      if (yaml().isSeq(node)) return node.items.map((item, index) => read(item, [...path, String(index)]));
      if (yaml().isMap(node)) {
        const fields = [...this.fields(node, path.length, isText !== undefined)];
        return Object.fromEntries(fields.map(([name, child]) => [name, read(child, [...path, name])]));
      }
      const value = yaml().isScalar(node) ? scalarValue(node) : null;
      if (!yaml().isScalar(node) || value === null || typeof value === 'string') return value;
      if (isText?.(path)) return node.source;
      if (Number.isNaN(value)) throw this.error(node, 'a number must be finite', 'NOT_FINITE');
      return value;
    };
    return read(this.root, []);
  }

  error(node: unknown, problem: string, code = 'BAD_CONTENT'): YamlError {
    return this.file.parser.error(code, offsetOf(node), problem);
  }

  /** `line N: remark`. */
  locate(node: unknown, remark: string): string {
    return `line ${this.file.parser.lineAt(offsetOf(node))}: ${remark}`;
  }

  /** Follows an alias, and charges the node to the budget. */
  enter(node: unknown, depth: number): unknown {
    const { nesting, expandedSize } = this.file.parser.limits;
    const target = yaml().isAlias(node) ? this.targets.get(node) : node;
    this.file.budget -= 4 + (yaml().isScalar(target) ? (target.source?.length ?? 0) : 0);
    if (this.file.budget < 0)
      throw this.error(
        node,
        `aliases expand to more than the limit of ${expandedSize / MIB} MiB`,
        'TOO_LARGE',
      );
    if (depth > nesting) throw this.file.parser.tooDeep(offsetOf(node));
    return target;
  }

  /** The fields of a map, those of `<<` merges included. */
  fields(map: YAMLMap, depth: number, keepsSpelling = true): Map<string, unknown> {
    const own = new Map<string, unknown>();
    const merged = new Map<string, unknown>();
    const merge = (node: unknown, level: number): void => {
      const source = this.enter(node, level);
      if (yaml().isSeq(source)) for (const item of source.items) merge(item, level + 1);
      else if (!yaml().isMap(source)) throw this.error(node, '<< takes a map or a list of maps');
      else
        for (const [name, value] of this.fields(source, level, keepsSpelling))
          if (!merged.has(name)) merged.set(name, value);
    };
    for (const pair of map.items) {
      const key = this.enter(pair.key, depth);
      if (!yaml().isScalar(key))
        throw this.error(map, 'a key must be text; put quotes around a value that starts with {{');
      const name = keepsSpelling ? (key.source ?? '') : String(scalarValue(key));
      if (name === '<<' && key.type === 'PLAIN') merge(pair.value, depth + 1);
      else if (own.has(name) && !this.file.allowRepeatedKeys)
        throw this.error(key, `the key ${name} is repeated`);
      else own.set(name, pair.value);
    }
    return merged.size > 0 ? new Map([...merged, ...own]) : own;
  }
}
