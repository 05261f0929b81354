import { Label } from '@evenkeel/devworkspace-api';
import {
  AdmissionAnnotation,
  approvalPrefix,
  guardsExecIn,
  isCreatorKnown,
} from '@evenkeel/devworkspace-api/internal';
import { validatingWebhooks } from '../cluster/views';
import type { Pass } from '../workspace/scope';
import { Failure, Waiting } from '../status/outcome';
import { registrationOf } from './authorization';
import { isRestricted } from './sightings';

const NO_WEBHOOKS =
  'Could not read devworkspace webhooks on cluster. Contact an administrator to check logs and fix Operator installation.';

function refuse(message: string): Failure {
  return new Failure(message, 'WorkspaceEngineFailure');
}

/** A restricted workspace admits only its creator, and only a creator label that admission set can be trusted. */
export function checkCreator(pass: Pass): void {
  if (!isRestricted(pass)) return;
  if (pass.workspace.metadata.labels?.[Label.creator] === undefined) {
    throw refuse(
      'DevWorkspace was created without creator ID label. Whoever starts it once admission is running becomes its creator',
    );
  }
  const admission = registrationOf(pass);
  if (!admission) throw refuse(NO_WEBHOOKS);
  if (isCreatorKnown(pass.workspace, admission)) return;
  const { name } = pass.workspace.metadata;
  const takeOver = `${AdmissionAnnotation.approve}=${approvalPrefix(pass.workspace.spec)}`;
  throw refuse(
    `DevWorkspace was created before current webhooks were installed, so only its creator can start it the next time. If they have left, a cluster administrator takes it over with "kubectl annotate --overwrite -n ${pass.namespace} devworkspace/${name} ${takeOver}"`,
  );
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
