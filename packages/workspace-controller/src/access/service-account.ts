import { DevWorkspace, Label, type PodAdditions } from '@evenkeel/devworkspace-api';
import {
  controllerReference,
  defineIndex,
  isOwnedBy,
  type Labels,
  type Manifest,
  ownerReference,
  type OwnerReference,
  ServiceAccount,
} from '@evenkeel/runtime';
import { ownAccountName } from '../cluster/identity';
import { serviceAccounts } from '../cluster/views';
import { failingAs, Failure } from '../status/outcome';
import { STEPS } from '../status/steps';
import type { Reconcile } from '../workspace/reconcile';
import { hasLimitedRole } from './roles';
import { approveCommand } from './sightings';

export function accountNameOf({ config, id }: Reconcile): string {
  const { serviceAccountName, disableCreation } = config.workspace.serviceAccount;
  if (disableCreation && !serviceAccountName) {
    throw new Failure(
      'Configured ServiceAccount name is required when ServiceAccount creation is disabled',
      'BadRequest',
    );
  }
  return serviceAccountName ?? ownAccountName(id);
}

/** The account, made or completed. Undefined if an administrator's account is to be used and does not exist yet. */
export async function provisionAccount(
  reconcile: Reconcile,
  name: string,
  additions: PodAdditions = {},
): Promise<ServiceAccount | undefined> {
  const { client, config, progress } = reconcile;
  if (config.workspace.serviceAccount.disableCreation && name !== ownAccountName(reconcile.id)) {
    if (Object.keys({ ...additions.annotations, ...additions.serviceAccountAnnotations }).length > 0) {
      const message = `Disabling ServiceAccount creation is incompatible with workspace routingClass ${reconcile.routingClass}`;
      throw new Failure(message, 'BadRequest');
    }
    progress.complete('ServiceAccountReady', `Using existing ServiceAccount ${name}`);
    // It need not have our label, so the cache may not know it.
    return client.get(ServiceAccount, reconcile.named(name));
  }
  const account = await failingAs('Error setting up DevWorkspace ServiceAccount', () =>
    client.modify(ServiceAccount, reconcile.named(name), (current) =>
      complete(reconcile, name, additions, current),
    ),
  );
  reportAccount(reconcile);
  return account;
}

/** A limited account is no fault, so it gets no warning. Whoever misses its rights finds the cause here. */
export function reportAccount(reconcile: Reconcile): void {
  const limited = hasLimitedRole(reconcile)
    ? `${STEPS.ServiceAccountReady}, without Secrets, ConfigMaps and exec: its authors are unknown, or lack those rights. Someone who has them can run ${approveCommand(reconcile)} and restart it. Without admission, the manager needs --trust-workspace-authors`
    : undefined;
  reconcile.progress.complete('ServiceAccountReady', limited);
}

/** A shared account gains an owner with each new workspace. Reading it whole would wake them all. */
export const sharedAccountsByOwner = defineIndex(
  serviceAccounts,
  ({ metadata, automountServiceAccountToken }) =>
    metadata.labels?.[Label.id] === '' && automountServiceAccountToken
      ? (metadata.ownerReferences ?? []).map(({ uid }) => `${metadata.name}/${uid}`)
      : [],
);

export async function repairAccount(
  reconcile: Reconcile,
  name: string,
  additions: PodAdditions = {},
): Promise<void> {
  const { cache, namespace, workspace } = reconcile;
  const isIntact =
    Object.keys(additions.serviceAccountAnnotations ?? {}).length === 0 &&
    cache.has(sharedAccountsByOwner, `${name}/${workspace.metadata.uid}`, { namespace });
  if (isIntact) reportAccount(reconcile);
  else await provisionAccount(reconcile, name, additions);
}

/** Adds to the account and removes nothing: others give it pull secrets and annotations. */
function complete(
  reconcile: Reconcile,
  name: string,
  additions: PodAdditions,
  current?: ServiceAccount,
): Manifest<ServiceAccount> {
  const isOwn = name === ownAccountName(reconcile.id);
  const labels: Labels = isOwn
    ? { [Label.id]: reconcile.id, [Label.name]: reconcile.workspace.metadata.name }
    : { [Label.id]: '' };
  return ServiceAccount.manifest({
    ...current,
    metadata: {
      ...current?.metadata,
      labels: { ...current?.metadata.labels, ...labels },
      annotations: { ...current?.metadata.annotations, ...additions.serviceAccountAnnotations },
      ownerReferences: ownersOf(reconcile, isOwn, current),
    },
    automountServiceAccountToken: true,
  });
}

function ownersOf(
  { workspace }: Reconcile,
  isOwn: boolean,
  current?: ServiceAccount,
): readonly OwnerReference[] {
  const owners = current?.metadata.ownerReferences ?? [];
  if (current && isOwnedBy(current, workspace)) return owners;
  if (isOwn) return [controllerReference(workspace)];
  // An account that an administrator made must not be collected with the last workspace.
  const isAdministrators = current && !owners.some(({ kind }) => kind === DevWorkspace.kind);
  return isAdministrators ? owners : [...owners, ownerReference(workspace)];
}
