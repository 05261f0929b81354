import { posix } from 'node:path';
import type { EffectiveConfig, Template } from '@evenkeel/devworkspace-api';
import type { Endpoint } from '@evenkeel/devworkspace-api/internal';
import type { Container, ContainerPort } from '@evenkeel/runtime';
import { withHooks } from '../events/hooks';
import { splitByPreStart } from '../events/pre-start';
import type { PostStartMode } from '../events/scripts';
import { within } from '../failure';
import { compact, groupBy } from '../lists';
import { overrideContainer } from '../overrides/overrides';
import {
  DEFAULT_PROJECTS_ROOT,
  hasImports,
  mountsSources,
  orElse,
  PROJECTS_VOLUME,
  type WithContainer,
} from '../template/components';
import { projectsToClone } from '../template/projects';
import { variables } from './environment';
import { declaredResources, toRequirements, withCaps, withDefaultResources } from './resources';

const MAX_PORT_NAME = 15;

export interface Containers {
  readonly containers: readonly Container[];
  readonly initContainers: readonly Container[];
}

type Settings = Partial<EffectiveConfig['workspace']>;

/** The containers that a flattened template itself describes, with their hooks. */
export function devfileContainers(
  template: Template,
  settings: Settings,
  mode: PostStartMode = {},
): Containers {
  if (hasImports(template)) throw new Error('devfile is not flattened');
  const sourceDirectory = projectsToClone(template)[0]?.path ?? '';
  const convert = (component: WithContainer): Container => {
    const plain = toContainer(component, settings);
    const container = mountsSources(component) ? withSources(plain, component, sourceDirectory) : plain;
    const overridden = overrideContainer(
      container,
      component,
      settings.overrides?.restrictedContainerOverrideFields,
    );
    return withCaps(overridden, settings.containerResourceCaps, container);
  };
  const { main, init } = splitByPreStart(template);
  return { containers: withHooks(main.map(convert), template, mode), initContainers: init.map(convert) };
}

/** Applies a change to main and init containers alike. */
export function mapContainers(
  { containers, initContainers }: Containers,
  change: (container: Container) => Container,
): Containers {
  return { containers: containers.map(change), initContainers: initContainers.map(change) };
}

function toContainer(component: WithContainer, settings: Settings): Container {
  const { name, container } = component;
  const resources = withDefaultResources(declaredResources(component), settings.defaultContainerResources);
  return compact({
    name,
    image: container.image,
    command: container.command,
    args: container.args,
    ports: portsOf(container.endpoints ?? []),
    env: [...variables({ DEVWORKSPACE_COMPONENT_NAME: name }), ...(container.env ?? [])],
    resources: within(`container resources are invalid for component ${name}`, () =>
      toRequirements(resources),
    ),
    volumeMounts: container.volumeMounts?.map((mount) => ({
      name: mount.name,
      mountPath: orElse(mount.path, `/${mount.name}`),
    })),
    imagePullPolicy: settings.imagePullPolicy,
    securityContext: settings.containerSecurityContext,
  });
}

/** Kubernetes asks more of a port's name than a devfile does of an endpoint's. */
function isPortName(name: string): boolean {
  return name.length <= MAX_PORT_NAME && /[a-z]/.test(name) && !name.includes('--');
}

function portsOf(endpoints: readonly Endpoint[]): ContainerPort[] {
  return [...groupBy(endpoints, ({ targetPort }) => String(targetPort)).values()].map(
    ([{ name, targetPort, protocol = 'http' }]) => ({
      name: isPortName(name) ? name : `${targetPort}-${protocol}`,
      containerPort: targetPort,
      protocol: 'TCP',
    }),
  );
}

function withSources(container: Container, component: WithContainer, sourceDirectory: string): Container {
  const { volumeMounts = [], env = [] } = container;
  const declared = volumeMounts.find(({ name }) => name === PROJECTS_VOLUME);
  const root = declared?.mountPath ?? orElse(component.container.sourceMapping, DEFAULT_PROJECTS_ROOT);
  const source = posix.join(root, sourceDirectory).replace(/(.)\/$/, '$1');
  return {
    ...container,
    env: [...variables({ PROJECTS_ROOT: root, PROJECT_SOURCE: source }), ...env],
    volumeMounts: declared ? volumeMounts : [...volumeMounts, { name: PROJECTS_VOLUME, mountPath: root }],
  };
}
