import type { Template } from '@evenkeel/devworkspace-api';
import type { Command, ExecCommand } from '@evenkeel/devworkspace-api/internal';
import type { Container } from '@evenkeel/runtime';
import { SSH_AGENT_SCRIPT } from '../automount/ssh';
import { within } from '../failure';
import { LIMITS } from '../limits';
import { type PostStartMode, postStartScript, preStopScript } from './scripts';

type HookEvent = 'postStart' | 'preStop';

/** Gives each container one hook per event, which runs its commands in the event's order. */
export function withHooks(
  containers: readonly Container[],
  template: Template,
  mode: PostStartMode,
): Container[] {
  const postStart = commandsOf('postStart', template, containers, mode.timeoutSeconds !== undefined);
  const preStop = commandsOf('preStop', template, containers, false);
  const hook = (script: string): { exec: { command: string[] } } => ({
    exec: { command: ['/bin/sh', '-c', script] },
  });

  return containers.map((container) => {
    const isOwn = ({ component }: ExecCommand): boolean => component === container.name;
    const agent = mode.startsSshAgent ? [{ component: container.name, commandLine: SSH_AGENT_SCRIPT }] : [];
    // The agent goes first: the commands may need it, and its success must not hide their failure.
    const [starting, stopping] = [[...agent, ...postStart.filter(isOwn)], preStop.filter(isOwn)];
    if (starting.length + stopping.length === 0) return container;
    const lifecycle = {
      ...container.lifecycle,
      ...(starting.length > 0 && { postStart: hook(postStartScript(starting, mode)) }),
      ...(stopping.length > 0 && { preStop: hook(preStopScript(stopping)) }),
    };
    return { ...container, lifecycle };
  });
}

function commandsOf(
  event: HookEvent,
  template: Template,
  containers: readonly Container[],
  allowsEnv: boolean,
): ExecCommand[] {
  let size = 0;
  return (template.events?.[event] ?? []).map((id) => {
    const { exec, apply, composite } = within(`could not resolve command for ${event} event '${id}'`, () =>
      commandWithId(template, id),
    );
    if (!exec)
      throw new Error(
        `can not use ${apply ? 'Apply' : composite ? 'Composite' : 'Custom'}-type command in ${event} lifecycle event`,
      );

    const context = `failed to process ${event} event ${event === 'preStop' ? `'${id}'` : id}`;
    if (!containers.some(({ name }) => name === exec.component)) {
      throw new Error(`${context}: container component with name ${exec.component} not found`);
    }
    if (exec.env?.length && !allowsEnv)
      throw new Error(`${context}: env vars in ${event} command ${id} are unsupported`);
    const unusable = exec.env?.find(({ name }) => !/^[A-Za-z_]\w*$/.test(name));
    if (unusable)
      throw new Error(`${context}: ${JSON.stringify(unusable.name)} is not a shell variable name`);
    size += JSON.stringify(exec).length;
    if (size > LIMITS.eventSize)
      throw new Error(`the ${event} commands are longer than the limit of ${LIMITS.eventSize / 1024} KiB`);
    return exec;
  });
}

export function commandWithId({ commands }: Template, id: string): Command {
  const command = commands?.find((candidate) => candidate.id === id);
  if (!command) throw new Error(`no command with ID ${id} is defined`);
  return command;
}
