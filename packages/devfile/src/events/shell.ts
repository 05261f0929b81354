/** One shell word that is exactly the text. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One shell word in which `$NAME`, `${NAME}` and `${NAME:-default}` expand and all else is text. */
export function expanding(text = ''): string {
  const variableOrSpecial = /\$[A-Za-z_]\w*|\$\{[A-Za-z_]\w*(?::?-[\w./-]*)?\}|([$`"\\])/g;
  return `"${text.replace(variableOrSpecial, (match, special?: string) => (special ? `\\${special}` : match))}"`;
}

/** Also understands a leading `~`, and quotes that the author put around the whole path. */
export function changeDirectory(path: string): string {
  const unquoted = /^(".*"|'.*')$/s.test(path) ? path.slice(1, -1) : path;
  return `cd -- ${expanding(unquoted.replace(/^~(?=\/|$)/, '$$HOME'))}`;
}
