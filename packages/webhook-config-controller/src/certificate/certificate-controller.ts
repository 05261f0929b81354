import { type Controller, defineController, type ReconcileContext, Secret } from '@evenkeel/runtime';
import type { Setup } from '../setup/options';
import { TLS_SECRET_NAME } from '../setup/names';
import type { Views } from '../setup/views';
import { type CertificatePair, issueCertificate } from './issue';
import { isLasting } from './lasting';
import {
  readPair,
  readStored,
  secretFor,
  type Stage,
  type StoredCertificates,
  type UsablePair,
} from './stored';
import { isTrusted, STAGING_MS } from './trust';

type Context = Pick<ReconcileContext, 'cache' | 'log' | 'clock'>;

const SERVING = 'Serving a new webhook certificate';
const LAST_CALL_MS = 3_600_000;

/** When to stop waiting for a provided certificate's renewal, so that its successor is served before it expires. */
function lastCall({ issuedAt, expiresAt }: UsablePair): number {
  return expiresAt - Math.min(LAST_CALL_MS, (expiresAt - issuedAt) / 10);
}

function providedPair(
  { namespace, hosts }: Setup,
  views: Views,
  { cache, log, clock }: Context,
): UsablePair | undefined {
  for (const name of views.providedSecretNames) {
    const pair = readPair(cache.get(views.secrets, { namespace, name }), hosts[0], clock.now());
    if (!pair) continue;
    if ('cert' in pair && clock.now() < lastCall(pair)) return pair;
    const problem = 'problem' in pair ? pair.problem : 'it is about to expire, and has not been renewed';
    log.warn(`Not using the certificate in Secret ${name}: ${problem}`);
  }
  return undefined;
}

/** The pair that should be served in the end: the provided one, else ours for as long as it is fresh, else a new one. */
async function wantedPair(
  setup: Setup,
  { current, next }: StoredCertificates,
  provided: UsablePair | undefined,
  now: number,
): Promise<CertificatePair> {
  const fresh = [next, current].find((pair) => pair && !isLasting(pair) && now < renewalTime(setup, pair));
  return (
    provided ?? fresh ?? issueCertificate(setup.hosts, { from: now, to: now + setup.certificateLifetimeMs })
  );
}

function renewalTime({ certificateLifetimeMs }: Setup, { expiresAt }: UsablePair): number {
  return expiresAt - certificateLifetimeMs / 3;
}

/**
 * Keeps the Secret that the server mounts. A new certificate, ours or a provided one, is first staged
 * there, and served only once its CA is registered, so no request ever meets one that is not trusted.
 */
export function certificateController(setup: Setup, views: Views): Controller {
  const { namespace, hosts, certificateLifetimeMs } = setup;
  const ref = { namespace, name: TLS_SECRET_NAME };
  const stagingMs = Math.min(STAGING_MS, certificateLifetimeMs / 12);
  return defineController({
    name: 'webhook-certificate',
    for: views.namespace,
    writesStatus: false,
    writes: [views.secrets],
    reads: [views.mutating, views.validating],
    async reconcile(_namespace, context) {
      const { cache, client, clock, log, metrics } = context;
      const now = clock.now();
      const stored = readStored(cache.get(views.secrets, ref), hosts[0], now);
      const provided = providedPair(setup, views, context);
      const wanted = await wantedPair(setup, stored, provided, now);
      const isWanted = (pair: CertificatePair | undefined): boolean =>
        pair?.cert === wanted.cert && pair.ca === wanted.ca;
      const store = async (stage: Stage, news: string): Promise<{ requeueAfter: number }> => {
        await client.modify(Secret, ref, (live) => ({
          ...secretFor(namespace, stage, now),
          ...(live && { type: live.type }),
        }));
        log.info(news, { provided: provided !== undefined });
        return { requeueAfter: 0 };
      };

      const { current, next, isNextTrusted, changedAt } = stored;
      // Without a usable one, there is nothing to lose by not staging.
      if (!current) return store({ current: wanted }, SERVING);
      metrics
        .gauge({
          name: 'evenkeel_webhook_certificate_expiry_timestamp_seconds',
          help: "When the webhook server's certificate expires.",
        })
        .set(current.expiresAt / 1000);
      if (isWanted(current)) {
        if (next) return store({ current }, 'Dropped the staged webhook certificate');
        return { requeueAfter: (provided ? lastCall(provided) : renewalTime(setup, current)) - now };
      }
      if (!isWanted(next)) return store({ current, next: wanted }, 'Staged a new webhook certificate');

      const registrations = [...cache.list(views.mutating), ...cache.list(views.validating)];
      if (setup.endpoint?.ca === undefined && !isTrusted(wanted.ca, registrations))
        return { requeueAfter: current.expiresAt - now };
      if (!isNextTrusted)
        return store(
          { current, next, isNextTrusted: true },
          'The CA of the staged certificate is registered',
        );
      return now < changedAt + stagingMs
        ? { requeueAfter: changedAt + stagingMs - now }
        : store({ current: wanted }, SERVING);
    },
  });
}
