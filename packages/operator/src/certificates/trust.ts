import type {
  CustomResourceDefinition,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { splitPem, type StoredCertificates } from './stored';

/** What tells the API server to call a webhook, and whom to trust for it. */
export type Registration =
  MutatingWebhookConfiguration | ValidatingWebhookConfiguration | CustomResourceDefinition;

/** Time for every API server to load a changed `caBundle`. */
export const STAGING_MS = 10_000;
/** Long enough for every kubelet to have refreshed the mounted Secret. */
const OVERLAP_MS = 3_600_000;
const MAX_RETIRING = 8;

interface Endpoint {
  readonly clientConfig?: { readonly caBundle?: string };
}

export function bundlesIn(registrations: readonly Registration[]): string[][] {
  return registrations
    .flatMap<Endpoint>((one) => ('spec' in one ? (one.spec.conversion?.webhook ?? []) : (one.webhooks ?? [])))
    .map(({ clientConfig }) => splitPem(Buffer.from(clientConfig?.caBundle ?? '', 'base64').toString()));
}

/** Whether every registered webhook accepts this CA. */
export function isTrusted(ca: string, registrations: readonly Registration[]): boolean {
  return bundlesIn(registrations).every((bundle) =>
    splitPem(ca).every((certificate) => bundle.includes(certificate)),
  );
}

/** The registration, with these CAs for each of its webhooks. */
export function trusting(ca: string, registration: Registration): Registration {
  const caBundle = Buffer.from(ca).toString('base64');
  const withBundle = <T extends Endpoint>(webhook: T): T => ({
    ...webhook,
    clientConfig: { ...webhook.clientConfig, caBundle },
  });
  if (!('spec' in registration))
    return { ...registration, webhooks: registration.webhooks?.map((webhook) => withBundle(webhook)) };
  const { spec } = registration;
  if (!spec.conversion?.webhook) return registration;
  const conversion = { ...spec.conversion, webhook: withBundle(spec.conversion.webhook) };
  return { ...registration, spec: { ...spec, conversion } };
}

/**
 * The CAs to register, and for how long that answer holds. The old ones are taken from the
 * registrations and not from the Secret, since pods go on serving a certificate whose Secret was deleted.
 */
export function trustBundle(
  { current, next, changedAt }: StoredCertificates,
  registrations: readonly Registration[],
  now: number,
): { ca: string; holdsForMs?: number } {
  const ours = [current, next].flatMap((pair) => splitPem(pair?.ca ?? ''));
  const holdsForMs = current ? changedAt + OVERLAP_MS - now : OVERLAP_MS;
  const registered = holdsForMs > 0 ? new Set(bundlesIn(registrations).flat()) : [];
  const retiring = [...registered]
    .filter((certificate) => !ours.includes(certificate))
    .slice(0, MAX_RETIRING);
  return { ca: [...new Set(ours), ...retiring].join(''), ...(retiring.length > 0 && { holdsForMs }) };
}
