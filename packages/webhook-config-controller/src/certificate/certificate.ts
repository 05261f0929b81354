import { type CertificateSetup, readStored, type StoredCertificates } from '@evenkeel/operator/internal';
import type { Cache } from '@evenkeel/runtime';
import { SERVER_LABELS, TLS_SECRET_NAME } from '../setup/names';
import type { Setup } from '../setup/options';

/** The Secret that the server mounts. */
export function secretIn(namespace: string): CertificateSetup['secret'] {
  return { namespace, name: TLS_SECRET_NAME, labels: SERVER_LABELS };
}

export function certificateOf(setup: Setup): CertificateSetup {
  const { namespace, views, hosts, endpoint } = setup;
  return {
    for: views.namespace,
    secret: secretIn(namespace),
    secretView: views.secrets,
    provided: setup.providedSecrets.map((name) => ({ name, view: views.secrets })),
    hosts,
    lifetimeMs: setup.certificateLifetimeMs,
    // A server with a certificate of its own never gets our CA registered.
    registrations: endpoint?.ca === undefined ? [views.mutating, views.validating] : [],
  };
}

export function cachedCertificates(
  { namespace, hosts, views }: Setup,
  cache: Cache,
  now: number,
): StoredCertificates {
  return readStored(cache.get(views.secrets, secretIn(namespace)), hosts[0], now);
}
