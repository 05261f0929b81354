import { isIPv6 } from 'node:net';
import { isLabelValue, isRecord, Quantity } from '@evenkeel/runtime';
import { DNS_SUBDOMAIN, isDnsLabel, isLabelKey } from '@evenkeel/runtime/internal';
import type { Check } from './rules';

export function satisfying(isValid: (text: string) => boolean, rule: string): Check {
  return (value) => (isValid(String(value)) ? undefined : `Invalid value: ${JSON.stringify(value)}: ${rule}`);
}

export const matching = (pattern: RegExp, rule: string): Check =>
  satisfying((text) => pattern.test(text), rule);

export function among(...allowed: readonly unknown[]): Check {
  const list = (): string => allowed.map((value) => JSON.stringify(value)).join(', ');
  return (value) =>
    allowed.includes(value)
      ? undefined
      : `Unsupported value: ${JSON.stringify(value)}: supported values: ${list()}`;
}

export function allOf(...checks: readonly Check[]): Check {
  return (value) => checks.reduce<string | undefined>((cause, check) => cause ?? check(value), undefined);
}

export const orEmpty =
  (check: Check): Check =>
  (value) =>
    value === '' ? undefined : check(value);

/** For a map. */
export function entries(key: Check, value: Check = () => undefined): Check {
  return (map) =>
    Object.entries(isRecord(map) ? map : {})
      .map(([name, entry]) => key(name) ?? value(entry))
      .find(Boolean);
}

export const between = (min: number, max: number): Check =>
  satisfying((text) => Number(text) >= min && Number(text) <= max, `must be between ${min} and ${max}`);
const atLeast = (min: number): Check =>
  satisfying((text) => Number(text) >= min, `must be greater than or equal to ${min}`);
export const nonNegative = atLeast(0);
export const positive = atLeast(1);
export const notEmpty: Check = (value) => (value === '' ? 'Required value' : undefined);

export const dnsLabel = satisfying(isDnsLabel, "must be a DNS label: at most 63 of a-z, 0-9 and inner '-'");
export const letterLabel = allOf(dnsLabel, matching(/^[a-z]/, 'must start with a letter'));
export const subdomain = matching(
  DNS_SUBDOMAIN,
  "must be a DNS subdomain: at most 253 of a-z, 0-9, inner '-' and '.'",
);
/** For a name that may yet get a generated suffix. */
export const asPrefix =
  (check: Check): Check =>
  (name) =>
    check(String(name).replace(/.-$/, 'a'));
export const pathSegment = matching(/^(?!\.\.?$)[^/%]*$/, "may not be '.' or '..', or hold '/' or '%'");
export const qualifiedName = satisfying(
  isLabelKey,
  "must be a qualified name, such as 'app' or 'example.dev/app'",
);
export const finalizer = allOf(
  qualifiedName,
  matching(/\/|^(kubernetes|orphan|foregroundDeletion)$/, 'must be a name qualified by a domain'),
);
export const labelValue = satisfying(
  isLabelValue,
  "must be at most 63 letters, digits and inner '-', '_' or '.'",
);
export const labels = entries(qualifiedName, labelValue);
export const annotations = entries((key) => qualifiedName(String(key).toLowerCase()));
export const dataKey = matching(
  /^(?!\.$|\.\.)[-\w.]{1,253}$/,
  "a key holds only letters, digits, '-', '_' or '.'",
);
export const domainPath = satisfying((text) => {
  const [, host = ''] = /^([^/]*)\/[\w/~%!$&'()*+,;=:.-]+$/.exec(text) ?? [];
  return DNS_SUBDOMAIN.test(host);
}, "must be a domain and a path, such as 'example.dev/name'");

export const port = between(1, 65535);
export const portName = matching(
  /^(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/,
  "must be a port's name: at most 15 of a-z, 0-9 and inner '-', with a letter. Give a number without quotes",
);
export const portOrName: Check = (value) => (typeof value === 'number' ? port(value) : portName(value));

const percentage = matching(/^\d+%$/, "must be a number without quotes, or a percentage such as '25%'");
export const countOrPercent: Check = (value) => (typeof value === 'number' ? nonNegative : percentage)(value);
export const countOrShare = allOf(
  countOrPercent,
  satisfying((text) => !text.endsWith('%') || parseInt(text) <= 100, 'must not be greater than 100%'),
);

export const noBackstep = satisfying((text) => !text.split('/').includes('..'), "must not contain '..'");
export const relativePath = allOf(matching(/^(?!\/)/, 'must be a relative path'), noBackstep);

export const compareQuantities = (a: string, b: string): number =>
  Quantity.parse(a).compare(Quantity.parse(b));
export const nonNegativeQuantity = matching(/^(?!-)/, 'must be greater than or equal to 0');
export const positiveQuantity = matching(/^(?!-|0$)/, 'must be greater than 0');

/** The server still allows leading zeros. */
export function ipFamilyOf(text: string): 'IPv4' | 'IPv6' | undefined {
  if (isIPv6(text) && !text.includes('%')) return 'IPv6';
  const isIPv4 = /^\d+(\.\d+){3}$/.test(text) && text.split('.').every((part) => Number(part) < 256);
  return isIPv4 ? 'IPv4' : undefined;
}

export function isCidr(text: string): boolean {
  const [, address = '', bits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const family = ipFamilyOf(address);
  return family !== undefined && Number(bits) <= (family === 'IPv4' ? 32 : 128);
}

export const ip = satisfying((text) => ipFamilyOf(text) !== undefined, 'must be an IP address');
export const routableIp = allOf(
  ip,
  matching(
    /^(?!127\.|169\.254\.|224\.0\.0\.|0\.0\.0\.0$|::1?$|fe80:|ff02:)/i,
    'may not be unspecified, loopback or link-local',
  ),
);
export const cidr = satisfying(isCidr, 'must be a CIDR, such as 10.0.0.0/8');
