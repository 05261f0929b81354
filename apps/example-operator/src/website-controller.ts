import {
  type Controller,
  defineController,
  Deployment,
  isRolledOut,
  messageOf,
  own,
  Service,
  setCondition,
  type StatusOf,
} from '@evenkeel/runtime';
import type { Dns } from './dns';
import { Website } from './website';
import { deploymentFor, serviceFor } from './workload';

type Reason = 'Serving' | 'NoAddress' | 'Starting' | 'Failed';

function statusOf(site: Website, reason: Reason, now: number, message?: string): StatusOf<Website> {
  const ready = { type: 'Ready', status: reason === 'Serving' ? 'True' : 'False', reason, message };
  return { conditions: setCondition(site, ready, now) };
}

/** Runs each Website, and keeps its record in the DNS. The record's id is the uid, so a new host replaces the old. */
export function websiteController(dns: Dns): Controller {
  return defineController({
    name: 'website',
    for: Website,
    owns: [own(Deployment), own(Service)],

    async reconcile(site, { client, clock, signal }) {
      const deployment = await client.apply(deploymentFor(site));
      const service = await client.apply(serviceFor(site));
      const [balancer] = service.status?.loadBalancer?.ingress ?? [];
      const target = balancer?.ip ?? balancer?.hostname;
      if (!target) {
        // An address that was given up may pass to someone else.
        await dns.remove(site.metadata.uid, signal);
        return { status: statusOf(site, 'NoAddress', clock.now()) };
      }
      await dns.put(site.metadata.uid, { host: site.spec.host, target }, signal);
      return {
        status: statusOf(site, isRolledOut(deployment) ? 'Serving' : 'Starting', clock.now()),
        // The DNS has no watch, so only time shows that a record has drifted.
        requeueAfter: '10m',
      };
    },

    statusOnError: (site, error, { clock }) => statusOf(site, 'Failed', clock.now(), messageOf(error)),

    // Kubernetes collects the Deployment and the Service, but knows nothing of the record.
    finalizers: [
      { name: 'example.dev/dns', cleanup: (site, { signal }) => dns.remove(site.metadata.uid, signal) },
    ],
  });
}
