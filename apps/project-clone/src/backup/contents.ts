import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { exists } from '../confine';
import { ERROR_LOG } from '../journal';
import { isUnfinished } from '../staging';

/** In the projects root, for as long as a restore is under way. */
export const STAGING = '.unfinished-workspace-restore';
/** The files get this name once all of them are unpacked. From then on some may already be in the root. */
export const UNPACKED = join(STAGING, 'unpacked');

/** Whether the root holds anything but what a failed clone or restore left there. */
export async function hasProjects(root: string): Promise<boolean> {
  for (const name of (await exists(root)) ? await readdir(root) : []) {
    if (![STAGING, ERROR_LOG, 'lost+found'].includes(name) && !(await isUnfinished(root, name))) return true;
  }
  return false;
}
