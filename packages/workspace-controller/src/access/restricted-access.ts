import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { guardsExecIn } from '@evenkeel/devworkspace-api/internal';
import { mutatingWebhooks, validatingWebhooks } from '../cluster/views';
import type { Pass } from '../lifecycle/pass';
import { Failure, Waiting } from '../status/outcome';

const NO_WEBHOOKS =
  'Could not read devworkspace webhooks on cluster. Contact an administrator to check logs and fix Operator installation.';

function isRestricted(pass: Pass): boolean {
  return pass.annotation(Annotation.restrictedAccess) === 'true';
}

function refuse(message: string): Failure {
  return new Failure(message, 'WorkspaceEngineFailure');
}

/** A restricted workspace admits only its creator, and only a creator label that admission set can be trusted. */
export function checkCreator(pass: Pass): void {
  if (!isRestricted(pass)) return;
  const { labels, creationTimestamp } = pass.workspace.metadata;
  if (labels?.[Label.creator] === undefined) {
    throw refuse(
      'DevWorkspace was created without creator ID label. It must be recreated to resolve the issue',
    );
  }
  const [admission] = pass.cache.list(mutatingWebhooks);
  if (!admission) throw refuse(NO_WEBHOOKS);
  if (Date.parse(creationTimestamp) < Date.parse(admission.metadata.creationTimestamp)) {
    throw refuse(
      'DevWorkspace was created before current webhooks were installed and must be recreated to successfully start',
    );
  }
}

/** A restricted workspace gets no pod until admission can keep others out of it. */
export function awaitExecGuard(pass: Pass): void {
  if (!isRestricted(pass)) return;
  const [admission] = pass.cache.list(validatingWebhooks);
  if (!admission) throw refuse(NO_WEBHOOKS);
  if (!guardsExecIn(admission, pass.namespace)) {
    throw new Waiting('DeploymentReady', `Waiting for admission to guard namespace ${pass.namespace}`);
  }
}
