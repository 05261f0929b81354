import { AdmissionAnnotation, WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import { type StoredCertificates, trustBundle } from '@evenkeel/operator/internal';
import {
  type Deployment,
  formatTime,
  isRolledOut,
  type KubeObject,
  type Manifest,
  type MutatingWebhookConfiguration,
  ownerReference,
  TerminalError,
  type ValidatingWebhookConfiguration,
  webhookConfigurationsFor,
} from '@evenkeel/runtime';
import { matchConditions } from '../rules/conditions';
import { managerUser } from '../rules/identity';
import { SERVER_LABELS, SERVICE_NAME, TLS_SECRET_NAME } from '../setup/names';
import type { Setup } from '../setup/options';

/** Allows for a difference between this clock and the API server's. */
const SKEW_MS = 5000;

type Registration = MutatingWebhookConfiguration | ValidatingWebhookConfiguration;

export interface Situation {
  /** The operator's namespace. */
  readonly home: KubeObject;
  readonly mutating: MutatingWebhookConfiguration | undefined;
  readonly validating: ValidatingWebhookConfiguration | undefined;
  readonly stored: StoredCertificates;
  readonly server: Deployment | undefined;
  readonly now: number;
}

export type Plan =
  | { readonly action: 'wait' }
  | { readonly action: 'share-trust'; readonly ca: string }
  | {
      readonly action: 'register';
      readonly mutating: Manifest<MutatingWebhookConfiguration>;
      readonly validating: Manifest<ValidatingWebhookConfiguration>;
      readonly isFirst: boolean;
      readonly holdsForMs: number | undefined;
    };

function protectedSince({ metadata }: Registration): string | undefined {
  return metadata.annotations?.[AdmissionAnnotation.protectedSince];
}

/** The DevWorkspace Operator's Deployment has the same name, and is ready too. */
function isOurServerReady(deployment: Deployment | undefined): boolean {
  const mountsOurSecret = deployment?.spec?.template.spec?.volumes?.some(
    ({ secret }) => secret?.secretName === TLS_SECRET_NAME,
  );
  return mountsOurSecret === true && isRolledOut(deployment);
}

function assertNotForeign(live: readonly Registration[], namespace: string): void {
  for (const { name: webhook, clientConfig } of live.flatMap(({ webhooks = [] }) => webhooks)) {
    const target = clientConfig.service?.namespace ?? namespace;
    if (target === namespace) continue;
    throw new TerminalError(
      `conflicting webhook definition found on cluster, webhook ${webhook} clientConfig points at namespace ${target}`,
    );
  }
}

function withConditions<M extends Manifest<Registration>>(setup: Setup, registration: M): M {
  const conditions = matchConditions(managerUser(setup.namespace, setup.managerAccount));
  const webhooks = registration.webhooks?.map((webhook) => {
    const expression = conditions.get(webhook.name);
    return expression
      ? { ...webhook, matchConditions: [{ name: 'evenkeel.dev/matters', expression }] }
      : webhook;
  });
  return { ...registration, webhooks };
}

/** Whether to register, and what. Throws if the registrations are another installation's. */
export function planRegistration(setup: Setup, situation: Situation): Plan {
  const { namespace, endpoint } = setup;
  const { home, stored, server, now } = situation;
  const live = [situation.mutating, situation.validating].filter((found) => found !== undefined);
  assertNotForeign(live, namespace);

  // Registering before a server answers would block every workspace. Afterwards, failing closed is the point.
  const isFirst = live.every((registration) => protectedSince(registration) === undefined);
  if (isFirst && endpoint?.ca === undefined) {
    if (!stored.current) return { action: 'wait' };
    if (!isOurServerReady(server)) return { action: 'share-trust', ca: stored.current.ca };
  }

  const { ca, holdsForMs } =
    endpoint?.ca === undefined ? trustBundle(stored, live, now) : { ca: endpoint.ca };
  const since = situation.mutating ? (protectedSince(situation.mutating) ?? formatTime(now + SKEW_MS)) : '';
  const { mutating, validating } = webhookConfigurationsFor(setup.webhooks, {
    metadata: {
      name: WEBHOOK_CONFIGURATION_NAME,
      labels: SERVER_LABELS,
      // If the namespace is deleted, so is the server, and these would block every workspace for good.
      ownerReferences: [ownerReference(home)],
      annotations: { [AdmissionAnnotation.protectedSince]: since },
    },
    server: endpoint?.url ?? { namespace, name: SERVICE_NAME },
    ca,
  });
  return {
    action: 'register',
    mutating: withConditions(setup, mutating),
    validating: withConditions(setup, validating),
    isFirst,
    holdsForMs,
  };
}
