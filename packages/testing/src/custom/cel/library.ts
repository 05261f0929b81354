import { isIP } from 'node:net';
import {
  type CelEnv,
  celEnv,
  type CelFunc,
  celFunc,
  type CelInput,
  celMethod,
  CelScalar,
  type CelType,
  type CelValue,
  isCelError,
  isCelList,
  isCelMap,
  listType,
  mapType,
  objectType,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { DurationSchema } from '@bufbuild/protobuf/wkt';
import { Quantity } from '@evenkeel/runtime';
import { loadRe2 } from '@evenkeel/runtime/internal';
import {
  asPrefix,
  dnsLabel,
  isCidr,
  labelValue,
  letterLabel,
  qualifiedName,
  satisfying,
  subdomain,
} from '../../rules/checks';
import { cidrHolds, isUri } from '../../rules/network';
import { hasFormat } from '../../rules/formats';
import { PAIRS } from './macros';
import { optional, OPTIONALS } from './optionals';
import { unordered } from './values';

// The commonest of the functions that Kubernetes adds to CEL.

const { BOOL, DYN, INT, STRING } = CelScalar;
const [LIST, MAP] = [listType(DYN), mapType(DYN, DYN)];
const { RE2JS } = loadRe2();
const standard = celEnv();

type Methods<T> = Readonly<Record<string, (self: T, argument: CelValue) => CelInput>>;

/** A method takes an argument if its function does. */
function methodsOf<T>(target: CelType, read: (self: CelValue) => T, methods: Methods<T>): CelFunc[] {
  return Object.entries(methods).map(([name, method]) =>
    celMethod(
      name,
      target,
      method.length > 1 ? [DYN] : [],
      DYN,
      function (this: CelValue, ...args: CelValue[]) {
        return method(read(this), args[0] ?? null);
      },
    ),
  );
}

function operate(operator: string, a: CelValue, b: CelValue): CelValue {
  const result = standard.funcs.find(operator)?.call(0, undefined, [a, b]);
  if (result === undefined || isCelError(result)) throw new TypeError(`no such overload: ${operator}`);
  return result;
}

const order = (a: CelValue, b: CelValue): number =>
  Number(operate('_>_', a, b)) - Number(operate('_<_', a, b));
const equalTo =
  (a: CelValue) =>
  (b: CelValue): boolean =>
    equal(a, b);
const itemsOf = (list: CelValue): CelValue[] => (isCelList(list) ? [...list] : []);
const holdsAll = (list: CelValue, part: CelValue): boolean =>
  itemsOf(part).every((item) => itemsOf(list).some(equalTo(item)));

function equal(a: CelValue, b: CelValue): boolean {
  if (isCelList(a) && isCelList(b)) {
    if (a.size !== b.size) return false;
    return unordered.has(a) ? holdsAll(b, a) : itemsOf(a).every((item, i) => equal(item, b.get(i) ?? null));
  }
  if (isCelMap(a) && isCelMap(b))
    return a.size === b.size && [...a].every(([key, its]) => b.has(key) && equal(its, b.get(key) ?? null));
  return operate('_==_', a, b) === true;
}

/** These take the place of the library's own, which answer otherwise than the server. */
const CORRECTIONS = [
  celFunc('_==_', [DYN, DYN], BOOL, equal),
  celFunc('_!=_', [DYN, DYN], BOOL, (a, b) => !equal(a, b)),
  celFunc('_+_', [LIST, LIST], LIST, (a, b) => [
    ...a,
    ...itemsOf(b).filter((item) => !unordered.has(a) || !itemsOf(a).some(equalTo(item))),
  ]),
  celMethod('split', STRING, [STRING, INT], listType(STRING), function (separator, limit) {
    const [parts, last] = [this.split(separator), Number(limit) - 1];
    if (limit === 0n) return [];
    return limit < 0n || parts.length <= last
      ? parts
      : [...parts.slice(0, last), parts.slice(last).join(separator)];
  }),
  celMethod('getMilliseconds', objectType(DurationSchema), [], INT, function () {
    return this.message.seconds * 1000n + BigInt(this.message.nanos) / 1_000_000n;
  }),
];

const LISTS = [
  ...methodsOf(LIST, itemsOf, {
    isSorted: (items) => items.every((item, i) => order(items[i - 1] ?? item, item) <= 0),
    sum: (items) => (items.length > 0 ? items.reduce((a, b) => operate('_+_', a, b)) : 0n),
    min: (items) => items.reduce((a, b) => (order(a, b) <= 0 ? a : b)),
    max: (items) => items.reduce((a, b) => (order(a, b) >= 0 ? a : b)),
    indexOf: (items, item) => BigInt(items.findIndex(equalTo(item))),
    lastIndexOf: (items, item) => BigInt(items.findLastIndex(equalTo(item))),
  }),
  celFunc('sets.contains', [LIST, LIST], BOOL, holdsAll),
  celFunc('sets.equivalent', [LIST, LIST], BOOL, (a, b) => holdsAll(a, b) && holdsAll(b, a)),
  celFunc('sets.intersects', [LIST, LIST], BOOL, (a, b) =>
    itemsOf(a).some((item) => itemsOf(b).some(equalTo(item))),
  ),
];

/** The library has no types of our own, so such a value is a map that holds its text. */
const opaque = (text: string): CelInput => new Map([['@text', text]]);

function textOf(value: CelValue): string {
  const text = isCelMap(value) ? value.get('@text') : value;
  if (typeof text === 'string' || typeof text === 'bigint') return String(text);
  throw new TypeError('no such overload');
}

/** Such as `isURL(text)`, `url(text)` and the methods of its result. */
function opaqueType(
  test: string,
  isValid: (text: string) => boolean,
  methods: Methods<string>,
  plain = (text: string) => text,
): CelFunc[] {
  const name = test.slice(2).toLowerCase();
  return [
    celFunc(test, [STRING], BOOL, isValid),
    celFunc(name, [STRING], DYN, (text) => {
      if (!isValid(text)) throw new RangeError(`${JSON.stringify(text)} is no ${name}`);
      return opaque(plain(text));
    }),
    ...methodsOf(MAP, textOf, methods),
  ];
}

function matchesIn(text: string, pattern: CelValue): string[] {
  const [matcher, found] = [RE2JS.compile(textOf(pattern)).matcher(text), new Array<string>()];
  while (matcher.find()) found.push(matcher.group() ?? '');
  return found;
}

const amount = (text: string): number => Quantity.parse(text).toNumber();
const compare = (a: string, b: CelValue): number => Quantity.parse(a).compare(Quantity.parse(textOf(b)));
const sum = (a: string, b: string): CelInput => opaque(Quantity.parse(a).add(Quantity.parse(b)).toString());
const hostOf = (url: string): string => /^[^/]+\/\/(?:[^/?#]*@)?([^/?#]*)/.exec(url)?.[1] ?? '';
const NAMES = {
  dns1123Label: dnsLabel,
  dns1123Subdomain: subdomain,
  dns1035Label: letterLabel,
  qualifiedName,
  labelValue,
  dns1123LabelPrefix: asPrefix(dnsLabel),
  dns1123SubdomainPrefix: asPrefix(subdomain),
  dns1035LabelPrefix: asPrefix(letterLabel),
  ...Object.fromEntries(
    ['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [
      name,
      satisfying((text) => hasFormat(text, name), `must be of type ${name}`),
    ]),
  ),
};

export const environment: CelEnv = celEnv({
  funcs: [
    ...strings,
    ...CORRECTIONS,
    ...OPTIONALS,
    PAIRS,
    ...LISTS,
    celFunc('matches', [STRING, STRING], BOOL, (text, pattern) => RE2JS.compile(pattern).test(text)),
    ...methodsOf(STRING, textOf, {
      find: (text, pattern) => matchesIn(text, pattern)[0] ?? '',
      findAll: matchesIn,
    }),
    ...opaqueType(
      'isQuantity',
      (text) => Quantity.tryParse(text) !== undefined,
      {
        isInteger: (text) => Number.isInteger(amount(text)),
        asInteger: (text) => BigInt(amount(text)),
        asApproximateFloat: amount,
        compareTo: (text, other) => BigInt(compare(text, other)),
        isGreaterThan: (text, other) => compare(text, other) > 0,
        isLessThan: (text, other) => compare(text, other) < 0,
        add: (text, other) => sum(text, textOf(other)),
        sub: (text, other) => sum(text, `-${textOf(other)}`.replace('--', '')),
      },
      // In one notation, so that equal amounts are equal.
      (text) => Quantity.parse('1n').add(Quantity.parse(text)).add(Quantity.parse('-1n')).toString(),
    ),
    celFunc('sign', [MAP], INT, (quantity) => BigInt(compare(textOf(quantity), '0'))),
    celFunc('string', [MAP], STRING, textOf),
    ...opaqueType('isURL', isUri, {
      getScheme: (url) => /^([^/:]+):/.exec(url)?.[1]?.toLowerCase() ?? '',
      getHost: hostOf,
      getHostname: (url) =>
        hostOf(url)
          .replace(/:\d*$/, '')
          .replace(/^\[|\]$/g, ''),
      getPort: (url) => /:(\d+)$/.exec(hostOf(url))?.[1] ?? '',
      getQuery: (url) => {
        const query = new URLSearchParams(/^[^?#]*\?([^#]*)/.exec(url)?.[1]);
        return new Map([...query.keys()].map((name) => [name, query.getAll(name)]));
      },
      getEscapedPath: (url) => url.replace(/^[^/]+\/\/[^/?#]*|[?#].*/g, '').replaceAll(' ', '%20'),
    }),
    ...opaqueType('isIP', (text) => isIP(text) > 0 && !/%|:.*\./.test(text), {
      family: (address) => BigInt(isIP(address)),
      isLoopback: (address) => /^(127\.|::1$)/.test(address),
      isUnspecified: (address) => /^[0.:]+$/.test(address),
    }),
    ...opaqueType('isCIDR', (text) => isCidr(text) && isIP(text.replace(/\/.*/, '')) > 0, {
      containsIP: (range, address) => cidrHolds(range, textOf(address)),
      containsCIDR: (range, other) => cidrHolds(range, textOf(other)),
      prefixLength: (range) => BigInt(range.replace(/.*\//, '')),
      ip: (range) => opaque(range.replace(/\/.*/, '')),
    }),
    ...Object.keys(NAMES).map((name) => celFunc(`format.${name}`, [], DYN, () => opaque(name))),
    ...methodsOf(MAP, textOf, {
      validate: (name, text) => {
        const cause = new Map(Object.entries(NAMES)).get(name)?.(textOf(text));
        return optional(cause === undefined ? undefined : [cause]);
      },
    }),
  ],
});
