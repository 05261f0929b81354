import { isList, isRecord, Quantity } from '@evenkeel/runtime';
import type { Schema } from './schema';

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const RFC_3339 = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
/** The server reads a quantity without digits, such as `Gi`, as 0. */
const NO_DIGITS = /^(?!$)[+-]?\.?([KMGT]i|[numkMGTPE]|[eE]\+?\d+)?$/;

export const isBase64 = (text: string): boolean => text.length % 4 === 0 && BASE64.test(text);

export function isDate(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === text;
}

function inUtc(value: unknown): string | undefined {
  const text = String(value);
  const isTime = RFC_3339.test(text) && isDate(text.slice(0, 10)) && !Number.isNaN(Date.parse(text));
  return isTime ? new Date(text).toISOString().slice(0, 19) : undefined;
}

const isInt32 = (value: unknown): boolean => typeof value === 'number' && (value | 0) === value;

interface Format {
  readonly description: string;
  /** The value as the server writes it. Undefined if it cannot read it. */
  read(value: unknown): unknown;
}

/** The formats that the server enforces as it decodes a built-in type. */
export const GO_FORMATS: Readonly<Partial<Record<string, Format>>> = {
  int32: { description: 'a 32-bit integer', read: (value) => (isInt32(value) ? value : undefined) },
  'int-or-string': {
    description: 'a 32-bit integer or a string',
    read: (value) => (typeof value === 'string' || isInt32(value) ? value : undefined),
  },
  quantity: {
    description: 'a quantity, such as 500m or 1Gi',
    read(value) {
      const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
      return Quantity.tryParse(text)?.toString() ?? (NO_DIGITS.test(text) ? '0' : undefined);
    },
  },
  byte: {
    description: 'base64',
    read(value) {
      const text = String(value).replace(/[\r\n]/g, '');
      return isBase64(text) ? Buffer.from(text, 'base64').toString('base64') : undefined;
    },
  },
  'date-time': {
    description: 'a time, such as 2030-01-01T00:00:00Z',
    read: (value) => inUtc(value)?.concat('Z'),
  },
  'micro-time': {
    description: 'a time with microseconds, such as 2030-01-01T00:00:00.000000Z',
    read(value) {
      const [fraction] = /\.\d{6}(?!\d)/.exec(String(value)) ?? [];
      return fraction && inUtc(value)?.concat(fraction, 'Z');
    },
  },
};

export function zeroOf({ type, format }: Schema): unknown {
  if (type === 'object') return {};
  if (type === 'string') return '';
  if (type === 'boolean') return false;
  return format === 'quantity' ? '0' : 0;
}

/** What Go holds of a struct that nobody has filled in. */
export function blankOf(schema: Schema): unknown {
  if (schema.type === 'array') return [];
  if (!schema.properties) return zeroOf(schema);
  const held = Object.entries(schema.properties).filter(
    ([, field]) => field.zero === 'written' || (field.isRequired && field.items),
  );
  return Object.fromEntries(held.map(([name, field]) => [name, blankOf(field)]));
}

/** Whether the server takes the value for an absent field. */
export function isAbsent(schema: Schema, value: unknown): boolean {
  if (isList(value)) return value.length === 0;
  if (isRecord(value)) return schema.additionalProperties !== undefined && Object.keys(value).length === 0;
  return schema.zero !== undefined && value === zeroOf(schema);
}
