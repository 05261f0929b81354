import {
  celFunc,
  type CelInput,
  celMethod,
  CelScalar,
  type CelValue,
  isCelList,
  isCelMap,
} from '@bufbuild/cel';

// The library has no optional values. Here one is a map that holds its value, if any, under a key that no field has.

const { BOOL, DYN } = CelScalar;
const KEY = '@optional';
/** A comment, or a string in any of its quotes. */
const TEXT =
  /\/\/.*|\b[rR](?:"{3}[^]*?"{3}|'{3}[^]*?'{3}|"[^"]*"|'[^']*')|"{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/;
const CHAIN = /(?:\.\?\w+|\[\?[^[\]]*\])(?:\.\??\w+\b(?!\s*\()|\[[^[\]]*\])*/;

export const optional = (value: CelInput | undefined): CelInput =>
  new Map([[KEY, value === undefined ? [] : [value]]]);

function contentOf(value: CelValue): CelValue | undefined {
  const content = isCelMap(value) ? value.get(KEY) : undefined;
  return isCelList(content) ? content.get(0) : value;
}

/** Spells `a.?b.c` and `a[?'b']` as calls, which the library can parse. */
export function withoutOptionalSyntax(expression: string): string {
  const asCalls = (chain: string): string =>
    chain.replace(
      /\.\??(\w+)|\[\??([^\]]*)\]/g,
      (_, field?: string, index?: string) => `.optionalAt(${index ?? `"${field ?? ''}"`})`,
    );
  return expression.replace(new RegExp(`${TEXT.source}|${CHAIN.source}`, 'g'), (found) =>
    /^[.[]/.test(found) ? asCalls(found) : found,
  );
}

export const OPTIONALS = [
  celMethod('optionalAt', DYN, [DYN], DYN, function (key) {
    const holder = contentOf(this);
    if (isCelList(holder)) return optional(typeof key === 'bigint' ? holder.get(Number(key)) : undefined);
    return optional(isCelMap(holder) && typeof key === 'string' ? holder.get(key) : undefined);
  }),
  celFunc('optional.of', [DYN], DYN, optional),
  celFunc('optional.none', [], DYN, () => optional(undefined)),
  celMethod('contents', DYN, [], DYN, function () {
    const content = contentOf(this);
    return content === undefined ? [] : [content];
  }),
  celMethod('hasValue', DYN, [], BOOL, function () {
    return contentOf(this) !== undefined;
  }),
  celMethod('value', DYN, [], DYN, function () {
    const content = contentOf(this);
    if (content === undefined) throw new RangeError('optional.none() dereference');
    return content;
  }),
  celMethod('orValue', DYN, [DYN], DYN, function (fallback) {
    return contentOf(this) ?? fallback;
  }),
  celMethod('or', DYN, [DYN], DYN, function (other) {
    return contentOf(this) === undefined ? other : this;
  }),
];
