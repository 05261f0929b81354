import { isList, isRecord, jsonEqual, stringAt, valueAt } from '@evenkeel/runtime';
import { defaultSettings } from './defaults';
import type { EffectiveConfig } from './effective-config';

/** These are long, or may hold credentials. */
const NOT_PRINTED =
  /(proxyConfig|SecurityContext|defaultTemplate|env|[rR]esources|ResourceCaps|podAnnotations)$/;

function describeToleration(toleration: unknown): string {
  const [key = '*', value, effect] = ['key', 'value', 'effect'].map((field) => stringAt(toleration, field));
  const seconds = valueAt(toleration, 'tolerationSeconds');
  return [
    key,
    value && `=${value}`,
    effect && `:${effect}`,
    typeof seconds === 'number' ? `(${seconds}s)` : '',
  ].join('');
}

function differences(value: unknown, standard: unknown, path: string): string[] {
  if (value === undefined || jsonEqual(value, standard)) return [];
  if (NOT_PRINTED.test(path)) return [`${path} is set`];
  if (isRecord(value) && path.endsWith('.nodeSelector')) {
    const pairs = Object.entries(value).map(([key, label]) => `${key}=${String(label)}`);
    return [`${path}=[${pairs.sort().join(', ')}]`];
  }
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([key, child]) =>
      differences(child, valueAt(standard, key), `${path}.${key}`),
    );
  }
  const print = (item: unknown): string => (typeof item === 'string' ? item : JSON.stringify(item));
  if (!isList(value)) return [`${path}=${print(value)}`];
  const items = value.map((item) =>
    path.endsWith('.tolerations') ? describeToleration(item) : print(valueAt(item, 'name') ?? item),
  );
  return [path.endsWith('Events') ? `${path}=${items.join(';')}` : `${path}=[${items.join(', ')}]`];
}

/** A log line that lists what differs from the defaults. */
export function describeConfig(config: EffectiveConfig): string {
  const defaults = defaultSettings(config.platform);
  const sections = ['routing', 'webhook', 'workspace', 'enableExperimentalFeatures'] as const;
  const entries = sections.flatMap((section) => differences(config[section], defaults[section], section));
  return `Updated config to [${entries.sort().join(',') || '(default config)'}]`;
}
