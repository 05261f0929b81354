export interface Output {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

/** What the commands use of the process, so that a test can stand in for it. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdout: Output;
  readonly stderr: Output;
}

/** Keeps a user's text from breaking the line or steering the terminal. */
export function oneLine(text: string): string {
  return text.trim().replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ');
}

/** Breaks one line at its spaces. A word that is too long stays whole. */
export function wrap(text: string, width: number): string[] {
  return text.length <= width
    ? [text]
    : (text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? []);
}
