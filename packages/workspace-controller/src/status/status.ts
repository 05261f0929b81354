import type { EffectiveConfig, WorkspacePhase } from '@evenkeel/devworkspace-api';
import type { WorkspaceCondition, WorkspaceStatus } from '@evenkeel/devworkspace-api/internal';
import { isStep, isStorageRecord, mergeConditions, OUTDATED, WARNING } from './conditions';
import { Failure, type WaitDetails, Waiting } from './outcome';
import type { Progress } from './steps';

// Every status that a workspace can have, as a pure function of the one before.

export function initialStatus(previous: WorkspaceStatus, started: string, now: number): WorkspaceStatus {
  const kept = previous.conditions?.filter(isStorageRecord);
  const conditions = mergeConditions(kept, [{ type: 'Started', status: 'True', message: started }], now);
  return { ...previous, phase: 'Starting', message: 'Initializing DevWorkspace', conditions };
}

/** After a reconcile has gone through the steps. Without an obstacle, the workspace is running. */
export function startedStatus(
  previous: WorkspaceStatus,
  progress: Progress,
  obstacle: Failure | Waiting | undefined,
  now: number,
): WorkspaceStatus {
  const waiting = obstacle instanceof Waiting ? obstacle : undefined;
  const found: WorkspaceCondition[] = [
    ...[...progress.warnings].map((message) => holds(WARNING, message)),
    ...[...progress.completed]
      .filter(([step]) => step !== waiting?.step)
      .map(([step, text]) => holds(step, text)),
  ];
  if (progress.isOutdated) {
    found.push(
      holds(OUTDATED, 'Settings have changed since the workspace started; restart it to apply them'),
    );
  }
  if (waiting) found.push({ type: waiting.step, status: 'False', message: waiting.message });
  if (obstacle instanceof Failure) {
    found.push({ ...holds('FailedStart', capitalize(obstacle.message)), reason: obstacle.reason });
  }
  const mainUrl = progress.mainUrl ?? previous.mainUrl;
  const status = { ...previous, mainUrl: mainUrl === '' ? undefined : mainUrl };
  const phase = waiting ? 'Starting' : obstacle ? 'Failing' : 'Running';
  return describe(
    status,
    phase,
    mergeConditions(previous.conditions, found, now),
    waiting?.details.waitingFor,
  );
}

export function stoppedStatus(previous: WorkspaceStatus, podsRemain: boolean, now: number): WorkspaceStatus {
  const hasFailed = previous.phase === 'Failing' || previous.phase === 'Failed';
  const message = hasFailed ? 'Workspace stopped due to error' : 'Workspace is stopped';
  const failure = previous.conditions?.filter(({ type }) => hasFailed && type === 'FailedStart') ?? [];
  const found = [...failure, { type: 'Started', status: 'False', message } as const];
  const [meanwhile, atLast] = hasFailed
    ? [previous.phase, 'Failed' as const]
    : (['Stopping', 'Stopped'] as const);
  return describe(
    previous,
    podsRemain ? meanwhile : atLast,
    mergeConditions(previous.conditions, found, now),
  );
}

export function terminatingStatus(
  previous: WorkspaceStatus,
  { error, waitingFor }: { readonly error?: string; readonly waitingFor?: string },
  now: number,
): WorkspaceStatus {
  const found = [holds('Started', 'Cleaning up resources for deletion')];
  if (error) found.push(holds('Error', capitalize(error)));
  const conditions = mergeConditions(previous.conditions, found, now);
  return describe(previous, error ? 'Error' : 'Terminating', conditions, waitingFor);
}

/** The message of the step that the workspace is at. */
function currentStep(conditions: readonly WorkspaceCondition[] = []): string | undefined {
  const steps = conditions.filter(isStep);
  const step =
    steps.find(({ status }) => status === 'False') ?? steps.findLast(({ status }) => status === 'True');
  return step?.message;
}

function describe(
  status: WorkspaceStatus,
  phase: WorkspacePhase,
  conditions: readonly WorkspaceCondition[],
  waitingFor?: string,
): WorkspaceStatus {
  const holding = (type: string): WorkspaceCondition[] =>
    conditions.filter((condition) => condition.type === type && condition.status === 'True');
  const ofPhase: Partial<Record<WorkspacePhase, string>> = {
    Running: status.mainUrl ?? 'Workspace is running',
    Stopping: 'Stopping',
    Stopped: 'Stopped',
  };
  const message =
    [...holding('Error'), ...holding('FailedStart')][0]?.message ??
    ofPhase[phase] ??
    (waitingFor ? `Waiting for ${waitingFor}` : currentStep(conditions)) ??
    '';
  const warnings = holding(WARNING).length;
  return {
    ...status,
    phase,
    conditions,
    message: warnings > 0 ? `${message} (${warnings} warnings)` : message,
  };
}

function holds(type: string, message: string | undefined): WorkspaceCondition {
  return { type, status: 'True', message };
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** When a workspace that stays at its step has waited too long, in epoch milliseconds. */
export function progressDeadline({ conditions = [] }: WorkspaceStatus, config: EffectiveConfig): number {
  const times = conditions
    .filter(isStep)
    .map(({ lastTransitionTime = '' }) => Date.parse(lastTransitionTime));
  const known = times.filter((time) => !Number.isNaN(time));
  return known.length > 0 ? Math.max(...known) + config.progressTimeoutMs : Infinity;
}

export function timeoutFailure(
  status: WorkspaceStatus,
  config: EffectiveConfig,
  details: WaitDetails,
): Failure {
  const step = currentStep(status.conditions) ?? '';
  const message = `DevWorkspace failed to progress past step '${step}' for longer than timeout (${config.workspace.progressTimeout})`;
  const { ignored, waitingFor } = details;
  if (ignored) return new Failure(`${message}. Ignored events: ${ignored.cause}`, ignored.reason);
  return new Failure(waitingFor ? `${message}. It was waiting for ${waitingFor}` : message);
}
