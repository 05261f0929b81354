/** One shell word that is exactly the text. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One shell word in which `$NAME`, `${NAME}` and `${NAME:-default}` expand and all else is text. */
export function expanding(text = ''): string {
  const variableOrSpecial = /\$[A-Za-z_]\w*|\$\{[A-Za-z_]\w*(?::?-[\w./-]*)?\}|([$`"\\])/g;
  return `"${text.replace(variableOrSpecial, (match, special?: string) => (special ? `\\${special}` : match))}"`;
}

/**
 * A command list that succeeds only if it has reached the directory, of which a relative one is under `base`.
 * It also understands a leading `~`, and quotes that the author put around the path or its first part.
 */
export function changeDirectory(path: string, base = '.'): string {
  const unquoted = path.trim().replace(/^(["'])(.*?)\1(?=\/|$)/s, '$2');
  const word = expanding(unquoted.replace(/^~(?=\/|$)/, '$$HOME'));
  // `cd ""` succeeds where it stands, and with a variable unset `$NAME/` is the root.
  const isWhole = `(set -u; workingDir=${word}; : "\${workingDir:?is empty}")`;
  return `${isWhole} && case ${word} in /*) cd -- ${word} ;; *) cd -- ${base}/${word} ;; esac`;
}
