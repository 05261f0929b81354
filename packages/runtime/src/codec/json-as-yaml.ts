/** An escaped backslash comes first, so that what follows it is not taken for an escape. */
const MISREAD = /\\\\|\\ud[89a-f][\da-f]{2}|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/**
 * The server reads an apply as YAML, which folds or refuses some characters that JSON leaves bare. Half of a
 * surrogate pair becomes U+FFFD, as it does in any other write.
 */
export function jsonAsYaml(json: string): string {
  return json.replace(MISREAD, (found) => {
    if (found.length === 1) return `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return found === '\\\\' ? found : '\\ufffd';
  });
}
