import { lstat, realpath } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';

export function exists(path: string | Buffer): Promise<boolean> {
  return lstat(path).then(
    () => true,
    () => false,
  );
}

export function isWithin(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** Joins a path that somebody else wrote to a folder. Throws if it leads out, by `..` or by a link. */
export async function confine(folder: string, path: string): Promise<string> {
  const joined = resolve(folder, path);
  let present = joined;
  while (!(await exists(present))) present = dirname(present);
  if (isAbsolute(path) || !isWithin(await realpath(folder), await realpath(present)))
    throw new Error(`the path "${path}" leads out of its folder`);
  return joined;
}
