import { Attribute } from '@evenkeel/devworkspace-api';
import type { Component } from '@evenkeel/devworkspace-api/internal';
import { type JsonRecord, valueAt } from '@evenkeel/runtime';

export interface HasAttributes {
  readonly attributes?: JsonRecord;
}

/** Undefined if absent or null. */
export function attribute(owner: HasAttributes, key: string): unknown {
  return valueAt(owner.attributes, key) ?? undefined;
}

/** Numbers and booleans read as their text. Throws on a map or a list. */
export function textAttribute(owner: HasAttributes, key: string): string | undefined {
  const value = attribute(owner, key);
  if (value === undefined || typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new Error(`failed to read attribute ${key}: expected text`);
}

/** Reads true or false, also written as text. Throws on anything else. */
export function booleanAttribute(owner: HasAttributes, key: string): boolean | undefined {
  const text = textAttribute(owner, key);
  if (text === undefined) return undefined;
  if (/^(1|t|true|0|f|false)$/i.test(text)) return /^[1t]/i.test(text);
  throw new Error(`failed to parse ${key} attribute as true or false: got ${JSON.stringify(text)}`);
}

export function withAttribute<T extends HasAttributes>(owner: T, key: string, value: unknown): T {
  return { ...owner, attributes: { ...owner.attributes, [key]: value } };
}

export function withoutAttributes<T extends HasAttributes>(owner: T, ...keys: readonly string[]): T {
  const kept = Object.entries(owner.attributes ?? {}).filter(([key]) => !keys.includes(key));
  return { ...owner, attributes: Object.fromEntries(kept) };
}

/** Whether the component is the workspace's own or its parent's, rather than a plugin's. */
export function isOwn(component: Component): boolean {
  return (attribute(component, Attribute.importedBy) ?? 'parent') === 'parent';
}
