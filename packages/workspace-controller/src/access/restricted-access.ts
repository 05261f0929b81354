import { Label } from '@evenkeel/devworkspace-api';
import { guardsExecIn, isCreatorKnown } from '@evenkeel/devworkspace-api/internal';
import { validatingWebhooks } from '../cluster/views';
import { Failure, Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import { approveCommand } from './sightings';

const NO_WEBHOOKS =
  'Could not read devworkspace webhooks on cluster. Contact an administrator to check logs and fix Operator installation.';

function refuse(message: string): Failure {
  return new Failure(message, 'WorkspaceEngineFailure');
}

/** A restricted workspace admits only its creator, and only a creator label that admission set can be trusted. */
export function checkCreator(reconcile: Reconcile): void {
  if (!reconcile.isRestricted) return;
  if (reconcile.workspace.metadata.labels?.[Label.creator] === undefined) {
    throw refuse(
      'DevWorkspace was created without creator ID label. Whoever starts it once admission is running becomes its creator',
    );
  }
  const admission = reconcile.registration;
  if (!admission) throw refuse(NO_WEBHOOKS);
  if (isCreatorKnown(reconcile.workspace, admission)) return;

  throw refuse(
    `DevWorkspace was created before current webhooks were installed, so only its creator can start it the next time. If they have left, a cluster administrator takes it over with ${approveCommand(reconcile)}`,
  );
}

/** A restricted workspace gets no pod until admission can keep others out of it. */
export function awaitExecGuard(reconcile: Reconcile): void {
  if (!reconcile.isRestricted) return;
  const [admission] = reconcile.cache.list(validatingWebhooks);
  if (!admission) throw refuse(NO_WEBHOOKS);
  if (!guardsExecIn(admission, reconcile.namespace)) {
    throw new Waiting('DeploymentReady', `Waiting for admission to guard namespace ${reconcile.namespace}`);
  }
}
