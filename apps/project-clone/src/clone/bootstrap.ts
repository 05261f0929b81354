import { join } from 'node:path';
import { readDevfile } from '@evenkeel/devfile';
import { clonePathOf } from '@evenkeel/devfile/internal';
import { Attribute, DevWorkspace, type Template } from '@evenkeel/devworkspace-api';
import type { Project } from '@evenkeel/devworkspace-api/internal';
import { readTextFile } from '@evenkeel/runtime/internal';
import { confine, exists } from '../confine';
import type { Run } from './fetch-project';

const DEVFILE_NAMES = ['devfile.yaml', '.devfile.yaml'];

async function findDevfile(root: string, projects: readonly Project[]): Promise<string> {
  for (const project of projects) {
    for (const name of DEVFILE_NAMES) {
      const path = await confine(root, join(clonePathOf(project), name));
      if (await exists(path)) return path;
    }
  }
  throw new Error(`no project has a ${DEVFILE_NAMES.join(' or ')}`);
}

function bootstrapped(devfile: Template, current: Template = {}): Template {
  const { [Attribute.bootstrap]: done, ...attributes } = { ...devfile.attributes, ...current.attributes };
  const kept = current.projects ?? [];
  const added = (devfile.projects ?? []).filter((project) =>
    kept.every((other) => other.name !== project.name && clonePathOf(other) !== clonePathOf(project)),
  );
  return { ...devfile, attributes, projects: [...kept, ...added] };
}

/** Replaces the workspace's template with the first devfile in its projects, which restarts it. */
export async function bootstrap(projects: readonly Project[], { root, host, journal }: Run): Promise<void> {
  const { DEVWORKSPACE_NAME: name, DEVWORKSPACE_NAMESPACE: namespace } = host.env;
  if (!name || !namespace) throw new Error('DEVWORKSPACE_NAME and DEVWORKSPACE_NAMESPACE must be set');
  const path = await findDevfile(root, projects);
  journal.note(`Bootstrapping the workspace from ${path}`);
  const devfile = readDevfile(await readTextFile(path));
  const client = await host.connect();
  await client.modify(DevWorkspace, { name, namespace }, (workspace) => {
    if (!workspace?.spec) throw new Error(`there is no DevWorkspace ${namespace}/${name}`);
    return {
      ...workspace,
      spec: { ...workspace.spec, template: bootstrapped(devfile, workspace.spec.template) },
    };
  });
}
