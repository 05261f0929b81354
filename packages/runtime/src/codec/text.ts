import { readFile } from 'node:fs/promises';
import { loadEncoding } from '../libraries/lazy';

/** UTF-8, unless a byte-order mark says otherwise. Every line ends in LF. */
export function textOf(source: Uint8Array | string): string {
  const text =
    typeof source === 'string' ? source.replace(/^\uFEFF/, '') : loadEncoding().decode(source, 'UTF-8');
  return text.replace(/\r\n?/g, '\n');
}

export async function readTextFile(path: string): Promise<string> {
  return textOf(await readFile(path));
}
