import type { Contribution, Template } from '@evenkeel/devworkspace-api';
import type { ResourceSettings } from '@evenkeel/devworkspace-api/internal';
import { LIMITS } from '../limits';
import { compact } from '../lists';
import { mergeContributions } from './contributions';
import { type Importer, ImportLoader } from './import-loader';
import { resolveImports } from './imports';
import { substituteVariables } from './variables';

interface FlattenOptions {
  readonly namespace: string;
  readonly importer: Importer;
  readonly contributions?: readonly Contribution[];
  readonly defaultTemplate?: Template;
  readonly defaultResources?: ResourceSettings;
}

/** Makes one self-contained template: imports resolved, variables replaced, contributions merged. */
export async function flatten(
  template: Template,
  options: FlattenOptions,
): Promise<{ template: Template; warnings: string[] }> {
  const { namespace, importer, contributions = [], defaultTemplate, defaultResources } = options;
  const content =
    defaultTemplate && !template.components?.length ? fromDefault(template, defaultTemplate) : template;
  const resolved = await resolveImports(content, contributions, new ImportLoader(importer, namespace));
  for (const list of ['components', 'commands'] as const) {
    if ((resolved[list]?.length ?? 0) > LIMITS[list])
      throw new Error(`DevWorkspace has more than the limit of ${LIMITS[list]} ${list}`);
  }
  const substituted = substituteVariables(resolved);
  return { ...substituted, template: mergeContributions(substituted.template, defaultResources) };
}

function fromDefault(
  { parent, projects = [], dependentProjects = [] }: Template,
  standard: Template,
): Template {
  return compact({
    ...standard,
    parent,
    projects: [...(standard.projects ?? []), ...projects],
    dependentProjects: [...(standard.dependentProjects ?? []), ...dependentProjects],
  });
}
