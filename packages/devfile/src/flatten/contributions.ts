import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import type { Command, ResourceSettings } from '@evenkeel/devworkspace-api/internal';
import {
  addResources,
  declaredResources,
  toDevfileResources,
  withDefaultResources,
} from '../containers/resources';
import { compact } from '../lists';
import { DEVFILE_RULES, strategicMerge } from '../merge/strategic-merge';
import {
  booleanAttribute,
  isOwn,
  textAttribute,
  withAttribute,
  withoutAttributes,
} from '../template/attributes';
import { containersOf, type WithContainer } from '../template/components';

const { containerContribution, mergeContribution, mergedContributions, importedBy } = Attribute;

/** Folds contributed containers, such as an editor's, into the developer's own container. */
export function mergeContributions(template: Template, defaults: ResourceSettings | undefined): Template {
  const containers = containersOf(template);
  const contributions = containers.filter((component) => booleanAttribute(component, containerContribution));
  const target = targetAmong(containers.filter((component) => !contributions.includes(component)));
  if (!target || contributions.length === 0) return template;

  const merged = fold(target, contributions, defaults);
  const names = new Set(contributions.map(({ name }) => name));
  const removed = new Set<object>(contributions);
  return compact({
    ...template,
    components: template.components
      ?.filter((it) => !removed.has(it))
      .map((it) => (it === target ? merged : it)),
    commands: template.commands?.map((command) => retarget(command, names, target.name)),
  });
}

function targetAmong(containers: readonly WithContainer[]): WithContainer | undefined {
  const [explicit, second] = containers.filter((component) => booleanAttribute(component, mergeContribution));
  if (second) {
    throw new Error(
      `multiple components have the ${mergeContribution} attribute set to true. Only a single component may have the ${mergeContribution} attribute set to true`,
    );
  }
  return (
    explicit ?? containers.find((it) => booleanAttribute(it, mergeContribution) === undefined && isOwn(it))
  );
}

function fold(
  target: WithContainer,
  contributions: readonly WithContainer[],
  defaults: ResourceSettings | undefined,
): WithContainer {
  const resources = contributions
    .map(declaredResources)
    .reduce(addResources, withDefaultResources(declaredResources(target), defaults));
  const overridden = contributions.reduce((result, contribution) => {
    const { image, memoryLimit, memoryRequest, cpuLimit, cpuRequest, ...container } = contribution.container;
    return strategicMerge(
      result,
      { attributes: withoutAttributes(contribution, importedBy).attributes, container },
      DEVFILE_RULES,
    );
  }, target);
  const sources = contributions.flatMap((contribution) => textAttribute(contribution, importedBy) ?? []);
  return {
    ...withAttribute(
      withoutAttributes(overridden, containerContribution, mergeContribution),
      mergedContributions,
      sources.join(),
    ),
    container: { ...overridden.container, ...toDevfileResources(resources) },
  };
}

function retarget(command: Command, contributions: ReadonlySet<string>, component: string): Command {
  const { id, exec, apply } = command;
  if (apply && contributions.has(apply.component)) {
    throw new Error(`apply command ${id} uses container contribution ${apply.component} as component`);
  }
  return exec && contributions.has(exec.component) ? { ...command, exec: { ...exec, component } } : command;
}
