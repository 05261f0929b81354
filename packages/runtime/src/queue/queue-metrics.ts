import { exponentialBuckets } from '../libraries/prometheus';
import type { RegistryMetrics } from '../metrics/metrics';
import type { QueueObserver, WorkQueue } from './work-queue';

export const QUEUE_BUCKETS = exponentialBuckets(1e-6, 10, 10);

/** One queue's metrics, under controller-runtime's names so that existing dashboards work. */
export function queueMetrics(
  metrics: RegistryMetrics,
  controller: string,
  workers: number,
  queue: () => WorkQueue,
): QueueObserver {
  const ofQueue = { name: controller, controller };
  const gauge = (name: string, help: string, labels: Record<string, string>, read: () => number): void =>
    metrics.sampledGauge({ name, help, labelNames: Object.keys(labels) }, (sampled) =>
      sampled.inc(labels, read()),
    );
  const runSeconds = (): number[] => [...queue().runTimes().values()].map((ms) => ms / 1000);

  gauge('controller_runtime_max_concurrent_reconciles', 'Workers.', { controller }, () => workers);
  gauge('controller_runtime_active_workers', 'Workers in use.', { controller }, () => queue().activeWorkers);
  gauge('workqueue_depth', 'Keys that are due.', ofQueue, () => queue().depth);
  gauge('workqueue_unfinished_work_seconds', 'Time spent so far by running reconciles.', ofQueue, () =>
    runSeconds().reduce((sum, time) => sum + time, 0),
  );
  gauge('workqueue_longest_running_processor_seconds', 'Age of the oldest running reconcile.', ofQueue, () =>
    runSeconds().reduce((longest, time) => Math.max(longest, time), 0),
  );
  return {
    added: metrics.series('workqueue_adds_total', 'Keys that became due.', ofQueue),
    retried: metrics.series('workqueue_retries_total', 'Keys planned again after a failure.', ofQueue),
    started: metrics.timer(
      'workqueue_queue_duration_seconds',
      'Time from due to running.',
      ofQueue,
      QUEUE_BUCKETS,
    ),
  };
}
