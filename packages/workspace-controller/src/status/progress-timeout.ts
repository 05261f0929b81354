import type { EffectiveConfig } from '@evenkeel/devworkspace-api';
import type { WorkspaceStatus } from '@evenkeel/devworkspace-api/internal';
import { isStep } from './conditions';
import { Failure, type WaitDetails } from './outcome';
import { currentStep } from './status';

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
