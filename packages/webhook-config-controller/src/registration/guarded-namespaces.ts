import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { EXEC_WEBHOOK_NAME } from '@evenkeel/devworkspace-api/internal';
import type { Manifest, ReconcileContext, ValidatingWebhookConfiguration } from '@evenkeel/runtime';
import type { Views } from '../setup/views';

/** The API server sets this label, so unlike any other, a namespace's users cannot change it. */
const NAME_LABEL = 'kubernetes.io/metadata.name';

type Context = Pick<ReconcileContext, 'cache' | 'client'>;

function listedIn(registration: ValidatingWebhookConfiguration | undefined): readonly string[] {
  const { namespaceSelector } = registration?.webhooks?.find(({ name }) => name === EXEC_WEBHOOK_NAME) ?? {};
  return (
    namespaceSelector?.matchExpressions?.find(({ key, operator }) => key === NAME_LABEL && operator === 'In')
      ?.values ?? []
  );
}

/** A restricted workspace starts as soon as it sees its namespace listed, so the cache alone is not proof enough. */
async function isSurelyEmpty(namespace: string, views: Views, { cache, client }: Context): Promise<boolean> {
  if (!cache.sees(views.workspacePods, namespace)) return false;
  return !cache.serves(views.workspaces) || (await client.list(DevWorkspace, { namespace })).length === 0;
}

/** The namespaces that have a workspace, or a pod that outlived one. */
export async function guardedNamespaces(
  views: Views,
  live: ValidatingWebhookConfiguration | undefined,
  context: Context,
): Promise<string[]> {
  const occupants = [...context.cache.list(views.workspaces), ...context.cache.list(views.workspacePods)];
  const guarded = new Set(occupants.flatMap(({ metadata }) => metadata.namespace ?? []));
  for (const namespace of listedIn(live)) {
    if (!guarded.has(namespace) && !(await isSurelyEmpty(namespace, views, context))) guarded.add(namespace);
  }
  return [...guarded].sort();
}

/** Narrows the exec webhook, so that an outage blocks `kubectl exec` only where there is something to guard. */
export function guardingOnly(
  namespaces: readonly string[],
  registration: Manifest<ValidatingWebhookConfiguration>,
): Manifest<ValidatingWebhookConfiguration> {
  // `In` needs a value. Every namespace has the label, so its absence selects none.
  const requirement =
    namespaces.length > 0
      ? { key: NAME_LABEL, operator: 'In', values: namespaces }
      : { key: NAME_LABEL, operator: 'DoesNotExist' };
  const webhooks = registration.webhooks?.map((webhook) =>
    webhook.name === EXEC_WEBHOOK_NAME
      ? { ...webhook, namespaceSelector: { matchExpressions: [requirement] } }
      : webhook,
  );
  return { ...registration, webhooks };
}
