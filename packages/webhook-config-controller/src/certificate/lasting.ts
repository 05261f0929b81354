import { setTimeout as delay } from 'node:timers/promises';
import { REGISTRATION } from '@evenkeel/devworkspace-api/internal';
import { type Client, Secret, ValidatingWebhookConfiguration } from '@evenkeel/runtime';
import { hostOf } from '@evenkeel/runtime/internal';
import { SERVICE_NAME, TLS_SECRET_NAME } from '../setup/names';
import { issueCertificate } from './issue';
import { readStored, store, type UsablePair } from './stored';
import { alsoTrust, STAGING_MS } from './trust';

/** What RFC 5280 sets aside for a certificate with no expiry. */
const NO_EXPIRY = Date.parse('9999-12-31T23:59:59Z');

export function isLasting({ expiresAt }: UsablePair): boolean {
  return expiresAt === NO_EXPIRY;
}

/**
 * Gives a webhook server that outlives its manager a certificate that needs no renewal. The webhooks fail
 * closed, so an expiry would block `kubectl exec`. A manager that returns replaces it with an ordinary one.
 */
export async function leaveLastingCertificate(
  client: Client,
  namespace: string,
  stagingMs = STAGING_MS,
): Promise<void> {
  const ref = { namespace, name: TLS_SECRET_NAME };
  const [webhook] = (await client.get(ValidatingWebhookConfiguration, REGISTRATION))?.webhooks ?? [];
  const secret = await client.get(Secret, ref);
  // Without our Secret, the server is the DevWorkspace Operator's.
  if (!webhook || !secret) return;

  const { url } = webhook.clientConfig;
  const host = url ? hostOf(new URL(url)) : `${SERVICE_NAME}.${namespace}.svc`;
  const { current } = readStored(secret, host, Date.now());
  if (current && isLasting(current)) return;

  const lasting = await issueCertificate([host], { from: Date.now(), to: NO_EXPIRY });
  await alsoTrust(lasting.ca, client);
  await delay(stagingMs);
  // Not if it was deleted meanwhile, with the rest of the server.
  if (await client.get(Secret, ref)) await store(client, namespace, { current: lasting }, Date.now());
}
