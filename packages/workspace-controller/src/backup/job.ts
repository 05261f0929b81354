import { backupContainer, REGISTRY_VOLUME } from '@evenkeel/devfile/internal';
import { restrictionOf } from '@evenkeel/devworkspace-api/internal';
import { controllerReference, findCondition, isOwnedBy, Job, type Manifest } from '@evenkeel/runtime';
import { labelledPullSecrets } from '../access/pull-secrets';
import { hasEnded, workspacePods } from '../cluster/pods';
import { jobs } from '../cluster/views';
import { mountsClaim } from '../storage/claim';
import { jobLabels, jobPod, jobSecurityContext } from '../storage/job-pod';
import type { ProjectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';

const BACKUP_LABEL = { 'controller.devfile.io/backup-job': 'true' };
const DEADLINE_SECONDS = 3 * 3600;

/** The Job that reads the workspace's projects. Its name allows a workspace only one. */
export function backupJobFor(
  reconcile: Reconcile,
  { claim, directory }: ProjectsPlace,
  serviceAccountName?: string,
): Manifest<Job> {
  const { workspace, setup } = reconcile;
  const { backupCronJob } = reconcile.globalConfig.workspace;
  const labels = { ...jobLabels(reconcile), ...BACKUP_LABEL };

  const settings = { backupCronJob, containerSecurityContext: jobSecurityContext(reconcile) };
  const config = { ...reconcile.config, workspace: { ...reconcile.config.workspace, ...settings } };
  const data = { name: 'workspace-data', subPath: directory };
  const scratch = { name: 'scratch' };
  return Job.manifest({
    metadata: {
      ...reconcile.named(`backup-${reconcile.id}`),
      labels,
      ownerReferences: [controllerReference(workspace)],
    },
    spec: {
      backoffLimit: backupCronJob?.backoffLimit ?? 1,
      activeDeadlineSeconds: DEADLINE_SECONDS,
      template: {
        metadata: { labels, annotations: restrictionOf(workspace) },
        spec: {
          ...jobPod(reconcile, claim.name),
          ...(serviceAccountName && { serviceAccountName, automountServiceAccountToken: true }),
          imagePullSecrets: labelledPullSecrets(reconcile).map((name) => ({ name })),
          terminationGracePeriodSeconds: 5,
          volumes: [
            { name: data.name, persistentVolumeClaim: { claimName: claim.name } },
            { ...scratch, emptyDir: {} },
            REGISTRY_VOLUME,
          ],
          containers: [backupContainer(workspace, config, { data, scratch }, setup.apiServerHost)],
        },
      },
    },
  });
}

/** The workspace's backup Jobs, those that the DevWorkspace Operator left included. */
export function backupJobsOf({ cache, selector, workspace }: Reconcile): Job[] {
  return cache
    .list(jobs, { ...selector, labels: { ...selector.labels, ...BACKUP_LABEL } })
    .filter((job) => isOwnedBy(job, workspace) && !job.metadata.deletionTimestamp);
}

/** Two Jobs could land on different nodes, and most claims attach to one. */
export function backupJobOn({ cache, namespace }: Reconcile, claimName: string): Job | undefined {
  const all = cache.list(jobs, { namespace, labels: BACKUP_LABEL });
  return all.find((job) => !endOf(job) && mountsClaim(job.spec?.template.spec, claimName));
}

export interface JobEnd {
  readonly isSuccess: boolean;
  readonly time: string;
  readonly message?: string;
}

export function endOf(job: Job): JobEnd | undefined {
  const end = ['Complete', 'Failed']
    .map((type) => findCondition(job, type))
    .find((it) => it?.status === 'True');
  const time = end?.lastTransitionTime ?? job.metadata.creationTimestamp;
  return end && { isSuccess: end.type === 'Complete', time, message: end.message };
}

/** Call it before the files change. Returns whether a backup's pod may still be reading them. */
export async function interruptBackup(reconcile: Reconcile): Promise<boolean> {
  for (const job of backupJobsOf(reconcile)) if (!endOf(job)) await reconcile.client.delete(Job, job);
  const { cache, selector } = reconcile;
  const pods = cache.list(workspacePods, { ...selector, labels: { ...selector.labels, ...BACKUP_LABEL } });
  return pods.some((pod) => !hasEnded(pod));
}
