import type { CheCluster } from './kinds';
import { requestOf } from './request';

function enabled(all: readonly CheCluster[]): CheCluster[] {
  return all.filter((che) => requestOf(che).enabled && !che.metadata.deletionTimestamp);
}

/** Whether no CheCluster in another namespace is enabled. */
export function isAlone(che: CheCluster, all: readonly CheCluster[]): boolean {
  return enabled(all).every(({ metadata }) => metadata.namespace === che.metadata.namespace);
}

/** Ownership is recorded by namespace, so only the oldest enabled CheCluster in one acts. This finds an older one. */
export function elderOf(che: CheCluster, all: readonly CheCluster[]): CheCluster | undefined {
  const seniority = ({ metadata }: CheCluster): string => `${metadata.creationTimestamp} ${metadata.name}`;
  return enabled(all).find(
    (other) => other.metadata.namespace === che.metadata.namespace && seniority(other) < seniority(che),
  );
}
