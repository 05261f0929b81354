import type { NodeCheck } from '@evenkeel/inflight-check-controller';

const ZONE_LABEL = 'topology.kubernetes.io/zone';
const GRACE_MS = 10 * 60_000;

/** Finds a node that its cloud provider never labelled with a zone. */
export const zoneCheck: NodeCheck = {
  name: 'zone',
  *run({ metadata }, { hasPassed }) {
    const since = Date.parse(metadata.creationTimestamp) + GRACE_MS;
    if (metadata.labels?.[ZONE_LABEL] || !hasPassed(since)) return;
    yield {
      reason: 'NoZone',
      message: `Node lacks the label ${ZONE_LABEL}`,
      advice: 'Pods that need a zone avoid it. Check the cloud controller manager.',
      since,
    };
  },
};
