import { hostname } from 'node:os';
import type { Logger } from '@evenkeel/runtime';
import type { TraceApi } from '@evenkeel/runtime/internal';
import { context, diag, DiagLogLevel, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import type { Protocol, Service, TraceExport } from './trace-export';

const COMPLAINT_INTERVAL_MS = 60_000;

/** The SDK reads the rest of its variables itself: the endpoint, headers, certificates, sampler and limits. */
export function registerOtlp({ name, version }: Service, protocol: Protocol, log: Logger): TraceExport {
  let quietUntil = 0;
  const complain = (error: unknown): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + COMPLAINT_INTERVAL_MS;
    log.warn('Cannot export traces', { error });
  };
  const ignore = (): void => undefined;
  diag.setLogger(
    { error: complain, warn: complain, info: ignore, debug: ignore, verbose: ignore },
    DiagLogLevel.WARN,
  );

  const own = { 'service.name': name, 'service.version': version, 'service.instance.id': hostname() };
  const provider = new NodeTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes(own))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [
      new BatchSpanProcessor(protocol === 'http/json' ? new JsonExporter() : new ProtobufExporter()),
    ],
  });
  provider.register();
  const api: TraceApi = { context, trace, SpanKind, SpanStatusCode };
  return { api, stop: () => provider.shutdown().catch(complain) };
}
