import type { Template } from '@evenkeel/devworkspace-api';
import type { Component } from '@evenkeel/devworkspace-api/internal';
import { compact, groupBy, repeated } from '../lists';
import { volumesOf } from '../template/components';
import { parseQuantity } from '../template/quantity';

type VolumeFields = NonNullable<Component['volume']>;

/** Returns a function that gives each content with the volumes of one name collapsed into the earliest. */
export function volumeMerger(main: Template, others: readonly Template[]): (content: Template) => Template {
  const [duplicate] = repeated(volumesOf(main).map(({ name }) => name));
  if (duplicate !== undefined) throw new Error(`duplicate volume found in devfile: ${duplicate}`);

  const survivors = new Map<Component, Component>();
  for (const same of groupBy([main, ...others].flatMap(volumesOf), ({ name }) => name).values()) {
    survivors.set(same[0], { ...same[0], volume: same.map(({ volume }) => volume).reduce(combine) });
  }
  return (content) => ({
    ...content,
    components: content.components?.flatMap((component) =>
      component.volume ? (survivors.get(component) ?? []) : component,
    ),
  });
}

/** The larger size; ephemeral only if both are. */
function combine(earlier: VolumeFields, later: VolumeFields): VolumeFields {
  const [first, second] = [earlier, later].map(({ size }) => (size ? parseQuantity(size) : undefined));
  const isLarger = second && (!first || second.compare(first) > 0);
  return compact({
    size: isLarger ? later.size : earlier.size,
    ephemeral: later.ephemeral ? earlier.ephemeral : later.ephemeral,
  });
}
