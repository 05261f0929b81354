import type { Container, EnvVar } from '../../kind/built-in-parts';

/** Each variable can double the one before. Linux refuses a longer one anyway. */
const MAX_EXPANSION = 128 * 1024;

/** `$$` is the kubelet's escape, so what follows it is no reference. */
const REFERENCE = /\$\$|\$\(([^()]*)\)/g;

/**
 * Server-side apply takes one entry for each variable, and merely dropping the earlier ones would break
 * `OPTS=$(OPTS) -b`. The container sees what a kubelet would have made of the whole list: the last value
 * wins, and `$(NAME)` means the value that the name had at that point.
 */
export function withoutRepeatedVariables(container: Container): Container {
  const { env = [] } = container;
  const lastIndexes = new Map(env.map(({ name }, index) => [name, index]));
  if (lastIndexes.size === env.length) return container;

  const dropped = new Map<string, string | undefined>();
  let added = 0;
  const inline = (reference: string, name: string | undefined): string => {
    const value = name === undefined ? undefined : dropped.get(name);
    added += value?.length ?? 0;
    if (added > MAX_EXPANSION) {
      throw new Error(
        `the repeated variables of container ${container.name} expand to more than the limit of ${MAX_EXPANSION / 1024} KiB`,
      );
    }
    return value ?? reference;
  };
  const kept = env.flatMap((written, index): EnvVar[] => {
    const variable = written.value
      ? { ...written, value: written.value.replace(REFERENCE, inline) }
      : written;
    if (lastIndexes.get(variable.name) === index) {
      dropped.delete(variable.name);
      return [variable];
    }
    dropped.set(variable.name, variable.valueFrom ? undefined : (variable.value ?? ''));
    return [];
  });
  return { ...container, env: kept };
}
