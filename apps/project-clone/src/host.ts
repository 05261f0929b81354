import type { Client } from '@evenkeel/runtime';

/** What the program uses of its container, so that a test can stand in for it. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly print: (line: string) => void;
  readonly sleep: (delayMs: number) => Promise<void>;
  /** Called only to bootstrap the workspace. */
  readonly connect: () => Promise<Client>;
  /** Its `.crt` and `.pem` files are trusted for downloads. */
  readonly certificatesFolder: string;
}

export function required({ env }: Pick<Host, 'env'>, name: string): string {
  const value = env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}
