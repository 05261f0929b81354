const MAX_LINES = 20;
const MAX_LINE_LENGTH = 400;

/** Indented lines for a failure message, cut to a readable size. */
export function listing(lines: readonly string[]): string {
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
  if (lines.length > MAX_LINES) shown.push(`and ${lines.length - MAX_LINES} more`);
  return (shown.length > 0 ? shown : ['(none)']).map((line) => `  ${line}`).join('\n');
}
