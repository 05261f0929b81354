import { REGISTRY_SECRET } from '@evenkeel/devfile/internal';
import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { isSharedWith } from '@evenkeel/devworkspace-api/internal';
import { jsonEqual, keyOf, type KindAccess, Secret } from '@evenkeel/runtime';
import { failingAs, Failure, failureOf } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

const COPIED_FROM = 'evenkeel.dev/copied-from';
const KEY = '.dockerconfigjson';

export function credentialsAccess(operatorNamespace: string): KindAccess {
  return { kind: Secret, verbs: ['get'], namespaces: [operatorNamespace] };
}

/**
 * Sees to it that the namespace has credentials for the registry, if any are configured. Its own Secret wins.
 * Every workspace can read its namespace's Secrets, so the operator's is copied only to where it is shared.
 */
export async function provideCredentials(reconcile: Reconcile): Promise<void> {
  const { client, namespace, setup, globalConfig } = reconcile;
  // Never from an external configuration, which could name any of the operator's Secrets.
  const name = globalConfig.workspace.backupCronJob?.registry.authSecret;
  if (!name) return;
  const ref = { name, namespace: setup.configuration.namespace };
  const [source, present] = await Promise.all([
    client.get(Secret, ref),
    client.get(Secret, reconcile.named(REGISTRY_SECRET)),
  ]);
  if (!source?.data?.[KEY] || !isSharedWith(source, namespace)) {
    if (present) return;
    const cause = source?.data?.[KEY]
      ? `is not shared with namespace ${namespace} by its annotation ${Annotation.allowImportFrom}`
      : `does not exist, or has no key ${KEY}`;
    throw new Failure(`The namespace has no Secret ${REGISTRY_SECRET}, and Secret ${keyOf(ref)} ${cause}`);
  }

  // The DevWorkspace Operator's copies have no mark.
  const isCopy = present?.metadata.annotations?.[COPIED_FROM] ?? jsonEqual(present?.data, source.data);
  if (present && (!isCopy || present.metadata.uid === source.metadata.uid)) return;
  const copy = Secret.manifest({
    metadata: {
      ...reconcile.named(REGISTRY_SECRET),
      labels: { [Label.watchSecret]: 'true' },
      annotations: { [COPIED_FROM]: keyOf(ref) },
    },
    type: present?.type ?? source.type,
    data: { [KEY]: source.data[KEY] },
  });
  await failingAs(`Cannot copy Secret ${keyOf(ref)}`, () => client.modify(Secret, copy, () => copy));
  if (present) return;
  reconcile.context.events.warning(
    reconcile.workspace,
    'BackupCredentialsShared',
    `Copied Secret ${keyOf(ref)}, with which this namespace's users reach every backup that it reaches. Prefer a Secret ${REGISTRY_SECRET} for each namespace`,
  );
}

/** A workspace that has its files needs no registry, so a lack of credentials does not fail its start. */
export async function offerCredentials(reconcile: Reconcile): Promise<void> {
  const failure = await failureOf(provideCredentials(reconcile));
  if (failure)
    reconcile.context.events.warning(reconcile.workspace, 'BackupCredentialsMissing', failure.message);
}
