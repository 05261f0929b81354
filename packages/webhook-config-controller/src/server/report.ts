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

export interface ServerCondition {
  readonly reason: 'Ready' | 'RollingOut' | 'InvalidSettings' | 'Unschedulable' | 'CannotStart';
  readonly message: string;
  /** Someone has to act. */
  readonly isProblem: boolean;
}

function problem(reason: ServerCondition['reason'], message: string): ServerCondition {
  return { reason, message: message.slice(0, MAX_MESSAGE_LENGTH), isProblem: true };
}

export function conditionOf(
  { deployment, rejection }: { deployment: Deployment; rejection?: string },
  allPods: readonly Pod[],
): ServerCondition {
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
    ? { reason: 'Ready', message: 'The webhook server is ready', isProblem: false }
    : { reason: 'RollingOut', message: 'The webhook server is rolling out', isProblem: false };
}

/** Puts the condition on the configuration, with a Warning Event when it is a new problem. */
export async function report(
  config: DevWorkspaceOperatorConfig,
  { reason, message, isProblem }: ServerCondition,
  { client, clock, events }: Pick<ReconcileContext, 'client' | 'clock' | 'events'>,
): Promise<void> {
  const { resourceVersion } = config.metadata;
  const status = reason === 'Ready' ? 'True' : 'False';
  const conditions = setCondition(config, { type: CONDITION, status, reason, message }, clock.now());
  if (jsonEqual(conditions, config.status?.conditions)) return;
  await client.patch(
    DevWorkspaceOperatorConfig,
    config,
    { metadata: { resourceVersion }, status: { conditions } },
    { subresource: 'status' },
  );
  if (isProblem && findCondition(config, CONDITION)?.message !== message)
    events.warning(config, reason, message);
}
