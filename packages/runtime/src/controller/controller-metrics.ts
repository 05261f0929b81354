import { exponentialBuckets } from 'prom-client';
import { type Kind, resourceName } from '../kind/kind';
import type { RegistryMetrics } from '../metrics/metrics';
import type { QueueObserver, WorkQueue } from '../queue/work-queue';

export type PassOutcome = 'success' | 'requeue' | 'requeue_after' | 'error';

const OUTCOMES: readonly PassOutcome[] = ['success', 'requeue', 'requeue_after', 'error'];
const RECONCILE_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

export interface ControllerMetrics extends QueueObserver {
  passEnded(pass: { outcome: PassOutcome; durationMs: number; terminal: boolean }): void;
  timedOut(): void;
  looped(kind: Kind): void;
}

/** One controller's metrics, under controller-runtime's names so that existing dashboards work. */
export function controllerMetrics(
  metrics: RegistryMetrics,
  controller: string,
  workers: number,
  queue: () => WorkQueue,
): ControllerMetrics {
  const ofController = { controller };
  const ofQueue = { name: controller, controller };
  const counter = (name: string, help: string, labels: Record<string, string>): (() => void) => {
    const series = metrics.counter({ name, help, labelNames: Object.keys(labels) }).labels(labels);
    series.inc(0);
    return () => series.inc();
  };
  const seconds = (
    name: string,
    help: string,
    labels: Record<string, string>,
    buckets: number[],
  ): ((ms: number) => void) => {
    const histogram = metrics.histogram({ name, help, labelNames: Object.keys(labels), buckets });
    return (ms) => histogram.observe(labels, ms / 1000);
  };
  const gauge = (name: string, help: string, labels: Record<string, string>, read: () => number): void =>
    metrics.sampledGauge({ name, help, labelNames: Object.keys(labels) }, (sampled) =>
      sampled.inc(labels, read()),
    );
  const runSeconds = (): number[] => [...queue().runTimes().values()].map((ms) => ms / 1000);

  gauge('controller_runtime_max_concurrent_reconciles', 'Workers.', ofController, () => workers);
  gauge('controller_runtime_active_workers', 'Workers in use.', ofController, () => queue().activeWorkers);
  gauge('workqueue_depth', 'Keys that are due.', ofQueue, () => queue().depth);
  gauge('workqueue_unfinished_work_seconds', 'Time spent so far by running reconciles.', ofQueue, () =>
    runSeconds().reduce((sum, time) => sum + time, 0),
  );
  gauge('workqueue_longest_running_processor_seconds', 'Age of the oldest running reconcile.', ofQueue, () =>
    runSeconds().reduce((longest, time) => Math.max(longest, time), 0),
  );

  const totals = new Map(
    OUTCOMES.map((result) => [
      result,
      counter('controller_runtime_reconcile_total', 'Reconciles, by result.', { controller, result }),
    ]),
  );
  const errors = counter(
    'controller_runtime_reconcile_errors_total',
    'Reconciles that failed.',
    ofController,
  );
  const terminalErrors = counter(
    'controller_runtime_terminal_reconcile_errors_total',
    'Failures that are not retried.',
    ofController,
  );
  const timeouts = counter(
    'controller_runtime_reconcile_timeouts_total',
    'Reconciles that passed their deadline.',
    ofController,
  );
  const loops = metrics.counter({
    name: 'evenkeel_write_fights_total',
    help: 'Reconciles that had to wait because their key is in a loop.',
    labelNames: ['controller', 'resource'],
  });
  const reconcileTime = seconds(
    'controller_runtime_reconcile_time_seconds',
    'Time per reconcile.',
    ofController,
    RECONCILE_SECONDS,
  );
  const queueBuckets = exponentialBuckets(1e-6, 10, 10);
  const workTime = seconds('workqueue_work_duration_seconds', 'Time per key.', ofQueue, queueBuckets);

  return {
    added: counter('workqueue_adds_total', 'Keys that became due.', ofQueue),
    retried: counter('workqueue_retries_total', 'Keys planned again after a failure.', ofQueue),
    started: seconds('workqueue_queue_duration_seconds', 'Time from due to running.', ofQueue, queueBuckets),
    timedOut: timeouts,
    looped: (kind) => loops.inc({ controller, resource: resourceName(kind) }),
    passEnded({ outcome, durationMs, terminal }) {
      totals.get(outcome)?.();
      reconcileTime(durationMs);
      workTime(durationMs);
      if (outcome === 'error') errors();
      if (terminal) terminalErrors();
    },
  };
}
