import type * as openTelemetry from '@opentelemetry/api';
import type { Logger } from '../log/logger';
import { valueAt } from '../object/json';

export type TraceApi = Pick<typeof openTelemetry, 'context' | 'trace' | 'SpanKind' | 'SpanStatusCode'>;

/** Where every copy of the API's first major version keeps what is registered. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');

/** It loads nothing to find out. */
export function hasTraceSdk(): boolean {
  return valueAt(Reflect.get(globalThis, REGISTRY), 'trace') !== undefined;
}

export function loadTraceApi(log: Logger): TraceApi | undefined {
  if (!hasTraceSdk()) return undefined;
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-assignment -- It is an optional peer, and by default jest has no `import()`.
    const api: TraceApi = require('@opentelemetry/api');
    return api;
  } catch (error) {
    log.warn('Reconciles are not traced; install @opentelemetry/api', { error });
    return undefined;
  }
}
