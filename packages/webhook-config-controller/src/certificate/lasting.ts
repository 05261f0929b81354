import { setTimeout as delay } from 'node:timers/promises';
import { REGISTRATION } from '@evenkeel/devworkspace-api/internal';
import { issueCertificate, NO_EXPIRY, readStored, secretFor, STAGING_MS } from '@evenkeel/operator/internal';
import { type Client, Secret, ValidatingWebhookConfiguration } from '@evenkeel/runtime';
import { hostOf } from '@evenkeel/runtime/internal';
import { SERVICE_NAME } from '../setup/names';
import { alsoTrust } from './also-trust';
import { secretIn } from './certificate';

/**
 * Gives a webhook server that outlives its manager a certificate that needs no renewal. The webhooks fail
 * closed, so an expiry would block `kubectl exec`. A manager that returns replaces it with an ordinary one.
 */
export async function leaveLastingCertificate(
  client: Client,
  namespace: string,
  stagingMs = STAGING_MS,
): Promise<void> {
  const ref = secretIn(namespace);
  const [webhook] = (await client.get(ValidatingWebhookConfiguration, REGISTRATION))?.webhooks ?? [];
  const secret = await client.get(Secret, ref);
  // Without our Secret, the server is the DevWorkspace Operator's.
  if (!webhook || !secret) return;

  const { url } = webhook.clientConfig;
  const host = url ? hostOf(new URL(url)) : `${SERVICE_NAME}.${namespace}.svc`;
  const { current } = readStored(secret, host, Date.now());
  if (current?.expiresAt === NO_EXPIRY) return;

  const lasting = await issueCertificate([host], { from: Date.now(), to: NO_EXPIRY });
  await alsoTrust(lasting.ca, client);
  await delay(stagingMs);
  // Not if it was deleted meanwhile, with the rest of the server.
  await client.modify(Secret, ref, (live) => live && secretFor(ref, { current: lasting }, Date.now(), live));
}
