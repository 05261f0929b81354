import type { Deployment } from '@evenkeel/runtime';
import type { ContainerFacts } from '../cluster/pods';
import {
  type Diagnosis,
  type Evidence,
  type Fatal,
  fatal,
  judgeByCount,
  type Policy,
  waitFor,
} from './diagnosis';
import { diagnoseMounts } from './mounts';
import { diagnoseHookEvents, summarizeHookFailure } from './post-start-hook';
import { diagnoseScheduling } from './scheduling';

const FATAL_DEPLOYMENT_REASONS = ['FailedCreate', 'ProgressDeadlineExceeded'];
const FATAL_STATES = ['CrashLoopBackOff', 'ImagePullBackOff', 'CreateContainerError', 'RunContainerError'];
/** A Secret may yet be made, or an image loaded onto the node. Only the kubelet's message says which. */
const STUCK_STATES = ['CreateContainerConfigError', 'InvalidImageName', 'ErrImageNeverPull'];
const REASONS_WITH_OWN_RULES = [
  'FailedScheduling',
  'FailedMount',
  'FailedAttachVolume',
  'FailedPostStartHook',
];

export function diagnoseDeployment({ status }: Deployment): Fatal | undefined {
  const condition = status?.conditions?.find(({ reason = '' }) => FATAL_DEPLOYMENT_REASONS.includes(reason));
  if (!condition) return undefined;
  const cause = `Detected unrecoverable deployment condition: ${condition.reason ?? ''} ${condition.message ?? ''}`;
  return { verdict: 'fatal', cause, reason: 'InfrastructureFailure' };
}

/** Why the pods are not ready: the first fatal finding, else the wait that ends soonest, else nothing. */
export function diagnosePods(pods: readonly Evidence[], policy: Policy): Diagnosis | undefined {
  const findings = pods
    .filter(({ pod }) => !pod.metadata.deletionTimestamp && !pod.conditions.includes('Ready'))
    .flatMap((evidence) => [
      ...evidence.pod.containers.map((container) => diagnoseContainer(container, policy)),
      diagnoseScheduling(evidence, policy),
      ...diagnoseMounts(evidence, policy),
      ...diagnoseHookEvents(evidence, policy),
      ...evidence.events
        .filter(({ reason }) => !REASONS_WITH_OWN_RULES.includes(reason))
        .map((event) => judgeByCount(event, policy)),
    ])
    .filter((finding) => finding !== undefined);
  const urgency = (finding: Diagnosis): number =>
    finding.verdict === 'fatal' ? 0 : (finding.until ?? Number.MAX_SAFE_INTEGER);
  return findings.toSorted((a, b) => urgency(a) - urgency(b))[0];
}

function diagnoseContainer(container: ContainerFacts, { ignored }: Policy): Diagnosis | undefined {
  const { name, isInit, reason = '', message = '' } = container;
  const subject = `${isInit ? 'Init Container' : 'Container'} ${name}`;
  if (STUCK_STATES.includes(reason))
    return waitFor(`container ${name}, which has state ${reason}: ${message}`);
  if (ignored.includes(reason)) return undefined;
  if (reason === 'PostStartHookError' && !ignored.includes('FailedPostStartHook')) {
    return fatal(reason, `${subject} has state ${summarizeHookFailure(message)}`);
  }
  return FATAL_STATES.includes(reason) ? fatal(reason, `${subject} has state ${reason}`) : undefined;
}
