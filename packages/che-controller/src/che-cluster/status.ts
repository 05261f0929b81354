import { type CheCluster, CheClusterV1 } from '@evenkeel/installer-controller';
import type { StatusOf } from '@evenkeel/runtime';

/** The part of a CheCluster's status that is ours, in the form that v1 gives it. */
export type Report =
  | { readonly phase: 'Inactive' | 'PendingDeletion'; readonly message: string }
  | {
      readonly phase: 'Active';
      readonly gatewayPhase: 'Established' | 'Inactive';
      readonly gatewayHost: string;
      readonly workspaceBaseDomain: string;
    };

/** The whole status with this report in it. v2 has room for two of its fields. */
export function statusWith(che: CheCluster, report: Report): StatusOf<CheCluster> {
  if (CheClusterV1.is(che)) return { ...che.status, devworkspaceStatus: report };
  const active = report.phase === 'Active' ? report : undefined;
  return {
    ...che.status,
    gatewayPhase: active?.gatewayPhase,
    workspaceBaseDomain: active?.workspaceBaseDomain,
  };
}

/** What an `Active` report said. Routings learn it from the status, since they may be served by another replica. */
export function activeReportOf(che: CheCluster): { baseDomain: string; host?: string } | undefined {
  if (!CheClusterV1.is(che)) {
    const baseDomain = che.status?.workspaceBaseDomain;
    return baseDomain ? { baseDomain } : undefined;
  }
  const { phase, workspaceBaseDomain: baseDomain, gatewayHost: host } = che.status?.devworkspaceStatus ?? {};
  return phase === 'Active' && baseDomain ? { baseDomain, host } : undefined;
}
