import { type Cache, defineView, type ReconcileContext } from '@evenkeel/runtime';
import { isServed } from '@evenkeel/runtime/internal';
import { type CheCluster, CheClusterV1, CheClusterV2 } from './kinds';

/** Every CheCluster as v1, or none while that is not served. Controllers that use it share one informer. */
export const cheClustersV1 = defineView(CheClusterV1, { optional: true });
/** The same for v2. */
export const cheClustersV2 = defineView(CheClusterV2, { optional: true });

/** Each CheCluster once, in the newest version served. The controller must declare both views. */
export function listCheClusters(cache: Cache): CheCluster[] {
  return cache.serves(cheClustersV2) ? cache.list(cheClustersV2) : cache.list(cheClustersV1);
}

/**
 * Whether this is the v1 face of an object that is also served as v2, and so belongs to the loop for v2.
 * A loop for v1 asks first, and must declare `cheClustersV2`.
 */
export async function isSuperseded(
  che: CheCluster,
  { cache, client }: Pick<ReconcileContext, 'cache' | 'client'>,
): Promise<boolean> {
  if (che.apiVersion === CheClusterV2.apiVersion) return false;
  if (cache.serves(cheClustersV2)) return true;
  // The two informers do not notice a new CRD at the same moment.
  return isServed(client, CheClusterV2);
}
