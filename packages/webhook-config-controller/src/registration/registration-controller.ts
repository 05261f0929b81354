import { WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  type Client,
  type Controller,
  defineController,
  type Kind,
  MutatingWebhookConfiguration,
  type ReconcileContext,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { readStored } from '../certificate/stored';
import { alsoTrusting, isTrusted, type Registration } from '../certificate/trust';
import type { Setup } from '../setup/options';
import { SERVER_NAME, TLS_SECRET_NAME } from '../setup/names';
import type { Views } from '../setup/views';
import { guardedNamespaces, guardingOnly } from './guarded-namespaces';
import { planRegistration, type Situation } from './plan';

const name = WEBHOOK_CONFIGURATION_NAME;

function observe(
  { namespace, hosts }: Setup,
  views: Views,
  { cache, clock }: Pick<ReconcileContext, 'cache' | 'clock'>,
): Omit<Situation, 'home'> {
  const now = clock.now();
  return {
    now,
    mutating: cache.get(views.mutating, { name }),
    validating: cache.get(views.validating, { name }),
    stored: readStored(cache.get(views.secrets, { namespace, name: TLS_SECRET_NAME }), hosts[0], now),
    server: cache.get(views.deployment, { namespace, name: SERVER_NAME }),
  };
}

/** Our pods join the DevWorkspace Operator's behind one Service, while its registration is still in force. */
async function shareTrust(ca: string, registrations: readonly Registration[], client: Client): Promise<void> {
  for (const registration of registrations) {
    if (isTrusted(ca, [registration])) continue;
    const kind: Kind = MutatingWebhookConfiguration.is(registration)
      ? MutatingWebhookConfiguration
      : ValidatingWebhookConfiguration;
    const { webhooks, metadata } = alsoTrusting(ca, registration);
    await client.patch(kind, { name }, { metadata: { resourceVersion: metadata.resourceVersion }, webhooks });
  }
}

/** Keeps both webhook configurations, in place: what admission has recorded holds only while they last. */
export function registrationController(setup: Setup, views: Views): Controller {
  return defineController({
    name: 'webhook-registration',
    for: views.namespace,
    writesStatus: false,
    reads: [
      views.mutating,
      views.validating,
      views.deployment,
      views.secrets,
      views.workspaces,
      views.workspacePods,
    ],
    // By name, where `writes` would grant every one in the cluster. OpenShift asks `delete` of whoever sets an owner.
    access: [MutatingWebhookConfiguration, ValidatingWebhookConfiguration].map((kind) => ({
      kind,
      verbs: ['create', 'patch', 'delete'],
      names: [name],
    })),
    async reconcile(home, context) {
      const { client, log } = context;
      const situation = { home, ...observe(setup, views, context) };
      const plan = planRegistration(setup, situation);
      if (plan.action === 'share-trust') await shareTrust(plan.ca, plan.live, client);
      if (plan.action !== 'register') return undefined;

      const guarded = await guardedNamespaces(views, situation.validating, context);
      // The checks first: once the mutating one exists, the workspace controller relies on both.
      await client.apply(guardingOnly(guarded, plan.validating), { takeOver: true });
      await client.apply(plan.mutating, { takeOver: true });
      if (plan.isFirst) log.info('Registered the webhooks');
      return { requeueAfter: plan.holdsForMs };
    },
  });
}
