import { loadYaml } from '../libraries/lazy';
import { plainValue } from './yaml-scalar';

/** What kubectl refuses, drops or takes for a line end, and the library leaves unescaped. */
const UNSAFE = /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;

/** A block cannot begin with blank space, in which readers disagree on what is indentation. */
const BEGINS_BLANK = /^\s/;

function needsQuotes(text: string): boolean {
  return plainValue(text) !== text || text === '<<' || BEGINS_BLANK.test(text) || text.search(UNSAFE) >= 0;
}

/** YAML that means the same to kubectl, and to any reader of YAML 1.1 or 1.2. */
export function toYaml(value: unknown, { sortKeys = false } = {}): string {
  const options = { compat: 'yaml-1.1', sortMapEntries: sortKeys, aliasDuplicateObjects: false } as const;
  const { Document, visit } = loadYaml();
  const document = new Document(value, options);
  visit(document, {
    Scalar: (_key, node) => {
      if (typeof node.value === 'string' && needsQuotes(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true })
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
