import { cheClustersV1, cheClustersV2 } from '@evenkeel/installer-controller';
import type { Controllers } from '@evenkeel/runtime';
import { routingController } from '@evenkeel/workspace-controller';
import { statusController } from './status/status-controller';
import { gatewaySweeper } from './gateway/sweeper';
import { cheSolver } from './routing/solver';

/** Options of `cheController`. */
export interface CheControllerOptions {
  /** Where the global DevWorkspace configuration is. Default: `devworkspace-controller`. */
  readonly namespace?: string;
  /** For a CheCluster without `server.cheFlavor`. It selects the gateway's Ingress or Route. Default: `che`. */
  readonly flavor?: string;
  /** How many routings are reconciled at once. */
  readonly workers?: number;
}

/**
 * Reports a CheCluster's gateway host and base domain, and serves the routing class `che` from them.
 * It needs no other controller in its manager, and stands down where a che-operator is at work.
 */
export function cheController({
  namespace,
  flavor = 'che',
  workers,
}: CheControllerOptions = {}): Controllers {
  return [
    statusController('che', cheClustersV1, flavor),
    statusController('che-v2', cheClustersV2, flavor),
    routingController({ namespace, workers, solvers: { che: cheSolver(flavor) } }),
    gatewaySweeper(),
  ];
}
