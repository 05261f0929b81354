import { inflightCheckController } from '@evenkeel/inflight-check-controller';
import { defineOperator } from '@evenkeel/operator';
import { Type } from '@evenkeel/runtime';
import { dnsAt } from './dns';
import { websiteController } from './website-controller';
import { zoneCheck } from './zone-check';

/** The one definition behind the command line, the manifests and the tests. */
export const operator = defineOperator({
  name: 'example-operator',
  options: Type.Object({ dnsUrl: Type.String({ description: "the DNS provider's API" }) }),
  controllers: ({ dnsUrl }) => [
    websiteController(dnsAt(dnsUrl)),
    inflightCheckController({ checks: [zoneCheck] }),
  ],
});
