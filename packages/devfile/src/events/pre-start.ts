import type { Template } from '@evenkeel/devworkspace-api';
import { HOME_INIT } from '../storage/home';
import { containersOf, type WithContainer } from '../template/components';
import { commandWithId } from './hooks';

/** The containers that preStart applies run first. One stays a main container if another command needs it. */
export function splitByPreStart(template: Template): { init: WithContainer[]; main: WithContainer[] } {
  const ids = new Set(template.events?.preStart);
  const applied = new Set(
    [...ids].map((id) => {
      const { apply } = commandWithId(template, id);
      if (!apply) throw new Error('only apply-type commands are supported in the prestart lifecycle binding');
      return apply.component;
    }),
  );
  const usedLater = new Set(
    template.commands?.filter(({ id }) => !ids.has(id)).map(({ exec, apply }) => (exec ?? apply)?.component),
  );
  const containers = containersOf(template);
  return {
    init: containers
      .filter(({ name }) => applied.has(name))
      .sort((a, b) => Number(b.name === HOME_INIT) - Number(a.name === HOME_INIT)),
    main: containers.filter(({ name }) => !applied.has(name) || usedLater.has(name)),
  };
}
