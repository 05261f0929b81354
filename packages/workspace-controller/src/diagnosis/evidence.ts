import { unlessThrowing } from '@evenkeel/devfile/internal';
import { Label } from '@evenkeel/devworkspace-api';
import { podsByClaim, type WorkspacePod, workspacePods } from '../cluster/pods';
import type { Reconcile } from '../workspace/reconcile';
import type { Evidence, MountedClaim, Policy } from './diagnosis';

/** Reads the workspace's pods, their Events and their claims. Reading them is what makes a new Event wake the workspace. */
export function gatherEvidence(reconcile: Reconcile, isRelevant: (pod: WorkspacePod) => boolean): Evidence[] {
  const { cache, namespace, selector, setup } = reconcile;
  return cache
    .list(workspacePods, selector)
    .filter(isRelevant)
    .map((pod) => {
      const events = cache.lookup(setup.podEvents, pod.metadata.uid, { namespace });
      // Claims only explain Events, and reading who holds one follows every neighbour's pod.
      const claims = events.length > 0 ? pod.claims : [];
      return {
        pod,
        events,
        claims: claims.map(({ volume, name }) => inspectClaim(reconcile, pod, volume, name)),
      };
    });
}

function inspectClaim(reconcile: Reconcile, pod: WorkspacePod, volume: string, name: string): MountedClaim {
  const claim = reconcile.claim(name);
  const isExclusive = claim?.spec?.accessModes?.includes('ReadWriteOncePod');
  const holders = reconcile.cache
    .lookup(podsByClaim, `${reconcile.namespace}/${name}`, { namespace: reconcile.namespace })
    // Pods on one node can share a claim, and one that is still pending is in the same queue.
    .filter((other) => (isExclusive ? true : other.nodeName !== pod.nodeName && hasStarted(other)))
    .filter(({ metadata }) => metadata.labels?.[Label.id] !== reconcile.id)
    .map(({ metadata }) => metadata.labels?.[Label.name] ?? metadata.name);
  return {
    volume,
    name,
    claim: claim?.metadata.deletionTimestamp ? undefined : claim,
    holders: [...new Set(holders)],
  };
}

function hasStarted({ phase, containers }: WorkspacePod): boolean {
  return phase === 'Running' || containers.some(({ state }) => state !== 'creating');
}

export function policyOf(reconcile: Reconcile): Policy {
  const { config, setup, now } = reconcile;
  // The next start reports a bad setting. A pod that is already there should not fail for it.
  const own = unlessThrowing(() => reconcile.namespaceSettings().ignoredUnrecoverableEvents) ?? [];
  const ignored = [...config.workspace.ignoredUnrecoverableEvents, ...own];
  return { thresholds: setup.thresholds, schedulingGraceMs: setup.schedulingGraceMs, ignored, now };
}
