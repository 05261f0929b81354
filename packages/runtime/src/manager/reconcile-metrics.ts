import type { RegistryMetrics } from '../metrics/metrics';
import { QUEUE_BUCKETS } from '../queue/queue-metrics';
import type { Outcome, ReconcileHook } from '../reconcile/hook';

const RECONCILE_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

/** Counts and times one controller's reconciles, under controller-runtime's names. */
export function reconcileMetrics(metrics: RegistryMetrics, controller: string): ReconcileHook {
  const total = (result: Outcome): (() => void) =>
    metrics.series('controller_runtime_reconcile_total', 'Reconciles, by result.', { controller, result });
  const totals = {
    success: total('success'),
    requeue: total('requeue'),
    requeue_after: total('requeue_after'),
    error: total('error'),
  };
  const labels = { controller };
  const errors = metrics.series(
    'controller_runtime_reconcile_errors_total',
    'Reconciles that failed.',
    labels,
  );
  const terminalErrors = metrics.series(
    'controller_runtime_terminal_reconcile_errors_total',
    'Failures that are not retried.',
    labels,
  );
  const timers = [
    metrics.timer(
      'controller_runtime_reconcile_time_seconds',
      'Time per reconcile.',
      labels,
      RECONCILE_SECONDS,
    ),
    metrics.timer(
      'workqueue_work_duration_seconds',
      'Time per key.',
      { name: controller, controller },
      QUEUE_BUCKETS,
    ),
  ];

  return async (call, next) => {
    const report = await next(call);
    totals[report.outcome]();
    for (const observe of timers) observe(report.durationMs);
    if (report.outcome === 'error') errors();
    if (report.terminal) terminalErrors();
    return report;
  };
}
