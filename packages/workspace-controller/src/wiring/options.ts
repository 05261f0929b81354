import { DEFAULT_NAMESPACE } from '@evenkeel/devworkspace-api/internal';
import { type Duration, parseDuration } from '@evenkeel/runtime';
import { Configuration } from '../cluster/configuration';
import { DEFAULT_EVENT_THRESHOLDS, type EventThresholds, indexPodEvents } from '../cluster/pod-events';
import { httpProbe } from '../editor/probe';
import { createImportFetcher, type ImportOptions } from '../imports/fetcher';
import { builtInSolvers, type RoutingSolvers } from '../routing/routing-controller';
import type { SecureEndpointOptions } from '../routing/solver';
import { Throttle } from '../status/throttle';
import type { HealthProbe, Setup } from '../workspace/setup';

/**
 * Options of `workspaceController`. Those that an administrator changes at run time are in the
 * DevWorkspaceOperatorConfig.
 */
export interface WorkspaceControllerOptions extends SecureEndpointOptions {
  /** The operator's own namespace, where the global configuration is. Default: `devworkspace-controller`. */
  readonly namespace?: string;
  readonly images?: {
    /** The default of `workspace.projectClone.image`. Without either, no project is cloned. It also makes backups. */
    readonly projectClone?: string;
    /** Removes a deleted workspace's files. It needs `/bin/sh` and `rm`. Default: `busybox:1.37`. */
    readonly cleanupJob?: string;
  };
  /** How often a pod Event must happen to fail a workspace, by reason. Added to the defaults. */
  readonly eventThresholds?: EventThresholds;
  /** How long an autoscaler has to react to a pod that fits no node. Default: 30 seconds. */
  readonly schedulingGrace?: Duration;
  /** How many workspaces are reconciled at once. Default: 5. */
  readonly workers?: number;
  /**
   * Grants what a devfile asks for, such as its Kubernetes components, also where admission has not recorded
   * who wrote it. Only for a cluster whose users may all have the manager's rights.
   */
  readonly trustWorkspaceAuthors?: boolean;
  /** Further routing classes, or replacements for built-in ones. */
  readonly solvers?: RoutingSolvers;
  /** Limits on imports by URL, and a stand-in for fetching them. */
  readonly imports?: ImportOptions;
  /** Stands in for the request that asks an editor whether it is up. */
  readonly probe?: HealthProbe;
  /** The API server's address inside the cluster. Workspaces behind a proxy get it in `no_proxy`. */
  readonly kubernetesServiceHost?: string;
  /** The ConfigMap of early operators to migrate. Default: `devworkspace-controller-configmap` in `namespace`. */
  readonly legacyConfigMap?: { readonly name?: string; readonly namespace?: string };
}

export function setUp(options: WorkspaceControllerOptions): Setup {
  const { namespace = DEFAULT_NAMESPACE, images = {}, schedulingGrace = '30s' } = options;
  const thresholds = { ...DEFAULT_EVENT_THRESHOLDS, ...options.eventThresholds };
  for (const [reason, count] of Object.entries(thresholds)) {
    if (!(count >= 1)) throw new RangeError(`eventThresholds.${reason} must be 1 or more, not ${count}`);
  }
  return {
    configuration: new Configuration(namespace, images.projectClone),
    cleanupImage: images.cleanupJob ?? 'busybox:1.37',
    thresholds,
    schedulingGraceMs: parseDuration(schedulingGrace),
    podEvents: indexPodEvents(thresholds),
    trustsAuthors: options.trustWorkspaceAuthors ?? false,
    solvers: { ...builtInSolvers, ...options.solvers },
    fetcher: createImportFetcher(options.imports),
    probe: options.probe ?? httpProbe,
    apiServerHost: options.kubernetesServiceHost,
    outdatedMarks: new Throttle(10),
  };
}
