import {
  type Diagnosis,
  type Evidence,
  judgeByCount,
  type Patience,
  type Policy,
  waitFor,
  waitForClaim,
} from './diagnosis';
import { AUTOSCALER_ANSWERS, latest, type PodEvent } from '../cluster/pod-events';

const UNBOUND_CLAIM = /unbound .*PersistentVolumeClaim|binding volumes/i;
const MISSING_CLAIM = /persistentvolumeclaim "([^"]+)" not found/;
const EXCLUSIVE_CLAIM = /ReadWriteOncePod/;
const NO_CAPACITY =
  /Insufficient |Too many pods|no nodes available|^0\/0 nodes|untolerated taint|had taint|were unschedulable/;

/** Why the pod has no node. Only the scheduler's latest word counts: each new message is a new Event. */
export function diagnoseScheduling(evidence: Evidence, policy: Policy): Diagnosis | undefined {
  const { pod, events } = evidence;
  const event = latest(events.filter(({ reason }) => reason === 'FailedScheduling'));
  if (!event || pod.nodeName || pod.conditions.includes('PodScheduled')) return undefined;

  const failure = judgeByCount(event, policy);
  if (!failure) return waitFor(`the pod to be scheduled: ${event.message}`);
  return waitForClaims(event, evidence) ?? waitForCapacity(event, events, policy) ?? failure;
}

function waitForClaims({ message }: PodEvent, { claims }: Evidence): Patience | undefined {
  if (claims.some(({ claim }) => !claim || claim.status?.phase === 'Lost')) return undefined;

  // The scheduler can see a pod before it sees the claim that was made just ahead of it.
  const missed = MISSING_CLAIM.exec(message)?.[1];
  if (claims.some(({ name }) => name === missed) || (claims.length > 0 && UNBOUND_CLAIM.test(message))) {
    const pending = claims.find(({ claim }) => claim?.status?.phase !== 'Bound');
    return waitFor(pending ? `claim ${pending.name} to be bound` : 'the pod to be scheduled');
  }
  const exclusive = claims.find(({ claim }) => claim?.spec?.accessModes?.includes('ReadWriteOncePod'));
  return exclusive && EXCLUSIVE_CLAIM.test(message) ? waitForClaim(exclusive, message) : undefined;
}

function waitForCapacity(event: PodEvent, events: readonly PodEvent[], policy: Policy): Patience | undefined {
  if (!NO_CAPACITY.test(event.message)) return undefined;

  const answer = latest(events.filter(({ reason }) => AUTOSCALER_ANSWERS.has(reason)));
  if (answer) {
    const promisesNode = AUTOSCALER_ANSWERS.get(answer.reason);
    return promisesNode ? waitFor(`the autoscaler to add a node: ${event.message}`) : undefined;
  }
  const shortages = events.filter(
    ({ reason, message }) => reason === 'FailedScheduling' && NO_CAPACITY.test(message),
  );
  const until = Math.min(...shortages.map(({ firstSeen }) => firstSeen)) + policy.schedulingGraceMs;
  return policy.now < until ? waitFor(`a node with room for the pod: ${event.message}`, until) : undefined;
}
