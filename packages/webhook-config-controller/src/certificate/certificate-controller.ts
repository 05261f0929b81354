import { type Controller, defineController, type ReconcileContext, Secret } from '@evenkeel/runtime';
import type { Setup } from '../setup/options';
import { TLS_SECRET_NAME } from '../setup/names';
import type { Views } from '../setup/views';
import { issueCertificate } from './issue';
import { lastCall, nextStep, pairAtHand, type Situation } from './rotation';
import { readPair, readStored, secretFor, type UsablePair } from './stored';

type Context = Pick<ReconcileContext, 'cache' | 'log' | 'clock'>;

const EXPIRY = {
  name: 'evenkeel_webhook_certificate_expiry_timestamp_seconds',
  help: "When the webhook server's certificate expires.",
};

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

function observe(setup: Setup, views: Views, context: Context): Situation {
  const { cache, clock } = context;
  const now = clock.now();
  const secret = cache.get(views.secrets, { namespace: setup.namespace, name: TLS_SECRET_NAME });
  return {
    now,
    stored: readStored(secret, setup.hosts[0], now),
    provided: providedPair(setup, views, context),
    registrations: [...cache.list(views.mutating), ...cache.list(views.validating)],
  };
}

/** Keeps the Secret that the server mounts, one step of a rotation at a time. */
export function certificateController(setup: Setup, views: Views): Controller {
  const { namespace, hosts, certificateLifetimeMs } = setup;
  return defineController({
    name: 'webhook-certificate',
    for: views.namespace,
    writesStatus: false,
    writes: [views.secrets],
    reads: [views.mutating, views.validating],

    async reconcile(_namespace, context) {
      const { client, log, metrics } = context;
      const situation = observe(setup, views, context);
      const { stored, provided, now } = situation;
      if (stored.current) metrics.gauge(EXPIRY).set(stored.current.expiresAt / 1000);

      const wanted =
        pairAtHand(setup, situation) ??
        (await issueCertificate(hosts, { from: now, to: now + certificateLifetimeMs }));
      const step = nextStep(setup, situation, wanted);
      if ('waitUntil' in step) return { requeueAfter: step.waitUntil - now };

      await client.modify(Secret, { namespace, name: TLS_SECRET_NAME }, (live) => ({
        ...secretFor(namespace, step.store, now),
        ...(live && { type: live.type }),
      }));
      log.info(step.news, { provided: provided !== undefined });
      return { requeueAfter: 0 };
    },
  });
}
