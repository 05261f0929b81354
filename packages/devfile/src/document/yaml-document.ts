import {
  type Alias,
  isAlias,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  type Node,
  parseAllDocuments,
  visit,
  type YAMLMap,
} from 'yaml';
import { LIMITS } from '../limits';

const TOO_DEEP = `nested deeper than the limit of ${LIMITS.nesting} levels`;

/** What copying from a web page leaves behind. The parser's own message does not name these. */
const STRAY_TEXT: readonly [RegExp, string][] = [
  [/^```/m, 'the Markdown code fence'],
  [/^ *\u00A0|:\u00A0/m, 'the non-breaking spaces'],
  [/^ *\/\//m, 'the // comment'],
];

function hintFor(text: string): string {
  const stray = STRAY_TEXT.find(([pattern]) => pattern.test(text));
  return stray ? `; check ${stray[1]}` : '';
}

/** One parsed YAML or JSON document. Aliases are expanded on reading, within a budget. */
export class YamlDocument {
  private readonly targets = new Map<Alias, Node>();

  private constructor(
    readonly root: Node,
    private readonly lines: LineCounter,
    private readonly budget: { left: number },
  ) {
    const anchors = new Map<string, Node>();
    visit(root, {
      Node: (_key, node, ancestors) => {
        // Each level of maps is two ancestors: the map and the pair.
        if (ancestors.length > 2 * LIMITS.nesting) throw this.error(node, TOO_DEEP);
        const target = isAlias(node) ? anchors.get(node.source) : undefined;
        if (isAlias(node) && target) this.targets.set(node, target);
        else if (isAlias(node)) throw this.error(node, `the alias *${node.source} has no anchor before it`);
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  /** The documents of a file that are not empty. */
  static parseAll(text: string): YamlDocument[] {
    if (text.length > LIMITS.documentSize)
      throw new Error(`the file is larger than the limit of ${LIMITS.documentSize / 1024} KiB`);
    const lines = new LineCounter();
    const budget = { left: LIMITS.expandedSize };
    // The parser's own check for repeated keys is quadratic.
    const options = { lineCounter: lines, uniqueKeys: false, prettyErrors: false };
    return parseAllDocuments(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), options).flatMap(
      ({ errors: [error], contents }) => {
        if (error) {
          const problem =
            error.code === 'RESOURCE_EXHAUSTION'
              ? TOO_DEEP
              : `invalid YAML: ${error.message}${hintFor(text)}`;
          throw new Error(`line ${lines.linePos(error.pos[0]).line}: ${problem}`);
        }
        const isEmpty = !contents || (isScalar(contents) && contents.value === null);
        return isEmpty ? [] : [new YamlDocument(contents, lines, budget)];
      },
    );
  }

  static parse(text: string): YamlDocument {
    const [first, second] = YamlDocument.parseAll(text);
    if (!first) throw new Error('the file is empty');
    if (second) throw second.error(second.root, 'expected one YAML document, but a second one starts here');
    return first;
  }

  /** `line N: problem`. */
  locate(node: unknown, problem: string): string {
    return `line ${this.lines.linePos(isNode(node) ? (node.range?.[0] ?? 0) : 0).line}: ${problem}`;
  }

  error(node: unknown, problem: string): Error {
    return new Error(this.locate(node, problem));
  }

  /** Follows an alias, and charges the node to the budget. */
  enter(node: unknown, depth: number): unknown {
    const target = isAlias(node) ? this.targets.get(node) : node;
    this.budget.left -= 4 + (isScalar(target) ? (target.source?.length ?? 0) : 0);
    if (this.budget.left < 0)
      throw this.error(node, `aliases expand to more than the limit of ${LIMITS.expandedSize / 2 ** 20} MiB`);
    if (depth > LIMITS.nesting) throw this.error(node, TOO_DEEP);
    return target;
  }

  /** The fields of a map, those of `<<` merges included. */
  fields(map: YAMLMap, depth: number): Map<string, unknown> {
    const own = new Map<string, unknown>();
    const merged = new Map<string, unknown>();
    for (const pair of map.items) {
      const key = this.enter(pair.key, depth);
      if (!isScalar(key))
        throw this.error(map, 'a key must be text; put quotes around a value that starts with {{');
      const name = key.source ?? '';
      if (name === '<<' && key.type === 'PLAIN') this.merge(pair.value, merged, depth + 1);
      else if (own.has(name)) throw this.error(key, `the key ${name} is repeated`);
      else own.set(name, pair.value);
    }
    return new Map([...merged, ...own]);
  }

  /** The text of a top-level field. */
  header(name: string): string | undefined {
    const node = isMap(this.root) ? this.enter(this.fields(this.root, 0).get(name), 0) : undefined;
    return isScalar(node) ? node.source : undefined;
  }

  private merge(node: unknown, into: Map<string, unknown>, depth: number): void {
    const source = this.enter(node, depth);
    if (isMap(source)) {
      for (const [name, value] of this.fields(source, depth)) if (!into.has(name)) into.set(name, value);
    } else if (isNode(source) && 'items' in source) {
      for (const item of source.items) this.merge(item, into, depth + 1);
    } else {
      throw this.error(node, '<< takes a map or a list of maps');
    }
  }
}
