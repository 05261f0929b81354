import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { exists } from './confine';

const PREFIX = 'project-clone-';
/** Tells our folders from a project that happens to have such a name. */
const MARKER = '.unfinished-project-clone';

/**
 * Has `build` make a project in a temporary folder, and renames the folder that it returns into place.
 * So a destination holds a whole project or nothing, whenever the container is killed.
 */
export async function stage(
  root: string,
  destination: string,
  build: (scratch: string) => Promise<string>,
): Promise<void> {
  const scratch = await mkdtemp(join(root, PREFIX));
  try {
    await writeFile(join(scratch, MARKER), '');
    const built = await build(scratch);
    await mkdir(dirname(destination), { recursive: true });
    await rename(built, destination);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function isUnfinished(root: string, name: string): Promise<boolean> {
  return name.startsWith(PREFIX) && exists(join(root, name, MARKER));
}

/** Removes what a run that was killed left behind. */
export async function removeUnfinished(root: string): Promise<void> {
  for (const name of await readdir(root)) {
    if (await isUnfinished(root, name)) await rm(join(root, name), { recursive: true, force: true });
  }
}
