import type { ContainerComponent, ResourceSettings } from '@evenkeel/devworkspace-api/internal';
import type { Container, Quantity, ResourceRequirements } from '@evenkeel/runtime';
import { within } from '../failure';
import { compact } from '../lists';
import type { WithContainer } from '../template/components';
import { parseQuantity } from '../template/quantity';

interface Range {
  readonly request?: Quantity;
  readonly limit?: Quantity;
}
type Resource = 'cpu' | 'memory';
type Resources = Readonly<Record<Resource, Range>>;

const TITLES = { cpu: 'CPU', memory: 'memory' };

const each = (range: (resource: Resource) => Range): Resources => ({
  memory: range('memory'),
  cpu: range('cpu'),
});
const nonZero = (quantity?: Quantity): Quantity | undefined => (quantity?.isZero() ? undefined : quantity);
const exceeds = (a?: Quantity, b?: Quantity): boolean =>
  a !== undefined && b !== undefined && a.compare(b) > 0;

function parse(
  requirements: ResourceSettings | undefined,
  kept = (quantity?: Quantity) => quantity,
): Resources {
  const optional = (text?: string | number): Quantity | undefined =>
    text === undefined ? undefined : kept(parseQuantity(text));
  return each((resource) => ({
    request: optional(requirements?.requests?.[resource]),
    limit: optional(requirements?.limits?.[resource]),
  }));
}

/** In the configuration, zero means no value. */
export function configuredResources(settings: ResourceSettings | undefined): Resources {
  return parse(settings, nonZero);
}

export function declaredResources({ name, container }: WithContainer): Resources {
  const read = (text: string | undefined, what: string): Quantity | undefined =>
    text
      ? within(`failed to parse ${what} for container component ${name}`, () => parseQuantity(text))
      : undefined;
  return each((resource) => ({
    limit: read(container[`${resource}Limit`], `${TITLES[resource]} limit`),
    request: read(container[`${resource}Request`], `${TITLES[resource]} request`),
  }));
}

/** A default gives way to what is declared: a limit rises to the request, a request drops to the limit. */
export function withDefaultResources(declared: Resources, settings: ResourceSettings | undefined): Resources {
  const defaults = configuredResources(settings);
  return each((resource) => {
    const [{ request, limit }, standard] = [declared[resource], defaults[resource]];
    return {
      request: request ?? (exceeds(standard.request, limit) ? limit : standard.request),
      limit: limit ?? (exceeds(request, standard.limit) ? request : standard.limit),
    };
  });
}

/** Adds only where `total` has a value, so that a contribution never limits an unlimited container. */
export function addResources(total: Resources, extra: Resources): Resources {
  const add = (a?: Quantity, b?: Quantity): Quantity | undefined => (a && b ? a.add(b) : a);
  return each((resource) => ({
    request: add(total[resource].request, extra[resource].request),
    limit: add(total[resource].limit, extra[resource].limit),
  }));
}

export function toDevfileResources({ cpu, memory }: Resources): Partial<ContainerComponent> {
  const text = (quantity?: Quantity): string | undefined => nonZero(quantity)?.toString();
  return compact({
    memoryLimit: text(memory.limit),
    memoryRequest: text(memory.request),
    cpuLimit: text(cpu.limit),
    cpuRequest: text(cpu.request),
  });
}

/** Throws if a request exceeds its limit. Resources other than CPU and memory come from `base`. */
export function toRequirements(resources: Resources, base: ResourceRequirements = {}): ResourceRequirements {
  const limits = { ...base.limits };
  const requests = { ...base.requests };
  for (const resource of ['memory', 'cpu'] as const) {
    const { request, limit } = resources[resource];
    if (exceeds(request, limit)) {
      throw new Error(
        `${TITLES[resource]} request (${String(request)}) must be less than or equal to limit (${String(limit)})`,
      );
    }
    if (limit) limits[resource] = limit.toString();
    if (request) requests[resource] = request.toString();
  }
  return {
    ...base,
    ...(Object.keys(limits).length > 0 && { limits }),
    ...(Object.keys(requests).length > 0 && { requests }),
  };
}

/**
 * Lowers the values that a container has to the caps, and checks the result. A limit of zero is endless,
 * and so is one that `original` had and an override removed.
 */
export function withCaps(
  container: Container,
  settings: ResourceSettings | undefined,
  original = container,
): Container {
  const caps = configuredResources(settings);
  const lower = (value?: Quantity, cap?: Quantity): Quantity | undefined =>
    exceeds(value, cap) ? cap : value;
  return within(`container resources are invalid for component ${container.name}`, () => {
    const current = parse(container.resources);
    const limitOf = (resource: Resource): Quantity | undefined => {
      const [{ limit }, cap] = [current[resource], caps[resource].limit];
      const isEndless = limit ? limit.isZero() : original.resources?.limits?.[resource] !== undefined;
      return isEndless ? (cap ?? limit) : lower(limit, cap);
    };
    const capped = each((resource) => ({
      limit: limitOf(resource),
      request: lower(current[resource].request, caps[resource].request ?? caps[resource].limit),
    }));
    return { ...container, resources: toRequirements(capped, container.resources) };
  });
}
