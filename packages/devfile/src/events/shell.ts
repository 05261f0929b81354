/** One shell word that is exactly the text. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One shell word in which `$NAME`, `${NAME}` and `${NAME:-default}` expand and all else is text. */
export function expanding(text = ''): string {
  const variableOrSpecial = /\$[A-Za-z_]\w*|\$\{[A-Za-z_]\w*(?::?-[\w./-]*)?\}|([$`"\\])/g;
  return `"${text.replace(variableOrSpecial, (match, special?: string) => (special ? `\\${special}` : match))}"`;
}

/** Also understands a leading `~`, and quotes that the author put around the path or its first part. */
export function changeDirectory(path: string): string {
  const unquoted = path.trim().replace(/^(["'])(.*?)\1(?=\/|$)/s, '$2');
  return `cd -- ${expanding(unquoted.replace(/^~(?=\/|$)/, '$$HOME'))}`;
}
