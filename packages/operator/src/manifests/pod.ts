import { type Container, type PodTemplate, Quantity } from '@evenkeel/runtime';
import type { DefinedOperator } from '../definition/defined-operator';
import { variableNameOf } from '../settings/text-form';

/** The rest is for Node itself, its buffers and its young objects. */
const HEAP_SHARE = 0.75;
const NODE_OPTIONS = 'NODE_OPTIONS';

/** Changes the operator's own container, which is the first. */
export function withContainer(pod: PodTemplate, change: (container: Container) => Container): PodTemplate {
  const containers = pod.spec.containers.map((container, index) =>
    index === 0 ? change(container) : container,
  );
  return { ...pod, spec: { ...pod.spec, containers } };
}

/** Gives it the operator's secret options, from the Secret that has the operator's name. */
export function withSecrets(
  container: Container,
  { name, secrets }: Pick<DefinedOperator, 'name' | 'secrets'>,
): Container {
  const variables = secrets.map(({ key, isRequired }) => ({
    name: variableNameOf(name, key),
    valueFrom: { secretKeyRef: { name, key, optional: !isRequired } },
  }));
  return { ...container, env: [...(container.env ?? []), ...variables] };
}

/** Node's own limit is half of the container's. A limit in the pod's `NODE_OPTIONS` comes later, and so wins. */
export function withHeapLimit(container: Container): Container {
  const { env = [], resources } = container;
  const limit = resources?.limits?.memory;
  const given = env.find(({ name }) => name === NODE_OPTIONS);
  if (limit === undefined || given?.valueFrom) return container;
  const mebibytes = Math.floor((Quantity.parse(limit).toNumber() * HEAP_SHARE) / 2 ** 20);
  const value = `--max-old-space-size=${mebibytes} ${given?.value ?? ''}`.trim();
  return { ...container, env: [...env.filter((other) => other !== given), { name: NODE_OPTIONS, value }] };
}
