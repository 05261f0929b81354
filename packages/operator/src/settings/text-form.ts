import { isList, isRecord, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import { InvalidArgumentError } from 'commander';
import { isDuration } from './validator';

/** Reads the text of a flag or a variable. A repeated flag also gets what it has read so far. */
export type Parser<T = unknown> = (text: string, earlier?: unknown) => T;

function refuse(expected: string): never {
  throw new InvalidArgumentError(`Expected ${expected}.`);
}

function listOf<T>(parseItem: Parser<T>): Parser<unknown[]> {
  return (text, earlier) => {
    const items = text.split(',').map((item) => item.trim());
    if (items.includes('')) refuse('names with commas between them');
    return [...(isList(earlier) ? earlier : []), ...items.map((item) => parseItem(item))];
  };
}

export const names = listOf(String);

export function wholeNumber(min = -Infinity, max = Infinity): Parser<number> {
  const range = `${min > -Infinity ? ` from ${min}` : ''}${max < Infinity ? ` to ${max}` : ''}`;
  return (text) =>
    /^-?\d{1,15}$/.test(text) && Number(text) >= min && Number(text) <= max
      ? Number(text)
      : refuse(`a whole number${range}`);
}

export const duration: Parser<string> = (text) =>
  isDuration(text) ? text : refuse('a duration such as 90s');

/** Go programs take `--flag` and `--flag=false`, and so do the manifests written for them. */
export const toggle: Parser<boolean> = (text) =>
  text === 'true' || text === 'false' ? text === 'true' : refuse('true or false');

const number: Parser<number> = (text) =>
  text.trim() && Number.isFinite(Number(text)) ? Number(text) : refuse('a number');

/** Those of an `enum`, or of a union of literals. */
export function choicesOf(schema: unknown): readonly unknown[] {
  const literals = listAt(schema, 'anyOf').map((member) => valueAt(member, 'const'));
  return literals.length > 0 && !literals.includes(undefined) ? literals : listAt(schema, 'enum');
}

export function typeOf(schema: unknown): string | undefined {
  const [choice] = choicesOf(schema);
  return stringAt(schema, 'type') ?? (choice === undefined ? undefined : typeof choice);
}

export function isSecret(schema: unknown): boolean {
  return stringAt(schema, 'format') === 'password';
}

export function hasSecretWithin(schema: unknown): boolean {
  const parts = isRecord(schema) ? Object.values(schema) : isList(schema) ? schema : [];
  return parts.some((part) => isSecret(part) || hasSecretWithin(part));
}

function scalarParserOf(schema: unknown): Parser | undefined {
  const choices = choicesOf(schema);
  if (choices.length > 0) {
    return (text) => {
      const choice = choices.find((one) => String(one) === text);
      if (choice !== undefined) return choice;
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    };
  }
  const [min, max] = ['minimum', 'maximum'].map((bound) => valueAt(schema, bound));
  switch (typeOf(schema)) {
    case 'string':
      return stringAt(schema, 'format') === 'duration' ? duration : String;
    case 'boolean':
      return toggle;
    case 'integer':
      return wholeNumber(Number(min ?? -Infinity), Number(max ?? Infinity));
    case 'number':
      return number;
    default:
      return undefined;
  }
}

/** Undefined for a setting that only the config file can hold, such as an object. */
export function parserOf(schema: unknown): Parser | undefined {
  if (typeOf(schema) !== 'array') return scalarParserOf(schema);
  const parseItem = scalarParserOf(valueAt(schema, 'items'));
  return parseItem && listOf(parseItem);
}

/** `dnsURL` gives `dns-url`. */
export function flagNameOf(key: string): string {
  return key.replace(/(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, '-').toLowerCase();
}

/** `site-operator` and `dnsUrl` give `SITE_OPERATOR_DNS_URL`. */
export function variableNameOf(operator: string, key: string): string {
  return `${operator}-${flagNameOf(key)}`.replaceAll('-', '_').toUpperCase();
}
