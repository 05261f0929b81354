import { resourceOf } from '../access/grant';
import { MutatingWebhookConfiguration, ValidatingWebhookConfiguration } from '../kind/built-in';
import type { Manifest, ManifestMeta } from '../object/object';
import type { LabelRequirement } from '../selector/labels';
import { versionsOf } from './other-versions';
import { type DefinedWebhook, definedWebhooks, type Webhook } from './webhook';

/** How the API server reaches and trusts the webhook server. */
export interface WebhookConfigurationOptions {
  /** Of both configurations. */
  readonly metadata: ManifestMeta;
  /** Where the API server finds the admission server: a Service (port 443 by default), or an `https` URL. */
  readonly server: { readonly namespace: string; readonly name: string; readonly port?: number } | string;
  /** PEM. Omit it where something else injects it. */
  readonly ca?: string;
}

type Entry = NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];

function selectorOf(requirements: readonly LabelRequirement[]): Entry['objectSelector'] {
  const matchExpressions = requirements.map(({ key, operator, values }) => ({
    key,
    operator,
    ...(values.length > 0 && { values }),
  }));
  return matchExpressions.length > 0 ? { matchExpressions } : {};
}

function entryOf(webhook: DefinedWebhook, { server, ca }: WebhookConfigurationOptions): Entry {
  const { name, path, kinds, operations, subresources, failurePolicy, timeoutMs } = webhook;
  return {
    name,
    failurePolicy,
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    matchPolicy: 'Equivalent',
    timeoutSeconds: Math.ceil(timeoutMs / 1000),
    objectSelector: selectorOf(webhook.objectSelector),
    namespaceSelector: selectorOf(webhook.namespaceSelector),
    clientConfig: {
      ...(typeof server === 'string'
        ? { url: server.replace(/\/$/, '') + path }
        : { service: { port: 443, ...server, path } }),
      ...(ca && { caBundle: Buffer.from(ca).toString('base64') }),
    },
    rules: kinds.map((kind) => ({
      apiGroups: [kind.group],
      apiVersions: versionsOf(kind),
      resources: subresources.map((subresource) => resourceOf(kind, subresource)),
      operations,
      scope: kind.scope,
    })),
  };
}

/** The two objects that register these webhooks, derived from their definitions. */
export function webhookConfigurationsFor(
  webhooks: readonly Webhook[],
  options: WebhookConfigurationOptions,
): {
  mutating: Manifest<MutatingWebhookConfiguration>;
  validating: Manifest<ValidatingWebhookConfiguration>;
} {
  const { metadata } = options;
  const entries = (type: DefinedWebhook['type']): Entry[] =>
    definedWebhooks(webhooks)
      .filter((webhook) => webhook.type === type)
      .map((webhook) => entryOf(webhook, options));
  // Without reinvocation, a later mutator of someone else's would have the last word.
  const mutators = entries('mutating').map((entry) => ({ ...entry, reinvocationPolicy: 'IfNeeded' }));
  return {
    mutating: MutatingWebhookConfiguration.manifest({ metadata, webhooks: mutators }),
    validating: ValidatingWebhookConfiguration.manifest({ metadata, webhooks: entries('validating') }),
  };
}
