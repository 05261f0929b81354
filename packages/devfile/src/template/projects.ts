import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import type { Project, StarterProject } from '@evenkeel/devworkspace-api/internal';
import { groupBy } from '../lists';
import { textAttribute } from './attributes';
import { orElse } from './components';

/** A project's directory under the projects root, even if it is written with a leading slash. */
export function clonePathOf({ name, clonePath }: Pick<Project, 'name' | 'clonePath'>): string {
  return orElse(clonePath?.replace(/^\/+/, ''), name);
}

/** The starter project that the template's attribute selects. Throws if there is none of that name. */
export function selectedStarter(template: Template): StarterProject | undefined {
  const name = textAttribute(template, Attribute.starterProject);
  if (name === undefined) return undefined;
  const starter = template.starterProjects?.find((project) => project.name === name);
  if (!starter) throw new Error(`selected starter project ${name} not found in workspace starterProjects`);
  return starter;
}

/** Everything that is fetched. The first is the one that `PROJECT_SOURCE` points at. */
export function projectsToClone(template: Template): { name: string; path: string; list: string }[] {
  const starter = selectedStarter(template);
  const lists = {
    projects: template.projects,
    starterProjects: starter && [starter],
    dependentProjects: template.dependentProjects,
  };
  return Object.entries(lists).flatMap(([list, projects = []]) =>
    projects.map((project) => ({ name: project.name, path: clonePathOf(project), list })),
  );
}

export function validateProjects(template: Template): void {
  const projects = projectsToClone(template);
  for (const [name, same] of groupBy(projects, (project) => project.name)) {
    if (same.length === 1) continue;
    throw new Error(
      `found multiple projects with the same name '${name}' in: ${same.map(({ list }) => list).join(', ')}`,
    );
  }
  for (const [path, same] of groupBy(projects, (project) => project.path)) {
    if (same.length === 1) continue;
    const entries = same.map(({ name, list }) => `${name} in ${list}`);
    throw new Error(`found multiple projects with the same clone path (${path}): ${entries.join(', ')}`);
  }
}
