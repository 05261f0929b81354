import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { clonePathOf } from '@evenkeel/devfile/internal';
import type { Project, StarterProject } from '@evenkeel/devworkspace-api/internal';
import { confine, exists } from '../confine';
import { clone } from '../git/clone';
import { Git } from '../git/git';
import { addMissingRemotes } from '../git/remotes';
import type { Host } from '../host';
import type { Journal } from '../journal';
import type { Retry } from '../retry';
import { stage } from '../staging';
import { download, parseLocation } from '../zip/download';
import { extract } from '../zip/extract';

export type AnyProject = Project & Pick<StarterProject, 'subDir'>;

/** What all the projects of one run share. */
export interface Run {
  readonly root: string;
  readonly host: Host;
  readonly journal: Journal;
  readonly retry: Retry;
}

function textAttribute({ attributes }: AnyProject, key: string): string | undefined {
  const value = attributes?.[key];
  if (value === undefined || typeof value === 'string') return value;
  throw new Error(`its attribute ${key} must be a string`);
}

/** Returns the folder under `scratch` that holds the sources. */
async function fetchSources(
  project: AnyProject,
  scratch: string,
  { host, journal, retry }: Run,
): Promise<string> {
  const folder = join(scratch, 'sources');
  if (project.git) {
    const sparseCheckout = textAttribute(project, 'sparseCheckout');
    await clone(new Git(folder, host.env), project.git, { sparseCheckout, retry, journal });
    return folder;
  }
  const url = parseLocation(project.zip?.location);
  const archive = join(scratch, 'archive.zip');
  await retry(() => download(url, archive, host));
  return extract(archive, folder);
}

async function directoryIn(folder: string, subDir: string): Promise<string> {
  const path = await confine(folder, subDir.replace(/^\/+/, ''));
  if (!(await exists(path)) || !(await stat(path)).isDirectory())
    throw new Error(`it has no directory "${subDir}"`);
  return realpath(path);
}

/** Puts a project in its place. What is there already is somebody's work, and is never replaced. */
export async function fetchProject(project: AnyProject, run: Run): Promise<void> {
  const { root, host, journal, retry } = run;
  if (!project.git && !project.zip) throw new Error('it has neither a git nor a zip source');
  const destination = await confine(root, clonePathOf(project));
  const subDir = project.subDir || textAttribute(project, 'subDir');

  if (await exists(destination)) {
    const source = subDir ? undefined : project.git;
    if (!source || (await exists(join(destination, '.git')))) {
      journal.note(`Project ${project.name} is already in ${destination}`);
      if (source) await addMissingRemotes(new Git(destination, host.env), source, retry);
      return;
    }
    if ((await readdir(destination)).length > 0)
      throw new Error(`${destination} holds files but no git repository, so it is left as it is`);
  }

  journal.note(`Fetching project ${project.name} into ${destination}`);
  await stage(root, destination, async (scratch) => {
    const sources = await fetchSources(project, scratch, run);
    return subDir ? directoryIn(sources, subDir) : sources;
  });
}
