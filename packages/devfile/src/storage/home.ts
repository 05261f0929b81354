import type { EffectiveConfig, Template } from '@evenkeel/devworkspace-api';
import { within } from '../failure';
import { isOwn } from '../template/attributes';
import { containersOf, volumesOf } from '../template/components';
import { validateComponents } from '../template/validate';
import { storageTypeOf } from './storage-type';

/** The name of the component, command and event that fill a new home. */
export const HOME_INIT = 'init-persistent-home';
export const HOME_MOUNT = { name: 'persistent-home', mountPath: '/home/user/' };

/** The volume hides the image's own home, so the image keeps its tools in /home/tooling/. It never fails. */
export const HOME_INIT_SCRIPT = `(
  command -v stow >/dev/null 2>&1 || exit 0
  cd /home/user/ || exit 0
  [ -e .stow_completed ] && exit 0
  stow . -t /home/user/ -d /home/tooling/ --no-folding -v 2 >.stow.log 2>&1
  for file in .viminfo .bashrc .bash_profile; do
    [ -e "$file" ] || cp "/home/tooling/$file" "$file"
  done
  : >.stow_completed
) || true`;

type Settings = Pick<EffectiveConfig['workspace'], 'persistUserHome' | 'initContainers'>;

export function hasHomeVolume(template: Template): boolean {
  return volumesOf(template).some(({ name }) => name === HOME_MOUNT.name);
}

/** Adds a volume at /home/user/ if the configuration asks for one. Throws if the template has no room for it. */
export function withPersistentHome(template: Template, settings: Settings): Template {
  if (!needsHome(template, settings)) return template;
  const base = settings.persistUserHome.disableInitContainer
    ? template
    : within('failed to add init container for home persistence setup', () => withInitContainer(template));
  const mount = { name: HOME_MOUNT.name, path: HOME_MOUNT.mountPath };
  const components = (base.components ?? []).map((component) => {
    const { container } = component;
    return container
      ? {
          ...component,
          container: { ...container, volumeMounts: [...(container.volumeMounts ?? []), mount] },
        }
      : component;
  });
  const result = { ...base, components: [...components, { name: HOME_MOUNT.name, volume: {} }] };
  within(`addition of ${HOME_MOUNT.name} volume would render DevWorkspace invalid`, () =>
    validateComponents(result),
  );
  return result;
}

function needsHome(template: Template, { persistUserHome, initContainers = [] }: Settings): boolean {
  const containers = containersOf(template);
  return (
    persistUserHome.enabled &&
    containers.length > 0 &&
    !containers.some(({ container }) =>
      container.volumeMounts?.some(({ path }) => path === HOME_MOUNT.mountPath),
    ) &&
    (storageTypeOf(template) !== 'ephemeral' || initContainers.some(({ name }) => name === HOME_INIT))
  );
}

function withInitContainer(template: Template): Template {
  const { components = [], commands = [], events = {} } = template;
  const { preStart = [] } = events;
  const taken = [
    components.some(({ name }) => name === HOME_INIT) && 'component named',
    commands.some(({ id }) => id === HOME_INIT) && 'command with id',
    preStart.includes(HOME_INIT) && 'event with id',
  ].find(Boolean);
  if (taken) throw new Error(`${taken} ${HOME_INIT} already exists in the devworkspace`);
  const image = containersOf(template).find(isOwn)?.container.image;
  if (image === undefined)
    throw new Error('every container comes from a plugin, so there is no image to use');
  return {
    ...template,
    components: [
      ...components,
      { name: HOME_INIT, container: { image, command: ['/bin/sh', '-c'], args: [HOME_INIT_SCRIPT] } },
    ],
    commands: [...commands, { id: HOME_INIT, apply: { component: HOME_INIT } }],
    events: { ...events, preStart: [...preStart, HOME_INIT] },
  };
}
