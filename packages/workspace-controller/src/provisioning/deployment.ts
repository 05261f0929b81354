import { Deployment, jsonEqual, type Manifest } from '@evenkeel/runtime';
import { applyOver } from '../cluster/apply';
import { deployments } from '../cluster/views';
import type { Pass } from '../workspace/scope';
import { failingAs, Waiting } from '../status/outcome';
import { DEPLOYMENT_FAILED, DEPLOYMENT_PENDING } from './readiness';
import { type Run, runAnnotation } from './fingerprints';

/** Applies the Deployment together with the record of what it was made from. Without one, removes any earlier one. */
export function applyDeployment(
  pass: Pass,
  wanted: Manifest<Deployment> | undefined,
  run: Run,
): Promise<Deployment | undefined> {
  const find = (): Deployment | undefined => pass.cache.get(deployments, pass.named(pass.id));
  return failingAs(DEPLOYMENT_FAILED, async () => {
    const live = find();
    // A selector cannot be changed.
    if (live && !live.metadata.deletionTimestamp && !jsonEqual(live.spec?.selector, wanted?.spec?.selector)) {
      await pass.client.delete(Deployment, live);
    }
    if (find()?.metadata.deletionTimestamp) throw new Waiting('DeploymentReady', DEPLOYMENT_PENDING);
    if (!wanted) return undefined;
    const annotations = { ...wanted.metadata.annotations, ...runAnnotation(run) };
    return applyOver(pass, deployments, { ...wanted, metadata: { ...wanted.metadata, annotations } });
  });
}
