import { isRecord, messageOf, parseDuration, Quantity, valueAt } from '@evenkeel/runtime';
import type { OperatorSettings } from '../kinds/operator-settings';
import type { CompleteSettings } from './defaults';

const REPLACED_WHOLE =
  /^(routing\.tlsCertificateConfigmapRef|webhook\.nodeSelector|workspace\.defaultTemplate)$/;
const EMPTY_IS_A_VALUE =
  /^(routing\.proxyConfig\.|workspace\.(storageClassName|runtimeClassName|podAnnotations\.))/;
const DURATION = /^workspace\.(progress|postStart)Timeout$/;
const QUANTITY = /^workspace\.(defaultStorageSize\.\w+|[\w.]+\.(limits|requests)\.(cpu|memory))$/;

/** The CRD cannot check these values. Throws if one is unusable. */
function check(path: string, value: unknown): void {
  if (QUANTITY.test(path)) Quantity.parse(String(value));
  if (!DURATION.test(path)) return;
  const duration = parseDuration(String(value));
  if (path.endsWith('progressTimeout') && duration < 1000) throw new RangeError('it must be at least 1s');
}

function merge(below: unknown, above: unknown, path: string, report: (problem: string) => void): unknown {
  if (above === undefined || above === null || (above === '' && !EMPTY_IS_A_VALUE.test(path))) return below;
  if (isRecord(above) && !REPLACED_WHOLE.test(path)) {
    const merged = Object.entries(above)
      .map(
        ([key, value]) =>
          [key, merge(valueAt(below, key), value, path ? `${path}.${key}` : key, report)] as const,
      )
      .filter(([, value]) => value !== undefined);
    return { ...(isRecord(below) && below), ...Object.fromEntries(merged) };
  }
  try {
    check(path, above);
    return above;
  } catch (error) {
    report(`${path} is ignored: ${messageOf(error)}`);
    return below;
  }
}

/** Objects merge by field; scalars and lists replace. A bad value is reported, and the one below stays. */
export function layer(
  below: CompleteSettings,
  above: OperatorSettings | undefined,
  report: (problem: string) => void,
): CompleteSettings;
export function layer(below: unknown, above: unknown, report: (problem: string) => void): unknown {
  return merge(below, above, '', report);
}
