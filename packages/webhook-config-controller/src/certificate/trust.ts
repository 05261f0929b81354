import { REGISTRATION } from '@evenkeel/devworkspace-api/internal';
import {
  type Client,
  type Kind,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { splitPem, type StoredCertificates } from './stored';

export type Registration = MutatingWebhookConfiguration | ValidatingWebhookConfiguration;

/** Time for every API server to load a changed `caBundle`. */
export const STAGING_MS = 10_000;
/** Long enough for every kubelet to have refreshed the mounted Secret. */
const OVERLAP_MS = 3_600_000;
const MAX_RETIRING = 8;

function bundlesIn(registrations: readonly Registration[]): string[][] {
  return registrations
    .flatMap((registration) => registration.webhooks ?? [])
    .map(({ clientConfig }) => splitPem(Buffer.from(clientConfig.caBundle ?? '', 'base64').toString()));
}

/** Whether every registered webhook accepts this CA. */
export function isTrusted(ca: string, registrations: readonly Registration[]): boolean {
  return bundlesIn(registrations).every((bundle) =>
    splitPem(ca).every((certificate) => bundle.includes(certificate)),
  );
}

/** Adds a CA to each registered webhook that lacks it. */
export async function alsoTrust(ca: string, client: Client): Promise<void> {
  const kinds: Kind<Registration>[] = [ValidatingWebhookConfiguration, MutatingWebhookConfiguration];
  for (const kind of kinds) {
    await client.modify(kind, REGISTRATION, (live) => {
      if (!live || isTrusted(ca, [live])) return undefined;
      const caBundle = Buffer.from([...new Set([...bundlesIn([live]).flat(), ca])].join('')).toString(
        'base64',
      );
      const webhooks = live.webhooks?.map((it) => ({
        ...it,
        clientConfig: { ...it.clientConfig, caBundle },
      }));
      return { ...live, webhooks };
    });
  }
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
