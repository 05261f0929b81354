function compile(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** A CRD's pattern, which is written for Go. One that only Go can read accepts everything: the server has the last word. */
export function goPattern(pattern: string): RegExp {
  // Go lets any punctuation be escaped, and JavaScript's Unicode mode does not.
  const source = pattern.replace(/\\(.)/g, (escape, char: string) =>
    /[ -~]/.test(char) && !/[\dA-Za-z^$\\.*+?()[\]{}|/]/.test(char)
      ? `\\x${char.charCodeAt(0).toString(16)}`
      : escape,
  );
  // Without Unicode mode a stray brace is text, as in Go, but so would be an escape that only Go knows.
  const lenient = /\\[AzQCpP]|\[:/.test(source) ? undefined : compile(source, '');
  return compile(source, 'u') ?? lenient ?? /(?:)/;
}
