import {
  type Diagnosis,
  type Evidence,
  judgeByCount,
  type MountedClaim,
  type Policy,
  waitFor,
  waitForClaim,
} from './diagnosis';
import type { WorkspacePod } from '../cluster/pods';

/** OpenShift makes this Secret a moment after the Service that asks for it. */
const SERVING_CERTIFICATE = /devworkspace-serving-cert-[a-z0-9-]+-service/;

/** Why the pod's volumes are not ready. A claim that exists is worth waiting for: workspaces queue for it. */
export function diagnoseMounts({ pod, events, claims }: Evidence, policy: Policy): Diagnosis[] {
  if (hasMountedVolumes(pod)) return [];
  return events
    .filter(({ reason }) => reason === 'FailedMount' || reason === 'FailedAttachVolume')
    .toSorted((a, b) => b.lastSeen - a.lastSeen)
    .map((event) => {
      const volumes = volumesNamedIn(event.message);
      const claim = claims.find((candidate) => namesOf(candidate).some((name) => volumes.includes(name)));
      if (claim) return waitForClaim(claim, event.message);
      const failure = SERVING_CERTIFICATE.test(event.message) ? undefined : judgeByCount(event, policy);
      return failure ?? waitFor(`a volume to be mounted: ${event.message}`);
    });
}

/** The kubelet makes the sandbox, and then the containers, only once every volume is mounted. */
function hasMountedVolumes({ conditions, containers }: WorkspacePod): boolean {
  return (
    conditions.includes('PodReadyToStartContainers') || containers.some(({ state }) => state !== 'creating')
  );
}

function volumesNamedIn(message: string): string[] {
  const single = /for volume "([^"]+)"/.exec(message)?.[1];
  return single ? [single] : (/unmounted volumes=\[([^\]]*)\]/.exec(message)?.[1]?.split(' ') ?? []);
}

/** Some messages use the pod's name for the volume, and others the PersistentVolume's. */
function namesOf({ volume, claim }: MountedClaim): string[] {
  return claim ? [volume, claim.spec?.volumeName ?? volume] : [];
}
