import {
  type Cache,
  type Controller,
  defineController,
  jsonEqual,
  type Labels,
  type Logger,
  type ObjectName,
  Secret,
  type View,
} from '@evenkeel/runtime';
import { issueCertificate } from './issue';
import { lastCall, nextStep, pairAtHand } from './rotation';
import { readPair, readStored, secretFor, type UsablePair } from './stored';
import type { Registration } from './trust';

const MIN_LIFETIME_MS = 10_000;
const EXPIRY = {
  name: 'evenkeel_webhook_certificate_expiry_timestamp_seconds',
  help: "When the webhook server's certificate expires.",
};

/** One webhook server's certificate. */
export interface CertificateSetup {
  /** One object that exists for as long as the certificate is wanted. */
  readonly for: View;
  readonly secret: Required<ObjectName> & { readonly labels: Labels };
  readonly secretView: View<Secret>;
  /** Secrets in the same namespace that something else renews, in order of preference. */
  readonly provided: readonly { readonly name: string; readonly view: View<Secret> }[];
  /** The API server dials the first. */
  readonly hosts: readonly [string, ...string[]];
  readonly lifetimeMs: number;
  /** A new certificate is served only once all of these trust it. */
  readonly registrations: readonly View<Registration>[];
}

function providedPair(
  setup: CertificateSetup,
  cache: Cache,
  log: Logger,
  now: number,
): UsablePair | undefined {
  for (const { name, view } of setup.provided) {
    const pair = readPair(cache.get(view, { namespace: setup.secret.namespace, name }), setup.hosts[0], now);
    if (!pair) continue;
    if ('cert' in pair && now < lastCall(pair)) return pair;
    const problem = 'problem' in pair ? pair.problem : 'it is about to expire, and has not been renewed';
    log.warn(`Not using the certificate in Secret ${name}: ${problem}`);
  }
  return undefined;
}

/** Keeps the Secret that is served, one step of a rotation at a time. Several replicas may run it at once. */
export function certificateController(setup: CertificateSetup): Controller {
  const { secret, secretView, hosts, lifetimeMs } = setup;
  if (lifetimeMs < MIN_LIFETIME_MS) throw new RangeError('certificateLifetime must be at least 10s');
  return defineController({
    name: 'webhook-certificate',
    for: setup.for,
    writesStatus: false,
    writes: [secretView],
    reads: [...setup.provided.map(({ view }) => view), ...setup.registrations],

    async reconcile(_subject, { cache, client, clock, log, metrics }) {
      const now = clock.now();
      const seen = cache.get(secretView, secret);
      const [stored, provided] = [readStored(seen, hosts[0], now), providedPair(setup, cache, log, now)];
      const registrations = setup.registrations.flatMap((view) => cache.list(view));
      const situation = { now, lifetimeMs, stored, provided, registrations };
      if (stored.current) metrics.gauge(EXPIRY).set(stored.current.expiresAt / 1000);

      const wanted =
        pairAtHand(situation) ?? (await issueCertificate(hosts, { from: now, to: now + lifetimeMs }));
      const step = nextStep(situation, wanted);
      if ('waitUntil' in step) return { requeueAfter: step.waitUntil - now };

      const next = secretFor(secret, step.store, now, seen);
      // If another replica was first, its step stands, and wakes this one.
      const result = await client.modify(Secret, secret, (live) =>
        live?.metadata.resourceVersion === seen?.metadata.resourceVersion ? next : undefined,
      );
      if (!jsonEqual(result?.data, next.data)) return undefined;
      log.info(step.news, { provided: provided !== undefined });
      return { requeueAfter: 0 };
    },
  });
}
