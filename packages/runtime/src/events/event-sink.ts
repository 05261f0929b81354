import type { Counter } from 'prom-client';
import type { Api } from '../client/api';
import { AlreadyExistsError, ApiError, InterruptedError, isStray404, NotFoundError } from '../errors';
import { resourcePath } from '../client/paths';
import { Event } from '../kind/built-in';
import { redactText } from '../log/redact';
import { keyOf, type KubeObject } from '../object/object';
import { doublingDelay } from '../time/backoff';
import { endsWithin, sleep } from '../time/clock';
import { formatTime } from '../value/timestamp';
import { Correlator, type Occurrence, type Series } from './correlator';

/** Records Kubernetes Events in the background. It never throws and never waits. */
export interface EventRecorder {
  normal(object: KubeObject, reason: string, message: string): void;
  warning(object: KubeObject, reason: string, message: string): void;
}

/** Throws if no write may start now. */
type Permit = () => void;

const MAX_QUEUED = 1000;
const MAX_TRIES = 12;
const FLUSH_MS = 500;

/** Writes Events one at a time in the background. When it cannot keep up it drops them, and counts that. */
export class EventSink {
  private readonly correlator: Correlator;
  /** A series that repeats while it waits is written once. */
  private readonly queued = new Map<Series, Permit>();
  private readonly stopped = new AbortController();
  private readonly dropped: Counter;
  private writing: Promise<void> | undefined;

  constructor(private readonly api: Api) {
    this.correlator = new Correlator(api.env.random);
    this.dropped = api.env.metrics.counter({
      name: 'evenkeel_events_dropped_total',
      help: 'Events that were not written, by why: rate_limit, queue_full or error.',
      labelNames: ['reason'],
    });
  }

  recorderFor(component: string, permit: Permit): EventRecorder {
    const record =
      (type: Occurrence['type']) =>
      ({ apiVersion, kind, metadata }: KubeObject, reason: string, message: string): void => {
        // Thousands of series are remembered, so they hold a reference and not the object.
        const { name, namespace, uid, resourceVersion, creationTimestamp } = metadata;
        const object = {
          apiVersion,
          kind,
          metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
        };
        this.record({ component, object, type, reason, message: redactText(message) }, permit);
      };
    return { normal: record('Normal'), warning: record('Warning') };
  }

  /** Gives what is queued a moment to go out. */
  async stop(): Promise<void> {
    if (this.writing) await endsWithin(this.api.env.clock, FLUSH_MS, this.writing);
    this.abort();
  }

  abort(): void {
    this.queued.clear();
    this.stopped.abort(new InterruptedError('the manager is stopping'));
  }

  private record(occurrence: Occurrence, permit: Permit): void {
    if (this.stopped.signal.aborted) return;
    const series = this.correlator.observe(occurrence, this.api.env.clock.now());
    if (!series || (this.queued.size >= MAX_QUEUED && !this.queued.has(series))) {
      this.dropped.inc({ reason: series ? 'queue_full' : 'rate_limit' });
      return;
    }
    this.queued.set(series, permit);
    this.writing ??= this.writeQueued();
  }

  private async writeQueued(): Promise<void> {
    for (const [series, permit] of this.queued) {
      this.queued.delete(series);
      await this.writeWithRetries(series, permit);
    }
    this.writing = undefined;
  }

  private async writeWithRetries(series: Series, permit: Permit): Promise<void> {
    const { clock, log } = this.api.env;
    for (let tries = 1; ; tries++) {
      try {
        await this.write(series, permit);
        return;
      } catch (error) {
        const isFinal =
          error instanceof InterruptedError ||
          (error instanceof ApiError && error.code < 500 && error.code !== 429 && !isStray404(error));
        if (isFinal || tries === MAX_TRIES) {
          const { object, reason } = series.occurrence;
          this.dropped.inc({ reason: 'error' });
          log[error instanceof InterruptedError ? 'debug' : 'warn']('Cannot record an Event', {
            object: keyOf(object),
            reason,
            error,
          });
          return;
        }
        await sleep(clock, doublingDelay(tries - 1, 200, 10_000), this.stopped.signal);
      }
    }
  }

  private async write(series: Series, permit: Permit): Promise<void> {
    const { component, object, type, reason, message } = series.occurrence;
    const { name, count } = series;
    const { creationTimestamp, ...identity } = object.metadata;
    const namespace = identity.namespace ?? 'default';
    const request = { signal: this.stopped.signal, permit };
    const changing = { count, message, lastTimestamp: formatTime(series.lastAt) };
    const patch = (): Promise<unknown> => {
      const path = resourcePath(Event, { namespace, name });
      const contentType = 'application/merge-patch+json';
      return this.api.json({ ...request, method: 'PATCH', path, body: changing, contentType });
    };
    const create = (): Promise<unknown> => {
      const body = Event.manifest({
        ...{ type, reason, ...changing },
        metadata: { name, namespace },
        involvedObject: { apiVersion: object.apiVersion, kind: object.kind, ...identity },
        source: { component },
        reportingComponent: component,
        firstTimestamp: formatTime(series.firstAt),
      });
      return this.api.json({ ...request, method: 'POST', path: resourcePath(Event, { namespace }), body });
    };
    await (series.isStored ? patch() : create()).catch((error: unknown) => {
      // The server deletes Events after an hour, and the answer to a create may have been lost.
      if (series.isStored && error instanceof NotFoundError) return create();
      if (error instanceof AlreadyExistsError) return patch();
      throw error;
    });
    series.isStored = true;
  }
}
