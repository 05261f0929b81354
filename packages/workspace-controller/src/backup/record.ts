import { type Job, Pod } from '@evenkeel/runtime';
import type { Reconcile } from '../workspace/reconcile';
import type { JobEnd } from './job';

// The DevWorkspace Operator's annotations, which Che's dashboard shows.
const SUCCESSFUL = 'controller.devfile.io/last-backup-successful';
const FINISHED_AT = 'controller.devfile.io/last-backup-finished-at';
const ERROR = 'controller.devfile.io/last-backup-error';
const MAX_ERROR_BYTES = 1024;

/** The last attempt, with its end in epoch milliseconds. */
export function lastBackup(
  reconcile: Reconcile,
): { readonly isSuccess: boolean; readonly at: number } | undefined {
  const at = Date.parse(reconcile.annotation(FINISHED_AT) ?? '');
  return Number.isNaN(at) ? undefined : { isSuccess: reconcile.annotation(SUCCESSFUL) === 'true', at };
}

export async function recordBackup(
  reconcile: Reconcile,
  { isSuccess, time, message = '' }: JobEnd,
): Promise<void> {
  const { read } = new TextEncoder().encodeInto(message, new Uint8Array(MAX_ERROR_BYTES));
  const error = isSuccess ? null : message.slice(0, read);
  await reconcile.edit({ [SUCCESSFUL]: String(isSuccess), [FINISHED_AT]: time, [ERROR]: error });
  if (error !== null) reconcile.context.events.warning(reconcile.workspace, 'BackupFailed', error);
}

/** A Job says only that it gave up. The cause is in what its pod printed last. */
export async function withCause({ client, namespace }: Reconcile, job: Job, end: JobEnd): Promise<JobEnd> {
  if (end.isSuccess) return end;
  const labels = { 'batch.kubernetes.io/controller-uid': job.metadata.uid };
  const cause = (await client.list(Pod, { namespace, labels }))
    .map(({ status }) => status?.containerStatuses?.[0]?.state?.terminated?.message?.trim())
    .find(Boolean);
  return { ...end, message: [end.message, cause].filter(Boolean).join(': ') };
}
