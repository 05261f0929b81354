import type { Template } from '@evenkeel/devworkspace-api';
import { messageOf, Quantity } from '@evenkeel/runtime';
import { throwIfAny } from '../failure';
import { repeated } from '../lists';
import { containersOf, volumesOf, type WithContainer } from './components';
import { parseQuantity } from './quantity';

const RESERVED_VARIABLES = ['PROJECTS_ROOT', 'PROJECT_SOURCE'];

/** Checks the components of a flattened template, and throws every problem at once. */
export function validateComponents(template: Template): void {
  const { components = [] } = template;
  const containers = containersOf(template);
  const endpoints = components.flatMap(
    (it) => (it.container ?? it.kubernetes ?? it.openshift)?.endpoints ?? [],
  );
  const ports = containers.flatMap(({ container }) => [
    ...new Set(container.endpoints?.map(({ targetPort }) => String(targetPort))),
  ]);
  throwIfAny([
    ...repeated(components.map(({ name }) => name)).map((name) => `duplicate key: ${name}`),
    ...containers.flatMap((component) => [...reservedVariables(component), ...resourceProblems(component)]),
    ...repeated(endpoints.map(({ name }) => name)).map(
      (name) => `devfile contains multiple endpoint entries with same name: ${name}`,
    ),
    ...repeated(ports).map(
      (port) => `devfile contains multiple containers with same endpoint targetPort: ${port}`,
    ),
    ...volumesOf(template).flatMap(({ name, volume }) =>
      unparsable(volume.size, `size of volume component ${name}`),
    ),
    ...missingVolumes(template),
  ]);
}

function reservedVariables({ name, container }: WithContainer): string[] {
  return (container.env ?? [])
    .filter((variable) => RESERVED_VARIABLES.includes(variable.name))
    .map(
      (variable) => `env variable ${variable.name} is reserved and cannot be customized in component ${name}`,
    );
}

function unparsable(text: string | undefined, what: string): string[] {
  try {
    if (text) parseQuantity(text);
    return [];
  } catch (error) {
    return [`error parsing ${what}: ${messageOf(error)}`];
  }
}

function resourceProblems({ name, container }: WithContainer): string[] {
  return (['cpu', 'memory'] as const).flatMap((resource) => {
    const fields = [`${resource}Request`, `${resource}Limit`] as const;
    const [request, limit] = fields.map((field) => Quantity.tryParse(container[field] ?? ''));
    if (request && limit && !limit.isZero() && request.compare(limit) > 0) {
      return [`invalid resource request for component ${name}: ${fields.join(' is greater than ')}.`];
    }
    return fields.flatMap((field) =>
      unparsable(container[field], `${field} requirement for component ${name}`),
    );
  });
}

function missingVolumes(template: Template): string[] {
  const declared = new Set(volumesOf(template).map(({ name }) => name));
  const lines = containersOf(template).flatMap(({ name, container }) =>
    (container.volumeMounts ?? [])
      .filter((mount) => !declared.has(mount.name))
      .map((mount) => `\nvolume mount ${mount.name} belonging to the container component ${name}`),
  );
  return lines.length > 0
    ? [`unable to find the following volume mounts in devfile volume components: ${lines.join('')}`]
    : [];
}
