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
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { Quantity } from '@evenkeel/runtime';
import { loadRe2 } from '@evenkeel/runtime/internal';
import { dnsLabel, isCidr, labelValue, letterLabel, qualifiedName, subdomain } from '../../rules/checks';
import { cidrHolds, isUri } from '../../rules/network';
import { optional, OPTIONALS } from './optionals';

// The commonest of the functions that Kubernetes adds to CEL.

const { BOOL, DYN, STRING } = CelScalar;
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
    operate('_==_', a, b) === true;
const itemsOf = (list: CelValue): CelValue[] => (isCelList(list) ? [...list] : []);
const holdsAll = (list: CelValue, part: CelValue): boolean =>
  itemsOf(part).every((item) => itemsOf(list).some(equalTo(item)));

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
};

export const environment: CelEnv = celEnv({
  funcs: [
    ...strings,
    ...OPTIONALS,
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
    ...opaqueType('isURL', isUri, {
      getScheme: (url) => /^([^/:]+):/.exec(url)?.[1]?.toLowerCase() ?? '',
      getHost: hostOf,
      getHostname: (url) =>
        hostOf(url)
          .replace(/:\d*$/, '')
          .replace(/^\[|\]$/g, ''),
      getPort: (url) => /:(\d+)$/.exec(hostOf(url))?.[1] ?? '',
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
