import type { Template } from '@evenkeel/devworkspace-api';
import type { Contribution, ResourceSettings } from '@evenkeel/devworkspace-api/internal';
import { checkLimits, checkNesting } from '../limits';
import { compact } from '../lists';
import { mergeContributions } from './contributions';
import { type Importer, ImportLoader } from './import-loader';
import { resolveImports } from './imports';
import { type Origins, originsOf } from './origins';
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
): Promise<{ template: Template; warnings: string[]; origins: Origins }> {
  const { namespace, importer, contributions = [], defaultTemplate, defaultResources } = options;
  const content =
    defaultTemplate && !template.components?.length ? fromDefault(template, defaultTemplate) : template;
  checkLimits(content);
  checkNesting(contributions, 'a contribution');
  const loader = new ImportLoader(importer, namespace);
  const resolved = await resolveImports(content, contributions, loader);
  checkLimits(resolved);
  const substituted = substituteVariables(resolved);
  return {
    ...substituted,
    template: mergeContributions(substituted.template, defaultResources),
    origins: originsOf(loader.loaded, resolved, substituted.template),
  };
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
