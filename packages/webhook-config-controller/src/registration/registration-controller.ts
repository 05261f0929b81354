import { REGISTRATION } from '@evenkeel/devworkspace-api/internal';
import {
  type Controller,
  defineController,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { alsoTrust } from '../certificate/also-trust';
import { cachedCertificates } from '../certificate/certificate';
import { SERVER_NAME } from '../setup/names';
import type { Setup } from '../setup/options';
import { guardedNamespaces, guardingOnly } from './guarded-namespaces';
import { planRegistration } from './plan';

/** Keeps both webhook configurations, in place: what admission has recorded holds only while they last. */
export function registrationController(setup: Setup): Controller {
  const { namespace, views } = setup;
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
      names: [REGISTRATION.name],
    })),
    async reconcile(home, context) {
      const { cache, client, clock, log } = context;
      const [mutating, validating] = [
        cache.get(views.mutating, REGISTRATION),
        cache.get(views.validating, REGISTRATION),
      ];
      const server = cache.get(views.deployment, { namespace, name: SERVER_NAME });
      const now = clock.now();
      const stored = cachedCertificates(setup, cache, now);
      const plan = planRegistration(setup, { home, mutating, validating, server, stored, now });
      // Our pods join the DevWorkspace Operator's behind one Service, while its registration is still in force.
      if (plan.action === 'share-trust') await alsoTrust(plan.ca, client);
      if (plan.action !== 'register') return undefined;

      const guarded = await guardedNamespaces(views, validating, context);
      // The checks first: once the mutating one exists, the workspace controller relies on both.
      await client.apply(guardingOnly(guarded, plan.validating), { takeOver: true });
      await client.apply(plan.mutating, { takeOver: true });
      if (plan.isFirst) log.info('Registered the webhooks');
      return { requeueAfter: plan.holdsForMs };
    },
  });
}
