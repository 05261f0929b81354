import { type CelInput, type CelList, celList } from '@bufbuild/cel';
import { create } from '@bufbuild/protobuf';
import { DurationSchema, timestampFromMs } from '@bufbuild/protobuf/wkt';
import { isList, isRecord } from '@evenkeel/runtime';
import { declaredField, fieldSchema, itemSchema, type Schema } from '../../schema/schema';

const ESCAPES: Readonly<Record<string, string>> = {
  __: 'underscores',
  '.': 'dot',
  '-': 'dash',
  '/': 'slash',
};
const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const SECONDS: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
  d: 86_400,
  w: 604_800,
};

/** How a rule spells a field. */
export function namesOf(field: string): string[] {
  if (RESERVED.test(field)) return [field, `__${field}__`];
  return [field.replace(/__|[./-]/g, (found) => `__${ESCAPES[found] ?? ''}__`)];
}

function durationOf(text: string): CelInput {
  const parts = [...text.matchAll(/([\d.]+)\s*([nuµm]?s|[mhdw])/g)];
  const size = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS[unit] ?? 0), 0);
  const seconds = text.startsWith('-') ? -size : size;
  return create(DurationSchema, {
    seconds: BigInt(Math.trunc(seconds)),
    nanos: Math.round((seconds % 1) * 1e9),
  });
}

function textAs(text: string, format: string | undefined): CelInput {
  if (format === 'byte') return Buffer.from(text, 'base64');
  if (format === 'duration') return durationOf(text);
  const time = format === 'date' || format === 'date-time' ? Date.parse(text) : NaN;
  return Number.isNaN(time) ? text : timestampFromMs(time);
}

/** The sets and keyed lists, which equal a list of their items in any order. */
export const unordered = new WeakSet<CelList>();

/** A value with the CEL type that its schema gives it. */
export function toCel(value: unknown, schema: Schema): CelInput {
  if (typeof value === 'string') return textAs(value, schema.format);
  if (typeof value === 'number')
    return schema.type !== 'number' && Number.isInteger(value) ? BigInt(value) : value;
  if (isList(value)) {
    const list = celList(value.map((item) => toCel(item, itemSchema(schema))));
    if ((schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic') unordered.add(list);
    return list;
  }
  if (!isRecord(value)) return typeof value === 'boolean' ? value : null;
  return new Map(
    Object.entries(value).flatMap(([name, child]) => {
      const names = !declaredField(schema, name) ? [name] : child === null ? [] : namesOf(name);
      return names.map((spelling) => [spelling, toCel(child, fieldSchema(schema, name))] as const);
    }),
  );
}
