import type { KubeObject } from '@evenkeel/runtime';
import type { CheckContext, Finding } from '../check/check';
import { timeOf } from '../cluster/time';
import { formatAge, named } from '../check/wording';

/** When the object was deleted, if it should have gone by now. */
export function overdueSince(
  { metadata }: KubeObject,
  timeoutMs: number,
  { hasPassed }: CheckContext,
): number | undefined {
  const since = timeOf(metadata.deletionTimestamp);
  return since !== undefined && hasPassed(since + timeoutMs) ? since : undefined;
}

/** For a claim or a Machine that outlasts its deletion, and has no Node here to report that on. */
export function deletionStalled(
  { kind, metadata }: KubeObject,
  { since, account, advice }: { since: number; account: readonly string[]; advice: string },
  { now }: CheckContext,
): Finding {
  return {
    reason: 'DeletionStalled',
    message: `${kind} is deleted but held by ${named('finalizer', metadata.finalizers ?? [])}`,
    detail: [`for ${formatAge(now - since)}`, 'it has no Node in this cluster', ...account].join('; '),
    advice,
    since,
  };
}
