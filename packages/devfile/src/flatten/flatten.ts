import type { Contribution, ResourceSettings, Template } from '@evenkeel/devworkspace-api';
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
  const substituted = substituteVariables(
    await resolveImports(content, contributions, new ImportLoader(importer, namespace)),
  );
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
