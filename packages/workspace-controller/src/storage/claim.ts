import { LEGACY_CLAIM_NAME } from '@evenkeel/devfile/internal';
import { Label, type NamespaceSettings } from '@evenkeel/devworkspace-api';
import { type Deployment, type Manifest, messageOf, PersistentVolumeClaim } from '@evenkeel/runtime';
import { readNamespaceSettings } from '../cluster/namespace-settings';
import type { Pass } from '../lifecycle/pass';
import { failingAs, Failure, Waiting } from '../status/outcome';

const FAILED = 'Error provisioning storage';

export function findClaim(pass: Pass, name: string): PersistentVolumeClaim | undefined {
  return pass.cache.get(PersistentVolumeClaim, pass.named(name));
}

export function readStorageInputs(pass: Pass): {
  namespaceSettings: NamespaceSettings;
  hasLegacyClaim: boolean;
} {
  const hasLegacyClaim = findClaim(pass, LEGACY_CLAIM_NAME) !== undefined;
  try {
    return { namespaceSettings: readNamespaceSettings(pass), hasLegacyClaim };
  } catch (error) {
    throw new Failure(`${FAILED}: ${messageOf(error)}`);
  }
}

/** Creates the claim if it is absent. It is never updated, and not awaited: many classes bind only for a pod. */
export async function provisionClaim(
  pass: Pass,
  wanted: Manifest<PersistentVolumeClaim> | undefined,
): Promise<void> {
  if (wanted) {
    const claim = await failingAs(FAILED, () =>
      pass.client.modify(PersistentVolumeClaim, wanted, (current) => (current ? undefined : wanted)),
    );
    checkClaim(pass, claim);
  }
  pass.progress.pass('StorageReady');
}

/** A claim that is being deleted stays until its pods have gone, so the workspace has to let go of it. */
export function checkClaimsInUse(pass: Pass, { spec }: Deployment): void {
  for (const { persistentVolumeClaim } of spec?.template.spec?.volumes ?? []) {
    const claim = persistentVolumeClaim && findClaim(pass, persistentVolumeClaim.claimName);
    if (claim?.metadata.labels?.[Label.pvcType]) checkClaim(pass, claim);
  }
}

function checkClaim({ id }: Pass, claim: PersistentVolumeClaim | undefined): void {
  if (!claim?.metadata.deletionTimestamp) return;
  if (claim.metadata.labels?.[Label.id] === id)
    throw new Failure(`${FAILED}: DevWorkspace PVC is being deleted`);
  throw new Waiting('StorageReady', 'Provisioning storage: Shared PVC is in terminating state');
}
