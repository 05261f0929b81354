/** The condition of each step of starting, in order, with its message once it is complete. */
export const STEPS = {
  Started: 'DevWorkspace is starting',
  DevWorkspaceResolved: 'Resolved plugins and parents from DevWorkspace',
  StorageReady: 'Storage ready',
  RoutingReady: 'Networking ready',
  ServiceAccountReady: 'DevWorkspace serviceaccount ready',
  PullSecretsReady: 'DevWorkspace secrets ready',
  KubernetesComponentsProvisioned: 'Kubernetes components ready',
  DeploymentReady: 'DevWorkspace deployment ready',
  Ready: undefined,
} as const;

export type Step = keyof typeof STEPS;

/** What one reconcile has found out, on its way through the steps. */
export class Progress {
  readonly completed = new Map<Step, string | undefined>();
  readonly warnings = new Set<string>();
  /** The workspace's pod was made under settings that have changed since. */
  isOutdated = false;
  /** The pod has the only copy of the workspace's files, so no obstacle may fail the workspace. */
  keepsPod = false;
  /** Undefined until the routing has answered; empty when there is no main endpoint. */
  mainUrl: string | undefined;
  /** Set by work that went wrong without stopping the reconcile. */
  retryAfterMs: number | undefined;

  complete(step: Step, message: string | undefined = STEPS[step]): void {
    this.completed.set(step, message);
  }

  warn(...warnings: readonly string[]): void {
    for (const warning of warnings) this.warnings.add(warning);
  }
}
