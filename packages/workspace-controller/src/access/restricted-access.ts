import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { MutatingWebhookConfiguration } from '@evenkeel/runtime';
import type { Pass } from '../lifecycle/pass';
import { Failure } from '../status/outcome';

export const WEBHOOK_NAME = 'controller.devfile.io';

/** Only admission keeps others out of a restricted workspace, and only a creator label that it set can be trusted. */
export async function checkRestrictedAccess(pass: Pass): Promise<void> {
  if (pass.annotation(Annotation.restrictedAccess) !== 'true') return;
  const { labels, creationTimestamp } = pass.workspace.metadata;
  const refuse = (message: string): Failure => new Failure(message, 'WorkspaceEngineFailure');
  if (labels?.[Label.creator] === undefined) {
    throw refuse(
      'DevWorkspace was created without creator ID label. It must be recreated to resolve the issue',
    );
  }
  const webhooks = await pass.client.get(MutatingWebhookConfiguration, { name: WEBHOOK_NAME });
  if (!webhooks) {
    throw refuse(
      'Could not read devworkspace webhooks on cluster. Contact an administrator to check logs and fix Operator installation.',
    );
  }
  if (Date.parse(creationTimestamp) < Date.parse(webhooks.metadata.creationTimestamp)) {
    throw refuse(
      'DevWorkspace was created before current webhooks were installed and must be recreated to successfully start',
    );
  }
}
