import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import { throwIfAny, within } from '../failure';
import { compact } from '../lists';
import { withoutAttributes } from '../template/attributes';
import { compareKeys } from './elements';
import { volumeMerger } from './merge-volumes';

/** Joins a devfile with its resolved parent and plugins. */
export function mergeContent(main: Template, parent: Template, plugins: readonly Template[]): Template {
  const collapse = within('failed to merge DevWorkspace volumes', () =>
    volumeMerger(main, [parent, ...plugins]),
  );
  const subordinate = (content: Template): Template => collapse(yieldingStorageType(content, main));
  const [own, inherited, imported] = [collapse(main), subordinate(parent), plugins.map(subordinate)];
  within('failed to merge DevWorkspace parents/plugins', () =>
    throwIfAny([
      ...conflicts(own, inherited, 'parent', 'parent'),
      ...imported.flatMap((plugin) =>
        [own, inherited].flatMap((content) => conflicts(content, plugin, "plugin 'unknown'", 'plugin')),
      ),
    ]),
  );
  return concatenate([inherited, ...imported, own]);
}

/** Where a workspace keeps its files is for the workspace to say, whatever it imports. */
function yieldingStorageType(content: Template, main: Template): Template {
  if (!Object.hasOwn(main.attributes ?? {}, Attribute.storageType)) return content;
  return withoutAttributes(content, Attribute.storageType);
}

function conflicts(content: Template, imported: Template, name: string, scope: string): string[] {
  return compareKeys(content, 'also in', imported).map(
    ({ kind, keys }) =>
      `Some ${kind} are already defined in ${name}: ${keys}. If you want to override them, you should do it in the ${scope} scope.`,
  );
}

function concatenate(contents: readonly Template[]): Template {
  const all = <T>(pick: (content: Template) => readonly T[] | undefined): T[] =>
    contents.flatMap((content) => pick(content) ?? []);
  const event = (name: keyof NonNullable<Template['events']>): string[] => [
    ...new Set(all(({ events }) => events?.[name])),
  ];
  const unlessEmpty = <T extends object>(map: T): T | undefined =>
    Object.keys(map).length > 0 ? map : undefined;
  return compact({
    attributes: unlessEmpty(Object.fromEntries(all(({ attributes = {} }) => Object.entries(attributes)))),
    variables: unlessEmpty(Object.fromEntries(all(({ variables = {} }) => Object.entries(variables)))),
    components: all(({ components }) => components),
    commands: all(({ commands }) => commands),
    projects: all(({ projects }) => projects),
    starterProjects: all(({ starterProjects }) => starterProjects),
    dependentProjects: all(({ dependentProjects }) => dependentProjects),
    events: unlessEmpty(
      compact({
        preStart: event('preStart'),
        postStart: event('postStart'),
        preStop: event('preStop'),
        postStop: event('postStop'),
      }),
    ),
  });
}
