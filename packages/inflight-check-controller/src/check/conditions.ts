import { type Condition, findCondition } from '@evenkeel/runtime';
import { excerpt } from './wording';

export interface HasConditions {
  readonly status?: { readonly conditions?: readonly Condition[] };
}

/** Karpenter's reason for a step that it has not come to. */
const PLACEHOLDER = 'AwaitingReconciliation';

/** Of these steps, given in their order, the first that has not succeeded and says why. */
export function firstFailed(
  object: HasConditions | undefined,
  types: readonly string[],
): Condition | undefined {
  return types
    .flatMap((type) => findCondition(object, type) ?? [])
    .find(({ status, reason }) => status !== 'True' && reason !== PLACEHOLDER);
}

/** `Registered=False: Reason: message`. */
export function quote({ type, status, reason, message }: Condition): string {
  return excerpt([...new Set([`${type}=${status}`, reason, message])].filter(Boolean).join(': '));
}
