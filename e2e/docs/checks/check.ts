import type { LocalCluster } from '@evenkeel/local-cluster';
import type { Spawned } from '../../support';

export interface Tools {
  /** Loads the example in this process, and gives its exports. */
  readonly load: () => ReturnType<typeof require>;
  /** Starts it as a program, with `KUBECONFIG` set to `cluster`'s. What still runs after the check is killed. */
  readonly start: (options?: { path?: string; args?: string[]; kubeconfig?: string }) => Spawned;
  /** A real API server with the DevWorkspace CRDs, which all checks share. */
  readonly cluster: LocalCluster;
}

/** Runs an example, and asserts what its page says of it. */
export type Check = (tools: Tools) => Promise<void>;

/** By the example's path. In place of a check, the path of another example that imports or starts it. */
export type Checks = Record<string, Check | string>;
