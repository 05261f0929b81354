import type { Template } from '@evenkeel/devworkspace-api';
import { isList, isRecord, stringAt } from '@evenkeel/runtime';
import { LIMITS } from '../limits';
import { compact } from '../lists';

const REFERENCE = /\{\{([^{}\n]*)\}\}/g;

const oneOf = (...paths: readonly string[]): RegExp =>
  new RegExp(`^(${paths.join('|').replaceAll('.', '\\.')})$`);
const GIT = 'git.(checkoutFrom.(remote|revision)|remotes.[^]*)';

// The fields in which variables are replaced, as paths without list indexes.
const COMPONENT_FIELDS = oneOf(
  'container.(image|command|args|memoryLimit|memoryRequest|sourceMapping|env.name|env.value|volumeMounts.path)',
  '(container|kubernetes|openshift).endpoints.path',
  '(kubernetes|openshift).(uri|inlined)',
  'volume.size',
  `image.(imageName|dockerfile.(uri|buildContext|args|devfileRegistry.(id|registryUrl)|git.fileLocation|${GIT}))`,
);
const COMMAND_FIELDS = oneOf(
  '(exec|apply|composite).label',
  'exec.(commandLine|workingDir|env.name|env.value)',
);
const PROJECT_FIELDS = oneOf('clonePath', 'description', 'subDir', 'zip.location', GIT);

type Replace = (text: string) => string;

function replaceIn<T>(value: T, fields: RegExp, replace: Replace, path?: string): T;
function replaceIn(value: unknown, fields: RegExp, replace: Replace, path = ''): unknown {
  if (typeof value === 'string') return fields.test(path) ? replace(value) : value;
  if (isList(value)) return value.map((item) => replaceIn(item, fields, replace, path));
  if (!isRecord(value) || path.endsWith('attributes')) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      path.endsWith('git.remotes') ? replace(key) : key,
      replaceIn(child, fields, replace, path ? `${path}.${key}` : key),
    ]),
  );
}

/** Replaces `{{name}}`. Unknown names stay as they are, and give a warning. */
export function substituteVariables(template: Template): { template: Template; warnings: string[] } {
  const items: string[] = [];
  let added = 0;

  function substitute<T>(elements: readonly T[] | undefined, fields: RegExp, noun?: string): T[] | undefined {
    return elements?.map((element) => {
      const unknown = new Set<string>();
      const valueOf = (reference: string, name: string): string => {
        const value = stringAt(template.variables, name.trim());
        if (value === undefined) unknown.add(`'${name.trim()}'`);
        added += value?.length ?? 0;
        if (added > LIMITS.expandedSize)
          throw new Error(`variables expand to more than the limit of ${LIMITS.expandedSize / 2 ** 20} MiB`);
        return value ?? reference;
      };
      const result = replaceIn(element, fields, (text) => text.replace(REFERENCE, valueOf));
      const name = stringAt(element, 'name') ?? stringAt(element, 'id') ?? '';
      if (noun && unknown.size > 0)
        items.push(`invalid variables in ${noun} ${name}: ${[...unknown].sort().join(', ')}`);
      return result;
    });
  }

  return {
    template: compact({
      ...template,
      components: substitute(template.components, COMPONENT_FIELDS, 'component'),
      commands: substitute(template.commands, COMMAND_FIELDS, 'component'),
      projects: substitute(template.projects, PROJECT_FIELDS, 'project'),
      starterProjects: substitute(template.starterProjects, PROJECT_FIELDS, 'starter project'),
      dependentProjects: substitute(template.dependentProjects, PROJECT_FIELDS),
    }),
    warnings: items.length > 0 ? [`Error processing variable replacements: ${items.join('; ')}`] : [],
  };
}
