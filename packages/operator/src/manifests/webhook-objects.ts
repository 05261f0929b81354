import {
  declareKind,
  type Labels,
  type Manifest,
  type PodTemplate,
  Service,
  type Webhook,
  type WebhookConfigurationOptions,
  webhookConfigurationsFor,
} from '@evenkeel/runtime';
import { definedWebhooks, portOf } from '@evenkeel/runtime/internal';
import type { WebhookNames } from '../webhooks/names';
import { STOP_DELAY_SECONDS } from '../webhooks/webhook-server';
import { withContainer } from './pod';

const PORT = 'webhooks';
const certManager = { group: 'cert-manager.io', version: 'v1', scope: 'Namespaced' } as const;

export const Issuer = declareKind<{ spec: object }>({ ...certManager, kind: 'Issuer', plural: 'issuers' });
export const Certificate = declareKind<{ spec: object }>({
  ...certManager,
  kind: 'Certificate',
  plural: 'certificates',
});

export function servingWebhooks(pod: PodTemplate, address: string): PodTemplate {
  const { spec, ...rest } = withContainer(pod, (container) => ({
    ...container,
    ports: [...(container.ports ?? []), ...portOf(PORT, { address })],
  }));
  const terminationGracePeriodSeconds = (spec.terminationGracePeriodSeconds ?? 0) + STOP_DELAY_SECONDS;
  return { ...rest, spec: { ...spec, terminationGracePeriodSeconds } };
}

/** By the port's name, so that it leaves out the pods of a release that had no webhooks. */
export function webhookService({ service }: WebhookNames, labels: Labels): Manifest {
  const ports = [{ name: 'https', port: 443, targetPort: PORT, protocol: 'TCP' }];
  return Service.manifest({ metadata: { ...service, labels }, spec: { selector: labels, ports } });
}

/** In CEL. A validator would keep the finalizer on an object that is older than its rules, and so the object for ever. */
function isNotFinalizerOf(username: string): string {
  const count = (object: string): string =>
    `(has(${object}.metadata.finalizers) ? size(${object}.metadata.finalizers) : 0)`;
  return `request.operation != 'UPDATE' || request.userInfo.username != '${username}' || ${count('object')} == ${count('oldObject')}`;
}

/**
 * Both, even if empty, so that applying a release removes the webhooks that it has dropped. Those for built-in kinds
 * leave the operator's namespace alone: otherwise nothing could start the pods that they wait for.
 */
export function webhookConfigurations(
  webhooks: readonly Webhook[],
  { configuration: name, service, username }: WebhookNames,
  labels: Labels,
  watchNamespaces?: readonly string[],
  { server, ca }: Omit<WebhookConfigurationOptions, 'metadata'> = { server: service },
): Manifest[] {
  const key = 'kubernetes.io/metadata.name';
  const elsewhere = { key, operator: 'NotIn', values: [service.namespace] };
  // Other namespaces may be another installation's, and must not suffer this one's rules or outages.
  const watched = watchNamespaces ? [{ key, operator: 'In', values: watchNamespaces }] : [];
  const onBuiltIn = definedWebhooks(webhooks).filter(({ kinds }) => kinds.some(({ builtIn }) => builtIn));
  const { mutating, validating } = webhookConfigurationsFor(webhooks, {
    metadata: { name, labels },
    server,
    ca,
  });
  const matchConditions = [{ name: 'not-own-finalizer', expression: isNotFinalizerOf(username) }];
  const lenient = {
    ...validating,
    webhooks: validating.webhooks?.map((entry) => ({ ...entry, matchConditions })),
  };
  return [mutating, lenient].map((configuration) => ({
    ...configuration,
    webhooks: configuration.webhooks?.map((entry) => {
      const matchExpressions = [
        ...(entry.namespaceSelector?.matchExpressions ?? []),
        ...watched,
        ...(onBuiltIn.some((webhook) => webhook.name === entry.name) ? [elsewhere] : []),
      ];
      return matchExpressions.length > 0 ? { ...entry, namespaceSelector: { matchExpressions } } : entry;
    }),
  }));
}

/** cert-manager then renews the certificate. The operator still publishes each CA before it serves that one. */
export function certManagerObjects(
  { service, providedSecret, hosts }: WebhookNames,
  labels: Labels,
): Manifest[] {
  const metadata = { ...service, labels };
  const spec = {
    secretName: providedSecret.name,
    secretTemplate: { labels },
    dnsNames: hosts,
    issuerRef: { kind: Issuer.kind, name: service.name },
  };
  return [Issuer.manifest({ metadata, spec: { selfSigned: {} } }), Certificate.manifest({ metadata, spec })];
}
