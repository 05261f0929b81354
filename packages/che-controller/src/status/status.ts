import { type CheCluster, CheClusterV1 } from '@evenkeel/installer-controller';
import { replacingStatus, type StatusOf, type StatusUpdate } from '@evenkeel/runtime';

/** The part of a CheCluster's status that is ours, in the form that v1 gives it. */
export type Report =
  | { readonly phase: 'Inactive' | 'PendingDeletion'; readonly message: string }
  | {
      readonly phase: 'Active';
      readonly gatewayPhase: 'Established' | 'Inactive';
      readonly gatewayHost: string;
      readonly workspaceBaseDomain: string;
    };

/** The status with this report in place of the last, whoever wrote that. v2 has room for two of its fields. */
export function statusWith(che: CheCluster, report: Report): StatusUpdate<StatusOf<CheCluster>> {
  if (CheClusterV1.is(che))
    return { devworkspaceStatus: replacingStatus(che.status?.devworkspaceStatus, report) };
  const active = report.phase === 'Active' ? report : undefined;
  return {
    gatewayPhase: active?.gatewayPhase ?? null,
    workspaceBaseDomain: active?.workspaceBaseDomain ?? null,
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
