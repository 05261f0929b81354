import { isIPv4, isIPv6 } from 'node:net';
import { ipFamilyOf, isCidr } from './checks';
import { isUri } from './network';
import { isBase64, isDate } from '../schema/go-values';

type Test = (text: string) => boolean;

const like =
  (pattern: RegExp): Test =>
  (text) =>
    pattern.test(text);
const uuid = (version: string, variant: string): Test =>
  like(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
  );

/** Whether the digits, each times its weight, add up to a multiple of `modulus`. */
function checksum(shape: RegExp, modulus: number, weigh: (digit: number, fromEnd: number) => number): Test {
  return (text) => {
    const bare = text.replace(/[\s-]/g, '');
    const digits = bare
      .split('')
      .map((digit) => (digit === 'X' ? 10 : Number(digit)))
      .reverse();
    return shape.test(bare) && digits.reduce((sum, digit, i) => sum + weigh(digit, i), 0) % modulus === 0;
  };
}

const isbn10 = checksum(/^\d{9}[\dX]$/, 11, (digit, i) => digit * (i + 1));
const isbn13 = checksum(/^\d{13}$/, 10, (digit, i) => digit * (i % 2 ? 3 : 1));
const WORD = '[\\p{L}\\p{S}\\d]([\\p{L}\\p{S}\\d-]{0,61}[\\p{L}\\p{S}\\d])?';
const HOSTNAME = new RegExp(`^(?=.{1,255}$)(${WORD}|(${WORD}\\.)+\\p{L}{2,63})$`, 'u');
const UNIT = '([nuµm]?s|m|h|hr|d|w|wk|(nano|micro|milli|sec|min|hour|day|week)[a-z]*)';

/** By their names without dashes. The server ignores any other format. */
const FORMATS = new Map(
  Object.entries<Test>({
    bsonobjectid: like(/^[\da-f]{24}$/i),
    byte: (text) => text !== '' && isBase64(text),
    cidr: isCidr,
    creditcard: checksum(/^\d{13,16}$/, 10, (digit, i) => (i % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit)),
    date: isDate,
    datetime: (text) =>
      isDate(text.slice(0, 10)) && /^.{10}t([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)$/i.test(text),
    duration: like(new RegExp(`^[+-]?0$|\\d\\.?\\s*${UNIT}(?![a-z])`, 'i')),
    email: like(/^(.*<[^\s@]+@[^\s@]+>|\s*(".*"|[^\s@]+)@[^\s@]+\s*(\(.*\))?)$/),
    hexcolor: like(/^#?([\da-f]{3}){1,2}$/i),
    hostname: like(HOSTNAME),
    ipv4: (text) => ipFamilyOf(text) === 'IPv4' || (isIPv6(text) && isIPv4(text.replace(/.*:/, ''))),
    ipv6: (text) => ipFamilyOf(text) === 'IPv6',
    isbn: (text) => isbn10(text) || isbn13(text),
    isbn10,
    isbn13,
    mac: like(/^([\da-f]{2}([:-][\da-f]{2}){5,19}|[\da-f]{4}(\.[\da-f]{4}){2,9})$/i),
    rgbcolor: like(/^rgb\((\s*(1?\d?\d|2[0-4]\d|25[0-5])\s*(,|(?=\)))){3}\)$/),
    ssn: like(/^\d{3}[- ]\d\d[- ]\d{4}$/),
    uri: isUri,
    uuid: uuid('[\\da-f]', '[\\da-f]'),
    uuid3: uuid('3', '[\\da-f]'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
  }),
);

export function hasFormat(value: unknown, format: string): boolean {
  return typeof value !== 'string' || (FORMATS.get(format.replaceAll('-', ''))?.(value) ?? true);
}
