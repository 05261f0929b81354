import { Annotation, type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import type { WorkspaceStatus } from '@evenkeel/devworkspace-api/internal';
import { findCondition, type Metrics } from '@evenkeel/runtime';
import { transitionTime } from './conditions';

const labelNames = ['source', 'routingclass'];
const STARTED = { name: 'devworkspace_started_total', help: 'Workspaces that began to start', labelNames };
const SUCCEEDED = {
  name: 'devworkspace_started_success_total',
  help: 'Starts that reached Running',
  labelNames,
};
const FAILED = {
  name: 'devworkspace_fail_total',
  help: 'Workspaces that failed',
  labelNames: ['source', 'reason'],
};
const STARTUP_TIME = {
  name: 'devworkspace_startup_time',
  help: 'Seconds from Starting to Running',
  labelNames,
  buckets: Array.from({ length: 18 }, (_, index) => (index + 1) * 10),
};

/** Counts a change of phase that has been saved. */
export function countTransition(
  metrics: Metrics,
  { metadata, status: before }: DevWorkspace,
  status: WorkspaceStatus,
  routingclass: string,
): void {
  if (status.phase === before?.phase) return;
  const source = metadata.labels?.[Label.source] ?? 'unknown';
  if (status.phase === 'Failed') {
    metrics
      .counter(FAILED)
      .inc({ source, reason: findCondition({ status }, 'FailedStart')?.reason ?? 'Unknown' });
  }
  // A pod that restarts takes the workspace through Starting again, but that is no new start.
  if (metadata.annotations?.[Annotation.startedAt] || before?.phase === 'Running') return;
  if (status.phase === 'Starting') metrics.counter(STARTED).inc({ source, routingclass });
  if (status.phase === 'Running') {
    const elapsedMs =
      transitionTime(status.conditions, 'Ready') - transitionTime(status.conditions, 'Started');
    metrics.counter(SUCCEEDED).inc({ source, routingclass });
    if (elapsedMs >= 0) metrics.histogram(STARTUP_TIME).observe({ source, routingclass }, elapsedMs / 1000);
  }
}
