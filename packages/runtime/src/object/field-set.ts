import { isRecord, type JsonRecord, ownValue } from './json';

/**
 * A node of the tree in a `managedFields` entry. Its steps are `f:name` for a field, `k:{…}` for a list's
 * item by its keys, and `v:…` for one by its value. A leaf, or a node with the step `.`, is itself owned.
 */
export type FieldSet = JsonRecord;

export const LEAF: FieldSet = Object.freeze({});

export function childOf(fields: FieldSet | undefined, step: string): FieldSet | undefined {
  const child = fields && ownValue(fields, step);
  return isRecord(child) ? child : undefined;
}

/** The nodes of those sets that have the step. */
export function childrenOf(sets: readonly FieldSet[], step: string): FieldSet[] {
  return sets.map((fields) => childOf(fields, step)).filter((child) => child !== undefined);
}

export function stepsOf(fields: FieldSet | undefined): string[] {
  return Object.keys(fields ?? LEAF).filter((step) => step !== '.');
}

export function hasSteps(fields: FieldSet | undefined): boolean {
  return stepsOf(fields).length > 0;
}

export function fieldSetAt(path: readonly string[]): FieldSet {
  return path.reduceRight<FieldSet>((child, name) => ({ [`f:${name}`]: child }), LEAF);
}

export function unionOf(sets: readonly FieldSet[]): FieldSet {
  const [only] = sets;
  if (only && sets.length === 1) return only;
  const steps = new Set(sets.flatMap((fields) => Object.keys(fields)));
  return Object.fromEntries([...steps].map((step) => [step, unionOf(childrenOf(sets, step))]));
}

/** The set without a subtree. A node that this empties goes too, since as a leaf it would be owned. */
export function withoutSubtree(fields: FieldSet, [name, ...rest]: readonly string[]): FieldSet | undefined {
  if (name === undefined) return undefined;
  const { [`f:${name}`]: child, ...others } = fields;
  if (!isRecord(child)) return fields;
  const remainder = withoutSubtree(child, rest);
  if (remainder) return { ...others, [`f:${name}`]: remainder };
  return Object.keys(others).length > 0 ? others : undefined;
}

/** From a list's item to its step. */
export type ItemStep = (item: unknown) => string;

/** How the server tells a list's items apart, as the list's nodes show it. Undefined if it is owned whole. */
export function itemStepIn(sets: readonly (FieldSet | undefined)[]): ItemStep | undefined {
  const example = sets.flatMap(stepsOf).find((step) => !step.startsWith('f:'));
  if (example === undefined) return undefined;
  if (example.startsWith('v:')) return (item) => `v:${JSON.stringify(item)}`;
  const keys: unknown = JSON.parse(example.slice(2));
  const names = isRecord(keys) ? Object.keys(keys) : undefined;
  return names && ((item) => `k:${JSON.stringify(item, names)}`);
}
