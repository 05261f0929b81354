import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { stringAt } from '@evenkeel/runtime';
import { ERROR_LOG } from '../journal';
import { isUnfinished } from '../staging';

/** In the projects root, for as long as a restore is under way. */
export const STAGING = '.unfinished-workspace-restore';
/** The files get this name once all of them are unpacked. From then on some may already be in the root. */
export const UNPACKED = join(STAGING, 'unpacked');

/** Whether the root holds anything but what a failed clone or restore left there. */
export async function hasProjects(root: string): Promise<boolean> {
  // A root that cannot be read is not empty: its backup would count as made.
  const names = await readdir(root).catch((error: unknown): string[] => {
    if (stringAt(error, 'code') === 'ENOENT') return [];
    throw error;
  });
  for (const name of names) {
    if (![STAGING, ERROR_LOG, 'lost+found'].includes(name) && !(await isUnfinished(root, name))) return true;
  }
  return false;
}
