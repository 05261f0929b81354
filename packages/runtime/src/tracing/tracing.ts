import { AsyncLocalStorage } from 'node:async_hooks';
import type { Attributes, Span, SpanContext, Tracer } from '@opentelemetry/api';
import { isError, messageOf } from '../log/error-message';
import { redactText } from '../log/redact';
import { nameFromKey } from '../object/object';
import { controllerOf } from '../object/owner';
import { describeCause } from '../reconcile/causes';
import type { ReconcileCall, ReconcileHook, ReconcileReport } from '../reconcile/hook';
import type { RequestHook, Transport } from '../transport/transport';
import type { TraceApi } from './sdk';
import { marksOn, Writers } from './writers';

const MAX_WAITING_SPANS = 1000;
const MAX_TARGETS = 1000;

/** A reconcile that is under way. */
interface Running {
  readonly span: Span;
  /** What it has sent writes to: names, or plurals where it created. */
  readonly targets: Set<string>;
  /** Called once its writes are remembered. */
  readonly onEnd: (() => void)[];
}

/** The path without its names, and the name or else the plural that it is about. */
function routeOf(path: string): { readonly template: string; readonly target: string } {
  const [, prefix, namespace, plural, name, rest = ''] =
    /^(\/api\/[^/]+|\/apis\/[^/]+\/[^/]+)(\/namespaces\/[^/]+(?=\/))?\/([^/]+)(?:\/([^/]+))?(.*)$/.exec(
      path,
    ) ?? [];
  if (!prefix || !plural) return { template: path, target: path };
  return {
    template: `${prefix}${namespace ? '/namespaces/{namespace}' : ''}/${plural}${name ? '/{name}' : ''}${rest}`,
    target: name ? decodeURIComponent(name) : plural,
  };
}

function attributesOf({ controller, object, causes, trigger }: ReconcileCall): Attributes {
  const { name, namespace, uid } = object.metadata;
  return {
    'k8s.namespace.name': namespace,
    'evenkeel.controller': controller,
    'evenkeel.object.kind': object.kind,
    'evenkeel.object.name': name,
    'evenkeel.object.uid': uid,
    'evenkeel.owner.uid': controllerOf(object)?.uid ?? uid,
    'evenkeel.causes': causes.list.length > 0 ? causes.list.map((cause) => describeCause(cause)) : [trigger],
  };
}

/** By hand, so that no propagator of the host's sends its baggage to the API server. */
function traceparentOf({ traceId, spanId, traceFlags }: SpanContext): string {
  return `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
}

/** Makes a trace of each of one manager's reconciles. */
export class Tracing {
  private readonly tracer: Tracer;
  private readonly writers = new Writers();
  private readonly running = new Set<Running>();
  /** An SDK need not have a context manager. */
  private readonly current = new AsyncLocalStorage<Running>();
  private readonly server: URL;
  private waitingSpans = 0;

  constructor(
    private readonly api: TraceApi,
    { host, origin = `https://${host}` }: Transport,
  ) {
    this.tracer = api.trace.getTracer('evenkeel');
    this.server = new URL(origin);
  }

  readonly aroundReconcile: ReconcileHook = async (call, next) => {
    const { context, trace } = this.api;
    const wakeups = call.causes.list.filter((cause) => typeof cause !== 'string');
    const marks = wakeups.map(marksOn);
    // The watch may report a write before its answer has come, and long before its reconcile ends.
    const targets = wakeups.flatMap(({ kind, change }) => [kind.plural, nameFromKey(change.key).name]);
    const suspects = [...this.running].filter((other) => targets.some((one) => other.targets.has(one)));
    const known = suspects.length > 0 ? [] : this.writersOf(marks);
    const span = this.tracer.startSpan(`reconcile ${call.controller}`, {
      root: true,
      attributes: attributesOf(call),
      links: known.map((writer) => ({ context: writer })),
    });
    const ids = span.spanContext();
    if (!trace.isSpanContextValid(ids)) return next(call);

    const running: Running = { span, targets: new Set(), onEnd: [] };
    const logFields = { trace_id: ids.traceId, span_id: ids.spanId };
    const traced = { ...call, context: { ...call.context, log: call.context.log.child(logFields) } };
    this.running.add(running);
    const report = await context.with(trace.setSpan(context.active(), span), () =>
      this.current.run(running, next, traced),
    );
    this.running.delete(running);
    if (span.isRecording()) this.writers.remember(report.deeds, ids);
    for (const notify of running.onEnd) notify();
    this.describeResult(span, report);
    if (suspects.length > 0) void this.linkAndEnd(span, marks, suspects);
    else span.end();
    return { ...report, logFields };
  };

  /** Watches, Leases and Events are nobody's children, and would be a trace each. */
  readonly aroundRequest: RequestHook = async (request, next) => {
    const running = this.current.getStore();
    if (!running || !this.running.has(running)) return next(request);
    const { context, trace, SpanKind, SpanStatusCode } = this.api;
    const { method } = request;
    // The query may hold a command's arguments.
    const [path = ''] = request.path.split('?');
    const { template, target } = routeOf(path);
    if (method !== 'GET' && running.targets.size < MAX_TARGETS) running.targets.add(target);

    const { origin, hostname, port, protocol } = this.server;
    const attributes = {
      'http.request.method': method,
      'server.address': hostname,
      'server.port': Number(port || (protocol === 'https:' ? 443 : 80)),
      'url.full': origin + path,
      'url.template': template,
    };
    const active = context.active();
    const parent = trace.getSpan(active) ? active : trace.setSpan(active, running.span);
    const span = this.tracer.startSpan(
      `${method} ${template}`,
      { kind: SpanKind.CLIENT, attributes },
      parent,
    );
    const fail = (type: string): Span =>
      span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR });
    try {
      const headers = { ...request.headers, traceparent: traceparentOf(span.spanContext()) };
      const response = await context.with(trace.setSpan(parent, span), () => next({ ...request, headers }));
      span.setAttribute('http.response.status_code', response.status);
      if (response.status >= 400) fail(String(response.status));
      return response;
    } catch (error) {
      fail(isError(error) ? error.name : '_OTHER');
      throw error;
    } finally {
      span.end();
    }
  };

  private writersOf(marks: readonly (readonly string[])[]): SpanContext[] {
    return [...new Set(marks.flatMap((ofCause) => this.writers.find(ofCause) ?? []))];
  }

  private describeResult(span: Span, { outcome, error }: ReconcileReport): void {
    span.setAttribute('evenkeel.outcome', outcome);
    if (outcome !== 'error') return;
    span.setAttribute('error.type', isError(error) ? error.name : '_OTHER');
    span.setStatus({ code: this.api.SpanStatusCode.ERROR, message: redactText(messageOf(error)) });
  }

  /** The span keeps its true end, but goes out only when the reconciles that may have caused it have ended. */
  private async linkAndEnd(
    span: Span,
    marks: readonly string[][],
    suspects: readonly Running[],
  ): Promise<void> {
    const endedAt = performance.now();
    const awaited = suspects.filter((other) => this.running.has(other));
    if (awaited.length > 0 && this.waitingSpans < MAX_WAITING_SPANS) {
      this.waitingSpans++;
      await Promise.all(awaited.map(({ onEnd }) => new Promise<void>((resolve) => onEnd.push(resolve))));
      this.waitingSpans--;
    }
    const others = this.writersOf(marks).filter(({ spanId }) => spanId !== span.spanContext().spanId);
    // An SDK for an API before 1.9 takes links only at the start.
    if ('addLinks' in span) span.addLinks(others.map((writer) => ({ context: writer })));
    span.end(endedAt);
  }
}
