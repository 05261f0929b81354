import { type Controller, defineController, type Kind, type View } from '@evenkeel/runtime';
import type { CertificateSetup } from '../certificates/certificate-controller';
import { readStored, splitPem } from '../certificates/stored';
import { bundlesIn, type Registration, trustBundle, trusting } from '../certificates/trust';
import type { ServedCertificate } from './served-certificate';

/** One object whose `caBundle` is ours. */
export interface Published {
  readonly kind: Kind<Registration>;
  readonly name: string;
  /** For one that is not always ours: it is left alone while this view lacks it. */
  readonly view?: View<Registration>;
  readonly fieldManager?: string;
}

/** In any order, so that two replicas agree. */
function holdsExactly(ca: string, registration: Registration): boolean {
  const wanted = splitPem(ca).sort().join();
  return bundlesIn([registration]).every((bundle) => bundle.sort().join() === wanted);
}

/** Keeps the CAs in the registrations, and only then lets this replica serve the current certificate. */
export function caPublisher(
  setup: CertificateSetup,
  published: readonly Published[],
  served: ServedCertificate,
): Controller {
  const { secret, secretView, hosts, registrations } = setup;
  return defineController({
    name: 'webhook-ca',
    for: setup.for,
    writesStatus: false,
    reads: [secretView, ...registrations],
    access: published.map(({ kind, name }) => ({ kind, verbs: ['patch'], names: [name] })),

    async reconcile(_service, { cache, client, clock }) {
      const stored = readStored(cache.get(secretView, secret), hosts[0], clock.now());
      if (!stored.current) return undefined;
      const live = registrations.flatMap((view) => cache.list(view));
      const { ca, holdsForMs } = trustBundle(stored, live, clock.now());
      for (const { kind, name, view, fieldManager } of published) {
        if (view && !cache.get(view, { name })) continue;
        await client.modify(
          kind,
          { name },
          (one) => (one && !holdsExactly(ca, one) ? trusting(ca, one) : undefined),
          { fieldManager },
        );
      }
      served.offer(stored.current);
      return { requeueAfter: holdsForMs };
    },
  });
}
