import { YamlDocument } from './yaml-document';
import type { YamlLimits } from './yaml-parser';

/** Options of `readYaml`. */
export interface ReadYamlOptions {
  /** Whether text is meant at a path. There an unquoted `no` or `1.10` keeps its spelling. */
  readonly isText?: (path: readonly string[]) => boolean;
  /** Lower them for text that a stranger wrote. Default: 16 MiB, 4 million tokens, 256 levels, 64 MiB expanded. */
  readonly limits?: YamlLimits;
}

/** The documents of a YAML or JSON file, but for empty ones, as kubectl reads them. An error names the line. */
export function readYaml(source: Uint8Array | string, { isText, limits }: ReadYamlOptions = {}): unknown[] {
  return Array.from(YamlDocument.parseAll(source, { limits }), (document) => document.value(isText));
}
