import type { Logger } from '@evenkeel/runtime';
import { hasTraceSdk, type TraceApi } from '@evenkeel/runtime/internal';
import type { Variables } from '../settings/settings';

/** An SDK that this program has registered. */
export interface TraceExport {
  readonly api: TraceApi;
  /** Sends what is left. It never rejects. */
  stop(): Promise<void>;
}

export interface Service {
  readonly name: string;
  readonly version?: string | undefined;
}

const PROTOCOLS = ['http/protobuf', 'http/json'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** By OpenTelemetry's variables, of which an empty one counts as unset. Its own default, a local collector, does not ask. */
export function protocolAskedFor(env: Variables, log: Logger): Protocol | undefined {
  const read = (name: string): string => env[`OTEL_${name}`]?.trim().toLowerCase() ?? '';
  const exporters = read('TRACES_EXPORTER');
  const isAsked = exporters
    ? exporters.split(/\s*,\s*/).includes('otlp')
    : Boolean(read('EXPORTER_OTLP_TRACES_ENDPOINT') || read('EXPORTER_OTLP_ENDPOINT'));
  if (!isAsked || read('SDK_DISABLED') === 'true') return undefined;
  const wanted = read('EXPORTER_OTLP_TRACES_PROTOCOL') || read('EXPORTER_OTLP_PROTOCOL') || PROTOCOLS[0];
  const protocol = PROTOCOLS.find((one) => one === wanted);
  if (!protocol) log.warn(`No traces are exported: the protocol is ${PROTOCOLS.join(' or ')}, not ${wanted}`);
  return protocol;
}

/** Unless the variables ask, it loads nothing. An SDK that the program has registered itself is left to it. */
export async function startTraceExport(
  service: Service,
  env: Variables,
  log: Logger,
): Promise<TraceExport | undefined> {
  const protocol = hasTraceSdk() ? undefined : protocolAskedFor(env, log);
  return protocol && (await import('./otlp.js')).registerOtlp(service, protocol, log);
}
