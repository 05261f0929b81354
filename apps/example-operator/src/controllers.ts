import { inflightCheckController } from '@evenkeel/inflight-check-controller';
import type { Controllers } from '@evenkeel/runtime';
import type { Dns } from './dns';
import { websiteController } from './website-controller';
import { zoneCheck } from './zone-check';

/** The one list behind the manager, the manifests and the tests. */
export function controllersFor(dns: Dns): Controllers {
  return [websiteController(dns), inflightCheckController({ checks: [zoneCheck] })];
}
