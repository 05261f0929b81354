import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { booleanAttribute, readTemplate, selectedStarter } from '@evenkeel/devfile/internal';
import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import { messageOf } from '@evenkeel/runtime';
import { settleRestore } from '../backup/restore';
import { bootstrap } from './bootstrap';
import { type AnyProject, fetchProject, type Run } from './fetch-project';
import { type Host, required } from '../host';
import { ERROR_LOG, Journal } from '../journal';
import { createRetry } from '../retry';
import { removeUnfinished } from '../staging';

async function fetchAll(template: Template, run: Run): Promise<void> {
  const { root, journal } = run;
  const attempt = (what: string, work: () => Promise<void>): Promise<void> =>
    work().catch((error: unknown) => journal.error(`cannot ${what}: ${messageOf(error)}`));
  const fetchOne = (project: AnyProject): Promise<void> =>
    attempt(`fetch project ${project.name}`, () => fetchProject(project, run));

  await attempt('clear up after an earlier run', async () => {
    await rm(join(root, ERROR_LOG), { force: true });
    await removeUnfinished(root);
  });
  const { projects = [], dependentProjects = [] } = template;
  for (const project of [...projects, ...dependentProjects]) await fetchOne(project);
  await attempt('select the starter project', async () => {
    const starter = selectedStarter(template);
    if (starter) await fetchOne(starter);
  });
  await attempt('bootstrap the workspace', async () => {
    if (!journal.hasErrors && booleanAttribute(template, Attribute.bootstrap)) await bootstrap(projects, run);
  });
  if (journal.hasErrors)
    await attempt('save the log', () => writeFile(join(root, ERROR_LOG), journal.text()));
}

/**
 * Fetches a workspace's projects, and resolves to the exit code. That is 0 even if a project fails:
 * the editor must open, so that its user can read the log and put things right.
 */
export async function cloneProjects(host: Host): Promise<number> {
  const journal = new Journal(host.print);
  try {
    const root = resolve(required(host, 'PROJECTS_ROOT'));
    const template = readTemplate(await readFile(required(host, 'DEVWORKSPACE_FLATTENED_DEVFILE'), 'utf8'));
    await mkdir(root, { recursive: true });
    // The attribute may have been removed after a cut-off restore, and a clone would take its files' place.
    await settleRestore(root, host.env);
    await fetchAll(template, { root, host, journal, retry: createRetry(host, journal) });
    return 0;
  } catch (error) {
    journal.error(messageOf(error));
    return 1;
  }
}
