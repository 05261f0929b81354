import { Attribute, type EffectiveConfig, type Template } from '@evenkeel/devworkspace-api';
import type { Container, EnvVar } from '@evenkeel/runtime';
import { KUBERNETES_RULES, strategicMerge } from '../merge/strategic-merge';
import { hasHomeVolume, HOME_INIT, HOME_MOUNT } from '../storage/home';
import { textAttribute } from '../template/attributes';
import { containersOf, DEFAULT_PROJECTS_ROOT, PROJECTS_VOLUME } from '../template/components';
import { projectsToClone } from '../template/projects';
import { variables } from './environment';
import { configuredResources, toRequirements } from './resources';

type Settings = EffectiveConfig['workspace'];

/** The init container that fetches the projects, if one is needed. */
export function projectCloneContainer(
  template: Template,
  settings: Settings,
  common: readonly EnvVar[],
): Container[] {
  const { image, imagePullPolicy = settings.imagePullPolicy, resources, env = [] } = settings.projectClone;
  if (!image || !wantsClone(template)) return [];
  return [
    {
      name: 'project-clone',
      image,
      env: [...env, ...common, ...variables({ PROJECTS_ROOT: DEFAULT_PROJECTS_ROOT })],
      resources: toRequirements(configuredResources(resources)),
      volumeMounts: [{ name: PROJECTS_VOLUME, mountPath: DEFAULT_PROJECTS_ROOT }],
      imagePullPolicy,
    },
  ];
}

function wantsClone(template: Template): boolean {
  const isDisabled = textAttribute(template, Attribute.projectClone) === 'disable';
  return !isDisabled && containersOf(template).length > 0 && projectsToClone(template).length > 0;
}

/** Merges the administrator's init containers by name, and appends the new ones. */
export function withConfiguredInitContainers(
  existing: readonly Container[],
  template: Template,
  settings: Settings,
): readonly Container[] {
  const { initContainers: configured = [], persistUserHome } = settings;
  if (configured.length === 0) return existing;
  const initializesHome =
    persistUserHome.enabled && !persistUserHome.disableInitContainer && hasHomeVolume(template);

  const merged = new Map(existing.map((container) => [container.name, container]));
  for (const patch of configured.filter(({ name }) => name !== HOME_INIT || initializesHome)) {
    merged.set(
      patch.name,
      strategicMerge(merged.get(patch.name) ?? { name: patch.name }, patch, KUBERNETES_RULES),
    );
  }
  return [...merged.values()].map((container) =>
    container.name === HOME_INIT && initializesHome
      ? { command: ['/bin/sh', '-c'], ...container, volumeMounts: [HOME_MOUNT] }
      : container,
  );
}
