import { isList, isRecord, type JsonRecord } from '@evenkeel/runtime';
import { mapValues } from '@evenkeel/runtime/internal';

/** Go lets any punctuation be escaped, and JavaScript does not. Undefined for a pattern that only Go can read. */
function translate(pattern: string): string | undefined {
  const source = pattern.replace(/\\(.)/g, (escape, char: string) =>
    /[ -~]/.test(char) && !/[\dA-Za-z^$\\.*+?()[\]{}|/]/.test(char)
      ? `\\x${char.charCodeAt(0).toString(16)}`
      : escape,
  );
  try {
    new RegExp(source, 'u');
    return source;
  } catch {
    return undefined;
  }
}

/** A CRD's schema with patterns that ajv can compile. */
export function withJavaScriptPatterns(schema: JsonRecord): JsonRecord {
  const visit = (value: unknown, key?: string): unknown => {
    if (key === 'pattern' && typeof value === 'string') return translate(value);
    if (isList(value)) return value.map((item) => visit(item));
    return isRecord(value) ? mapValues(value, visit) : value;
  };
  return mapValues(schema, visit);
}
