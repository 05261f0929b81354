import { cheClustersV1, cheClustersV2 } from '@evenkeel/installer-controller';
import type { Controllers } from '@evenkeel/runtime';
import { routingController, type SecureEndpointOptions } from '@evenkeel/workspace-controller';
import { gatewaySweeper } from './gateway/sweeper';
import { cheSolver } from './routing/solver';
import { statusController } from './status/status-controller';

/** Options of `cheController`. */
export interface CheControllerOptions extends SecureEndpointOptions {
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
export function cheController({ flavor = 'che', ...options }: CheControllerOptions = {}): Controllers {
  return [
    statusController('che', cheClustersV1, flavor),
    statusController('che-v2', cheClustersV2, flavor),
    routingController({ ...options, solvers: { che: cheSolver(flavor) } }),
    gatewaySweeper(),
  ];
}
