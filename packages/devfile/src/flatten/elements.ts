import { isList, isRecord, stringAt, valueAt } from '@evenkeel/runtime';

/** The parts of a devfile whose elements have keys, by the name that messages use. */
const SECTIONS = {
  Components: 'components',
  Commands: 'commands',
  Projects: 'projects',
  StarterProjects: 'starterProjects',
  DependentProjects: 'dependentProjects',
  Variables: 'variables',
  Attributes: 'attributes',
};

function keysIn(content: object, section: string): Set<string> {
  const elements = valueAt(content, section);
  if (isList(elements))
    return new Set(elements.map((element) => stringAt(element, 'name') ?? stringAt(element, 'id') ?? ''));
  return new Set(isRecord(elements) ? Object.keys(elements) : []);
}

/** For each section, the keys of `content` that `other` has too, or lacks. */
export function compareKeys(
  content: object,
  relation: 'also in' | 'missing from',
  other: object,
): { kind: string; keys: string }[] {
  return Object.entries(SECTIONS).flatMap(([kind, section]) => {
    const others = keysIn(other, section);
    const keys = [...keysIn(content, section)].filter((key) => others.has(key) === (relation === 'also in'));
    return keys.length > 0 ? [{ kind, keys: keys.sort().join(', ') }] : [];
  });
}
