import { Attribute, type Plugin, type Template } from '@evenkeel/devworkspace-api';
import { type Contribution, type Parent, referenceOf } from '@evenkeel/devworkspace-api/internal';
import { jsonEqual } from '@evenkeel/runtime';
import { throwIfAny } from '../failure';
import { LIMITS } from '../limits';
import { compact } from '../lists';
import { DEVFILE_RULES, strategicMerge } from '../merge/strategic-merge';
import { type HasAttributes, withAttribute } from '../template/attributes';
import { hasImports } from '../template/components';
import { compareKeys } from './elements';
import type { ImportLoader, Link } from './import-loader';
import { mergeContent } from './merge-content';

/** The imports that led to the content at hand. */
type Chain = readonly Link[];

/** Replaces the contributions, the parent and the plugins with what they refer to. */
export async function resolveImports(
  content: Template,
  contributions: readonly Contribution[],
  loader: ImportLoader,
  chain: Chain = [],
): Promise<Template> {
  if (!hasImports(content) && contributions.length === 0) return content;
  const { parent, components = [], ...rest } = content;

  const plugins: Template[] = [];
  for (const contribution of contributions)
    plugins.push(await resolvePlugin(contribution.name, contribution, loader, chain));
  const inherited = parent ? await resolveParent(parent, loader, chain) : {};
  for (const { name, plugin } of components)
    if (plugin) plugins.push(await resolvePlugin(name, plugin, loader, chain));

  return mergeContent(
    { ...rest, components: components.filter(({ plugin }) => !plugin) },
    inherited,
    plugins,
  );
}

async function resolveParent(parent: Parent, loader: ImportLoader, [root]: Chain): Promise<Template> {
  const link = { name: 'parent', reference: referenceOf(parent) };
  const loaded = await loader.load(link, root);
  // Devfiles in use depend on this: without one of these four lists, nothing is overridden.
  const { components, commands, projects, starterProjects, dependentProjects, variables, attributes } =
    parent;
  const lists = { components, commands, projects, starterProjects };
  const content = Object.values(lists).some(Boolean)
    ? override(loaded, { ...lists, dependentProjects, variables, attributes })
    : loaded;
  if (hasImports(content)) throw new Error('parents containing plugins or parents are not supported');
  return markImported(content, 'parent');
}

async function resolvePlugin(
  name: string,
  plugin: Plugin,
  loader: ImportLoader,
  outer: Chain,
): Promise<Template> {
  const reference = referenceOf(plugin);
  const own = { name, reference };
  const chain = [...outer, own];
  const path = ['devworkspace', ...chain.map((link) => link.name)].join(' -> ');
  if (outer.some((link) => jsonEqual(link.reference, reference)))
    throw new Error(`DevWorkspace has an cycle in references: ${path}`);
  if (chain.length > LIMITS.importDepth)
    throw new Error(`imports are nested deeper than the limit of ${LIMITS.importDepth}: ${path}`);

  const { components, commands } = plugin;
  const content = override(await loader.load(own, outer[0]), { components, commands });
  return markImported(await resolveImports(content, [], loader, chain), name);
}

function markImported(content: Template, name: string): Template {
  const mark = <T extends HasAttributes>(elements: readonly T[] | undefined): T[] | undefined =>
    elements?.map((element) => withAttribute(element, Attribute.importedBy, name));
  return compact({
    ...content,
    components: mark(content.components),
    commands: mark(content.commands),
    projects: mark(content.projects),
    starterProjects: mark(content.starterProjects),
    dependentProjects: mark(content.dependentProjects),
  });
}

function override(content: Template, overrides: object): Template {
  throwIfAny(
    compareKeys(overrides, 'missing from', content).map(
      ({ kind, keys }) =>
        `Some ${kind} do not override any existing element: ${keys}. They should be defined in the main body, as new elements, not in the overriding section`,
    ),
  );
  return strategicMerge(content, overrides, DEVFILE_RULES);
}
