import { booleanAttribute, listProblems } from '@evenkeel/devfile/internal';
import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import type { Command, Project } from '@evenkeel/devworkspace-api/internal';
import { DeniedError, messageOf } from '@evenkeel/runtime';

const COMMAND_TYPE_OF_EVENT = [
  ['preStart', 'apply'],
  ['postStart', 'exec'],
  ['preStop', 'exec'],
  ['postStop', 'apply'],
] as const;

function eventProblems({ events, commands = [] }: Template): string[] {
  const byId = new Map(commands.map((command) => [command.id.toLowerCase(), command]));
  const find = (id: string): Command | undefined => byId.get(id.toLowerCase());
  return COMMAND_TYPE_OF_EVENT.flatMap(([event, type]) => {
    const fits = (command: Command): boolean =>
      command.composite
        ? (command.composite.commands ?? []).flatMap((id) => find(id) ?? []).every((child) => child[type])
        : command[type] !== undefined;
    // Each once, or an event that repeats a large composite would cost the product of the two.
    const unfit = new Set([...byId].flatMap(([id, command]) => (fits(command) ? [] : id)));
    const ids = [...new Set(events?.[event])];
    const [unknown, misfits] = [
      ids.filter((id) => !find(id)),
      ids.filter((id) => unfit.has(id.toLowerCase())),
    ];
    const lines = [
      unknown.length > 0 && `${unknown.join(', ')} does not map to a valid devfile command`,
      misfits.length > 0 &&
        `${misfits.join(', ')} should either map to an ${type} command or a composite command with ${type} commands`,
    ].filter(Boolean);
    return lines.length > 0 ? `${event} type events are invalid: \n${lines.join('\n')}` : [];
  });
}

function remoteProblems(
  type: 'project' | 'starterProject',
  projects: readonly Pick<Project, 'name' | 'git'>[] = [],
): string[] {
  return projects.flatMap(({ name, git }) => {
    if (!git) return [];
    const remotes = Object.keys(git.remotes);
    const checkout = git.checkoutFrom?.remote;
    if (remotes.length === 0) return `${type} ${name} should have at least one remote`;
    if (remotes.length > 1 && type === 'starterProject')
      return `starterProject ${name} should have one remote only`;
    if (remotes.length > 1 && !checkout)
      return `project ${name} has more than one remote defined, but has no checkoutfrom remote defined`;
    return checkout && !remotes.includes(checkout)
      ? `unable to find the checkout remote ${checkout} in the remotes for ${type} ${name}`
      : [];
  });
}

/** Runs a check from the devfile package, whose errors are all the user's. */
export function denyingErrors<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new DeniedError(messageOf(error));
  }
}

/** What can be told without resolving imports. */
export function checkDevfile(template: Template): void {
  const groups = [
    eventProblems(template),
    remoteProblems('project', template.projects),
    remoteProblems('project', template.dependentProjects),
    remoteProblems('starterProject', template.starterProjects),
  ];
  const failures = groups.filter((problems) => problems.length > 0).map(listProblems);
  if (failures.length > 0) throw new DeniedError(`\n${failures.join('\n')}\n`);
}

export function checkMergeTargets({ components = [] }: Template): void {
  const key = Attribute.mergeContribution;
  const targets = components.filter((component) => {
    try {
      return component.container && booleanAttribute(component, key);
    } catch {
      throw new DeniedError(
        `failed to parse ${key} attribute on component ${component.name} as true or false`,
      );
    }
  });
  if (targets.length < 2) return;
  const names = targets.map(({ name }) => name).join(', ');
  throw new DeniedError(
    `only a single component may have the ${key} attribute set to true. The following ${targets.length} components have the ${key} attribute set to true: ${names}`,
  );
}
