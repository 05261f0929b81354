import { AdmissionAnnotation, WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  type Client,
  type Controller,
  defineController,
  type Deployment,
  formatTime,
  isRolledOut,
  type Kind,
  type Manifest,
  MutatingWebhookConfiguration,
  ownerReference,
  TerminalError,
  ValidatingWebhookConfiguration,
  webhookConfigurationsFor,
} from '@evenkeel/runtime';
import { readStored } from '../certificate/stored';
import { alsoTrusting, isTrusted, type Registration, trustBundle } from '../certificate/trust';
import type { Setup } from '../setup/options';
import { matchConditions } from '../rules/conditions';
import { managerUser } from '../rules/identity';
import { SERVER_LABELS, SERVER_NAME, SERVICE_NAME, TLS_SECRET_NAME } from '../setup/names';
import type { Views } from '../setup/views';
import { guardedNamespaces, guardingOnly } from './guarded-namespaces';

const name = WEBHOOK_CONFIGURATION_NAME;
/** Allows for a difference between this clock and the API server's. */
const SKEW_MS = 5000;

function protectedSince(registration: Registration | undefined): string | undefined {
  return registration?.metadata.annotations?.[AdmissionAnnotation.protectedSince];
}

/** The DevWorkspace Operator's Deployment has the same name, and is ready too. */
function isOurServerReady(deployment: Deployment | undefined): boolean {
  const mountsOurSecret = deployment?.spec?.template.spec?.volumes?.some(
    ({ secret }) => secret?.secretName === TLS_SECRET_NAME,
  );
  return mountsOurSecret === true && isRolledOut(deployment);
}

function assertNotForeign(registrations: readonly (Registration | undefined)[], namespace: string): void {
  for (const { name: webhook, clientConfig } of registrations.flatMap(
    (registration) => registration?.webhooks ?? [],
  )) {
    const target = clientConfig.service?.namespace ?? namespace;
    if (target === namespace) continue;
    throw new TerminalError(
      `conflicting webhook definition found on cluster, webhook ${webhook} clientConfig points at namespace ${target}`,
    );
  }
}

/** Our pods join the DevWorkspace Operator's behind one Service, while its registration is still in force. */
async function shareTrust(
  ca: string,
  registrations: readonly (Registration | undefined)[],
  client: Client,
): Promise<void> {
  for (const registration of registrations) {
    if (!registration || isTrusted(ca, [registration])) continue;
    const kind: Kind = MutatingWebhookConfiguration.is(registration)
      ? MutatingWebhookConfiguration
      : ValidatingWebhookConfiguration;
    const { webhooks, metadata } = alsoTrusting(ca, registration);
    await client.patch(kind, { name }, { metadata: { resourceVersion: metadata.resourceVersion }, webhooks });
  }
}

function withConditions<M extends Manifest<Registration>>(
  conditions: ReadonlyMap<string, string>,
  registration: M,
): M {
  const webhooks = registration.webhooks?.map((webhook) => {
    const expression = conditions.get(webhook.name);
    return expression
      ? { ...webhook, matchConditions: [{ name: 'evenkeel.dev/matters', expression }] }
      : webhook;
  });
  return { ...registration, webhooks };
}

/** Keeps both webhook configurations, in place: what admission has recorded holds only while they last. */
export function registrationController(setup: Setup, views: Views): Controller {
  const { namespace, endpoint, hosts, webhooks } = setup;
  const conditions = matchConditions(managerUser(namespace, setup.managerAccount));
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
      const { cache, client, clock, log } = context;
      const now = clock.now();
      const [liveMutating, liveValidating] = [
        cache.get(views.mutating, { name }),
        cache.get(views.validating, { name }),
      ];
      const live = [liveMutating, liveValidating];
      assertNotForeign(live, namespace);

      // Registering before a server answers would block every workspace. Afterwards, failing closed is the point.
      const isFirst = live.every((registration) => protectedSince(registration) === undefined);
      const stored = readStored(
        cache.get(views.secrets, { namespace, name: TLS_SECRET_NAME }),
        hosts[0],
        now,
      );
      const isServing =
        stored.current !== undefined &&
        isOurServerReady(cache.get(views.deployment, { namespace, name: SERVER_NAME }));
      if (isFirst && !isServing && endpoint?.ca === undefined) {
        if (stored.current) await shareTrust(stored.current.ca, live, client);
        return undefined;
      }

      const { ca, holdsForMs } =
        endpoint?.ca === undefined
          ? trustBundle(stored, live, now)
          : { ca: endpoint.ca, holdsForMs: undefined };
      const since = liveMutating ? (protectedSince(liveMutating) ?? formatTime(now + SKEW_MS)) : '';
      const { mutating, validating } = webhookConfigurationsFor(webhooks, {
        metadata: {
          name,
          labels: SERVER_LABELS,
          // If the namespace is deleted, so is the server, and these would block every workspace for good.
          ownerReferences: [ownerReference(home)],
          annotations: { [AdmissionAnnotation.protectedSince]: since },
        },
        server: endpoint?.url ?? { namespace, name: SERVICE_NAME },
        ca,
      });
      // The checks first: once the mutating one exists, the workspace controller relies on both.
      const guarded = await guardedNamespaces(views, liveValidating, context);
      await client.apply(guardingOnly(guarded, withConditions(conditions, validating)), { takeOver: true });
      await client.apply(withConditions(conditions, mutating), { takeOver: true });
      if (isFirst) log.info('Registered the webhooks');
      return { requeueAfter: holdsForMs };
    },
  });
}
