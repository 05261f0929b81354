import { Deployment, jsonEqual, type Manifest } from '@evenkeel/runtime';
import { applyOver } from '../cluster/apply';
import { deployments } from '../cluster/views';
import { failingAs, Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import { type Run, runAnnotation } from '../workspace/run';

export const DEPLOYMENT_FAILED = 'Error creating DevWorkspace deployment';
export const DEPLOYMENT_PENDING = 'Waiting for workspace deployment';

export interface Rollout {
  /** Undefined for a workspace without containers. */
  readonly deployment?: Deployment;
  /** Whether its pod template was left as it was. */
  readonly isUnchanged: boolean;
}

/** Applies the Deployment together with the record of what it was made from. Without one, removes any earlier one. */
export function applyDeployment(
  reconcile: Reconcile,
  wanted: Manifest<Deployment> | undefined,
  run: Run,
): Promise<Deployment | undefined> {
  const find = (): Deployment | undefined => reconcile.cache.get(deployments, reconcile.named(reconcile.id));
  return failingAs(DEPLOYMENT_FAILED, async () => {
    const live = find();
    // A selector cannot be changed.
    if (live && !live.metadata.deletionTimestamp && !jsonEqual(live.spec?.selector, wanted?.spec?.selector)) {
      await reconcile.client.delete(Deployment, live);
    }
    if (find()?.metadata.deletionTimestamp) throw new Waiting('DeploymentReady', DEPLOYMENT_PENDING);
    if (!wanted) return undefined;
    const annotations = { ...wanted.metadata.annotations, ...runAnnotation(run) };
    return applyOver(reconcile, deployments, { ...wanted, metadata: { ...wanted.metadata, annotations } });
  });
}
