import { type Cache, type Controller, defineController, type Logger } from '@evenkeel/runtime';
import type { Setup } from '../setup/options';
import { issueCertificate } from './issue';
import { lastCall, nextStep, pairAtHand } from './rotation';
import { cachedCertificates, readPair, store, type UsablePair } from './stored';

const EXPIRY = {
  name: 'evenkeel_webhook_certificate_expiry_timestamp_seconds',
  help: "When the webhook server's certificate expires.",
};

function providedPair(setup: Setup, cache: Cache, log: Logger, now: number): UsablePair | undefined {
  const { namespace, hosts, views } = setup;
  for (const name of setup.providedSecrets) {
    const pair = readPair(cache.get(views.secrets, { namespace, name }), hosts[0], now);
    if (!pair) continue;
    if ('cert' in pair && now < lastCall(pair)) return pair;
    const problem = 'problem' in pair ? pair.problem : 'it is about to expire, and has not been renewed';
    log.warn(`Not using the certificate in Secret ${name}: ${problem}`);
  }
  return undefined;
}

/** Keeps the Secret that the server mounts, one step of a rotation at a time. */
export function certificateController(setup: Setup): Controller {
  const { namespace, views, hosts, certificateLifetimeMs } = setup;
  return defineController({
    name: 'webhook-certificate',
    for: views.namespace,
    writesStatus: false,
    writes: [views.secrets],
    reads: [views.mutating, views.validating],

    async reconcile(_namespace, { cache, client, clock, log, metrics }) {
      const now = clock.now();
      const [stored, provided] = [
        cachedCertificates(setup, cache, now),
        providedPair(setup, cache, log, now),
      ];
      const registrations = [...cache.list(views.mutating), ...cache.list(views.validating)];
      const situation = { now, stored, provided, registrations };
      if (stored.current) metrics.gauge(EXPIRY).set(stored.current.expiresAt / 1000);

      const wanted =
        pairAtHand(setup, situation) ??
        (await issueCertificate(hosts, { from: now, to: now + certificateLifetimeMs }));
      const step = nextStep(setup, situation, wanted);
      if ('waitUntil' in step) return { requeueAfter: step.waitUntil - now };

      await store(client, namespace, step.store, now);
      log.info(step.news, { provided: provided !== undefined });
      return { requeueAfter: 0 };
    },
  });
}
