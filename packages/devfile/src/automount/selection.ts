import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { PART_OF } from '@evenkeel/devworkspace-api/internal';
import type { Labels, Manifest } from '@evenkeel/runtime';
import { sortBy } from '../lists';

export const nameOf = ({ metadata }: Manifest): string => metadata.name ?? '';

export const annotationOf = ({ metadata }: Manifest, key: string): string =>
  metadata.annotations?.[key] ?? '';

/** Whether the object is meant for only some workspaces. */
export function isSelective(object: Manifest): boolean {
  return [Annotation.mountInclude, Annotation.mountExclude].some((key) => annotationOf(object, key) !== '');
}

export function waitsForStart(object: Manifest): boolean {
  return annotationOf(object, Annotation.mountOnStart) === 'true';
}

const PURPOSE = 'app.kubernetes.io/defaultName';

export function generatedLabels(watchLabel: string, purpose: string): Labels {
  return { [watchLabel]: 'true', [Label.partOf]: PART_OF, [PURPOSE]: purpose };
}

/** Whether the manager, or the operator before it, made this git or SSH object. A devfile's components have a creator. */
export function isGenerated({ metadata: { labels = {} } }: Manifest): boolean {
  const purpose = labels[PURPOSE] ?? '';
  return ['git-config-secret', 'ssh-askpass-secret'].includes(purpose) && labels[Label.creator] === undefined;
}

/** The objects with that label, by name. A generated one would be merged into itself, again and again. */
export function labelled<T extends Manifest>(objects: readonly T[], label: string): T[] {
  return sortBy(
    objects.filter((object) => object.metadata.labels?.[label] === 'true' && !isGenerated(object)),
    nameOf,
  );
}

export function isMeantFor(object: Manifest, workspaceName: string): boolean {
  const include = annotationOf(object, Annotation.mountInclude).trim();
  const exclude = annotationOf(object, Annotation.mountExclude);
  return (include === '' || matchesAny(include, workspaceName)) && !matchesAny(exclude, workspaceName);
}

function matchesAny(patterns: string, name: string): boolean {
  return patterns.split(',').some((untrimmed) => {
    const pattern = untrimmed.trim();
    const text = pattern.replace(/^\*|\*$/g, '');
    if (pattern.startsWith('*')) return pattern.endsWith('*') ? name.includes(text) : name.endsWith(text);
    return pattern.endsWith('*') ? name.startsWith(text) : name === text;
  });
}
