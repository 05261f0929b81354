import { registryPathOf, tokenHostOf } from '@evenkeel/devfile/internal';
import { DevWorkspace, type EffectiveConfig, Label } from '@evenkeel/devworkspace-api';
import {
  type AccessRule,
  controllerReference,
  formatTime,
  messageOf,
  RoleBinding,
  ServiceAccount,
} from '@evenkeel/runtime';
import { isRejection } from '../cluster/apply';
import { parseSchedule, type Schedule } from '../housekeeping/schedule';
import { Failure } from '../status/outcome';
import type { ProjectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';
import { provideCredentials } from './credentials';
import { backupJobFor } from './job';
import { recordBackup } from './record';

const DEFAULT_SCHEDULE = '0 0 1 * *';

export function backupSchedule(global: EffectiveConfig): Schedule {
  try {
    return parseSchedule(global.workspace.backupCronJob?.schedule ?? DEFAULT_SCHEDULE);
  } catch (error) {
    throw new Failure(`workspace.backupCronJob.schedule is invalid: ${messageOf(error)}`);
  }
}

/** Throws a `Failure` if no backup can be made. */
export async function prepareBackup(reconcile: Reconcile, place: ProjectsPlace): Promise<void> {
  const global = reconcile.globalConfig;
  backupSchedule(global);
  const { name, uid } = place.claim;
  const claim = reconcile.claim(name)?.metadata;
  if (!claim || claim.deletionTimestamp || (uid ?? claim.uid) !== claim.uid)
    throw new Failure(`Claim ${name}, which had the workspace's files, was deleted`);
  if (!global.helperImage) throw new Failure('The manager has no project clone image to make backups with');
  if (!registryPathOf(global)) throw new Failure('workspace.backupCronJob.registry.path is empty');
  await provideCredentials(reconcile);
}

/** Creates the Job. Whatever prevents that is a failed backup, to be tried again at the next tick. */
export async function attemptBackup(reconcile: Reconcile, place: ProjectsPlace): Promise<void> {
  try {
    await prepareBackup(reconcile, place);
    const account = tokenHostOf(reconcile.globalConfig) && (await provisionPusher(reconcile));
    const job = backupJobFor(reconcile, place, account);
    // A start or a deletion that began meanwhile has found no Job to interrupt. Either wakes this again.
    const now = reconcile.cache.get(DevWorkspace, reconcile.workspace);
    if (now && !now.spec?.started && !now.metadata.deletionTimestamp) await reconcile.client.create(job);
  } catch (error) {
    if (!(error instanceof Failure) && !isRejection(error)) throw error;
    await recordBackup(reconcile, {
      isSuccess: false,
      time: formatTime(reconcile.now),
      message: error.message,
    });
  }
}

const IMAGE_BUILDER = 'system:image-builder';

export const BIND_IMAGE_BUILDER: AccessRule = {
  apiGroups: [RoleBinding.group],
  resources: ['clusterroles'],
  resourceNames: [IMAGE_BUILDER],
  verbs: ['bind'],
};

/** Makes an account that may push to the namespace's part of OpenShift's own registry, and returns its name. */
async function provisionPusher(reconcile: Reconcile): Promise<string> {
  const { client, id, workspace } = reconcile;
  const owned = { labels: { [Label.id]: id }, ownerReferences: [controllerReference(workspace)] };
  const name = reconcile.named(`devworkspace-job-runner-${id}`);
  const account = ServiceAccount.manifest({ metadata: { ...name, ...owned } });
  const binding = RoleBinding.manifest({
    metadata: { ...reconcile.named(`devworkspace-image-builder-${id}`), ...owned },
    roleRef: { apiGroup: RoleBinding.group, kind: 'ClusterRole', name: IMAGE_BUILDER },
    subjects: [{ kind: 'ServiceAccount', ...name }],
  });
  await client.modify(ServiceAccount, account, (current) => (current ? undefined : account));
  await client.modify(RoleBinding, binding, (current) => (current ? undefined : binding));
  return name.name;
}
