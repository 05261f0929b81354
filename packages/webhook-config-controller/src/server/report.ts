import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import {
  type Deployment,
  findCondition,
  isRolledOut,
  jsonEqual,
  type Pod,
  type ReconcileContext,
  setCondition,
} from '@evenkeel/runtime';

const CONDITION = 'WebhookServerReady';
const MAX_MESSAGE_LENGTH = 1024;
const CANNOT_START = [
  'ImagePullBackOff',
  'ErrImagePull',
  'ErrImageNeverPull',
  'InvalidImageName',
  'CrashLoopBackOff',
];

export interface Outcome {
  readonly deployment: Deployment;
  /** Why the settings were not applied. */
  readonly rejection?: string;
}

export interface ServerCondition {
  readonly reason: 'Ready' | 'RollingOut' | 'InvalidSettings' | 'Unschedulable' | 'CannotStart';
  readonly message: string;
}

/** Whether someone has to act. */
export const isProblem = ({ reason }: ServerCondition): boolean =>
  reason !== 'Ready' && reason !== 'RollingOut';

function problem(reason: ServerCondition['reason'], message: string): ServerCondition {
  return { reason, message: message.slice(0, MAX_MESSAGE_LENGTH) };
}

export function conditionOf({ deployment, rejection }: Outcome, allPods: readonly Pod[]): ServerCondition {
  if (rejection)
    return problem(
      'InvalidSettings',
      `The webhook settings are not applied, and the last good ones stay: ${rejection}`,
    );

  const pods = allPods.filter(({ metadata }) => !metadata.deletionTimestamp);
  const unscheduled = pods
    .map((pod) => findCondition(pod, 'PodScheduled'))
    .find((condition) => condition?.reason === 'Unschedulable');
  if (unscheduled) {
    const advice = 'check webhook.nodeSelector and webhook.tolerations';
    return problem(
      'Unschedulable',
      `A pod of the webhook server cannot be scheduled (${advice}): ${unscheduled.message ?? ''}`,
    );
  }
  const stuck = pods
    .flatMap(({ status }) => status?.containerStatuses ?? [])
    .find(({ state }) => CANNOT_START.includes(state?.waiting?.reason ?? ''));
  if (stuck)
    return problem(
      'CannotStart',
      `The webhook server cannot be pulled or keeps crashing; its image is ${stuck.image}`,
    );
  const refusal = findCondition(deployment, 'ReplicaFailure');
  if (refusal?.status === 'True')
    return problem('CannotStart', `The webhook server's pods cannot be created: ${refusal.message ?? ''}`);

  return isRolledOut(deployment)
    ? { reason: 'Ready', message: 'The webhook server is ready' }
    : { reason: 'RollingOut', message: 'The webhook server is rolling out' };
}

/** Puts the condition on the configuration, with a Warning Event when it is a new problem. */
export async function report(
  config: DevWorkspaceOperatorConfig,
  condition: ServerCondition,
  { client, clock, events }: Pick<ReconcileContext, 'client' | 'clock' | 'events'>,
): Promise<void> {
  const [{ resourceVersion }, { reason, message }] = [config.metadata, condition];
  const status = reason === 'Ready' ? 'True' : 'False';
  const conditions = setCondition(config, { type: CONDITION, status, reason, message }, clock.now());
  if (jsonEqual(conditions, config.status?.conditions)) return;
  const patch = { metadata: { resourceVersion }, status: { conditions } };
  await client.patch(DevWorkspaceOperatorConfig, config, patch, { subresource: 'status' });
  if (isProblem(condition) && findCondition(config, CONDITION)?.message !== message)
    events.warning(config, reason, message);
}
