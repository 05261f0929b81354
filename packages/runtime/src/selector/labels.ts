import { isList, isRecord } from '../object/json';
import { DNS_SUBDOMAIN } from '../value/dns-label';

/** An object's labels. As a selector, it matches objects that have them all. */
export type Labels = Readonly<Record<string, string>>;

interface StructuredSelector {
  readonly matchLabels?: Labels;
  readonly matchExpressions?: readonly {
    readonly key: string;
    readonly operator: string;
    readonly values?: readonly string[];
  }[];
}

/**
 * Labels that must all be present, the structured form used in specs, or kubectl's syntax such as
 * `tier in (web),!canary`. Put users' text in one of the first two: there it can only be a value.
 */
export type LabelSelector = Labels | StructuredSelector | string;

const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;

export interface LabelRequirement {
  readonly key: string;
  readonly operator: (typeof OPERATORS)[number];
  readonly values: readonly string[];
}

const NAME = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/;

/** True for text that Kubernetes accepts as a label's value. */
export function isLabelValue(value: string): boolean {
  return value === '' || NAME.test(value);
}

export function isLabelKey(key: string): boolean {
  const slash = key.indexOf('/');
  return NAME.test(key.slice(slash + 1)) && (slash < 0 || DNS_SUBDOMAIN.test(key.slice(0, slash)));
}

function requirement(key: string, operatorName: string, values: readonly string[] = []): LabelRequirement {
  const fail = (cause: string): never => {
    throw new RangeError(`invalid label selector: ${cause}`);
  };
  const operator =
    OPERATORS.find((known) => known === operatorName) ??
    fail(`operator ${JSON.stringify(operatorName)} is not one of ${OPERATORS.join(', ')}`);
  if (!isLabelKey(key)) fail(`${JSON.stringify(key)} is not a label key`);
  for (const value of values) {
    if (typeof value !== 'string' || !isLabelValue(value)) {
      fail(`${JSON.stringify(value)} is not a label value (at most 63 letters, digits, '-', '_' or '.')`);
    }
  }
  const takesValues = operator === 'In' || operator === 'NotIn';
  if (takesValues !== values.length > 0) {
    fail(`${operator} on ${key} ${takesValues ? 'needs values' : 'takes no values'}`);
  }
  return { key, operator, values: [...new Set(values)].sort() };
}

function parseTerm(term: string): LabelRequirement {
  const [, setKey, setOperator, members] = /^(\S+)\s+(in|notin)\s*\((.*)\)$/.exec(term) ?? [];
  if (setKey !== undefined && members !== undefined) {
    const values = members.split(',').map((value) => value.trim());
    return requirement(setKey, setOperator === 'in' ? 'In' : 'NotIn', values);
  }
  const [, key, operator, value] = /^([^!=]+)(!=|==?)(.*)$/.exec(term) ?? [];
  if (key !== undefined && value !== undefined) {
    return requirement(key.trim(), operator === '!=' ? 'NotIn' : 'In', [value.trim()]);
  }
  return term.startsWith('!')
    ? requirement(term.slice(1).trim(), 'DoesNotExist')
    : requirement(term, 'Exists');
}

function isStructured(selector: Labels | StructuredSelector): selector is StructuredSelector {
  return isRecord(selector.matchLabels) || isList(selector.matchExpressions);
}

/** Validates a selector and reduces its three forms to one. */
export function parseLabelSelector(selector: LabelSelector = {}): LabelRequirement[] {
  if (typeof selector === 'string') {
    const commaOutsideParentheses = /,(?![^(]*\))/;
    if (selector.trim() === '') return [];
    return selector.split(commaOutsideParentheses).map((term) => parseTerm(term.trim()));
  }
  const { matchLabels, matchExpressions }: StructuredSelector = isStructured(selector)
    ? selector
    : { matchLabels: selector };
  return [
    ...Object.entries(matchLabels ?? {}).map(([key, value]) => requirement(key, 'In', [value])),
    ...(matchExpressions ?? []).map(({ key, operator, values }) => requirement(key, operator, values)),
  ];
}

/** The query text. Equal selectors give equal text. */
export function formatLabelSelector(requirements: readonly LabelRequirement[]): string {
  const terms = requirements.map(({ key, operator, values }) => {
    if (operator === 'Exists') return key;
    if (operator === 'DoesNotExist') return `!${key}`;
    if (values.length === 1) return `${key}${operator === 'In' ? '=' : '!='}${values.join()}`;
    return `${key} ${operator.toLowerCase()} (${values.join()})`;
  });
  return terms.sort().join();
}

export function labelValue(labels: Labels | undefined, key: string): string | undefined {
  return labels && Object.hasOwn(labels, key) ? labels[key] : undefined;
}

export function satisfiesLabels(requirements: readonly LabelRequirement[], labels?: Labels): boolean {
  return requirements.every(({ key, operator, values }) => {
    const value = labelValue(labels, key);
    if (operator === 'Exists' || operator === 'DoesNotExist') {
      return (value !== undefined) === (operator === 'Exists');
    }
    return (value !== undefined && values.includes(value)) === (operator === 'In');
  });
}

/** True when `labels` satisfy the selector. An empty selector matches everything. */
export function matchesLabels(selector: LabelSelector, labels: Labels | undefined): boolean {
  return satisfiesLabels(parseLabelSelector(selector), labels);
}
