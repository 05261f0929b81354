import type { Template } from '@evenkeel/devworkspace-api';
import type { Component } from '@evenkeel/devworkspace-api/internal';

const FEATURES: readonly (readonly [name: string, isUsedBy: (component: Component) => unknown])[] = [
  [
    'components[].container.annotation.service',
    ({ container }) => Object.keys(container?.annotation?.service ?? {}).length,
  ],
  ['components[].container.dedicatedPod', ({ container }) => container?.dedicatedPod],
  ['components[].image', ({ image }) => image],
  ['components[].custom', ({ custom }) => custom],
];

/** One warning about what an edit adds that will have no effect, if it adds any. */
export function unsupportedFeatureWarning(before: Template | undefined, after: Template): string | undefined {
  const item = (prefix: string, namesIn: (template: Template | undefined) => readonly string[]): string[] => {
    const known = new Set(namesIn(before));
    const added = namesIn(after).filter((name) => !known.has(name));
    return added.length > 0 ? [`${prefix}: ${added.sort().join(', ')}`] : [];
  };
  const items = [
    ...FEATURES.flatMap(([feature, isUsedBy]) =>
      item(
        `${feature}, used by components`,
        (template) => template?.components?.filter(isUsedBy).map(({ name }) => name) ?? [],
      ),
    ),
    ...item('events.postStop', (template) => template?.events?.postStop ?? []),
  ];
  if (items.length === 0) return undefined;
  return `Unsupported Devfile features are present in this workspace. The following features will have no effect: ${items.join('; ')}`;
}
