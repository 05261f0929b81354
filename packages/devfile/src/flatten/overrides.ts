import type { Plugin, Template } from '@evenkeel/devworkspace-api';
import type { Parent } from '@evenkeel/devworkspace-api/internal';
import { throwIfAny } from '../failure';
import { DEVFILE_RULES } from '../merge/rules';
import { strategicMerge } from '../merge/strategic-merge';
import { compareKeys } from './elements';

function override(content: Template, overrides: object): Template {
  throwIfAny(
    compareKeys(overrides, 'missing from', content).map(
      ({ kind, keys }) =>
        `Some ${kind} do not override any existing element: ${keys}. They should be defined in the main body, as new elements, not in the overriding section`,
    ),
  );
  return strategicMerge(content, overrides, DEVFILE_RULES);
}

export function overridePlugin(content: Template, { components, commands }: Plugin): Template {
  return override(content, { components, commands });
}

export function overrideParent(content: Template, parent: Parent): Template {
  const { components, commands, projects, starterProjects, dependentProjects, variables, attributes } =
    parent;
  // Devfiles in use depend on this: without one of these four lists, nothing is overridden.
  if (!(components ?? commands ?? projects ?? starterProjects)) return content;
  return override(content, {
    components,
    commands,
    projects,
    starterProjects,
    dependentProjects,
    variables,
    attributes,
  });
}
