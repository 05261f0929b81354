import { declareKind } from '@evenkeel/runtime';

const CERT_MANAGER = { group: 'cert-manager.io', version: 'v1' };
export const Issuer = declareKind({
  ...CERT_MANAGER,
  kind: 'Issuer',
  plural: 'issuers',
  scope: 'Namespaced',
});
export const Certificate = declareKind({
  ...CERT_MANAGER,
  kind: 'Certificate',
  plural: 'certificates',
  scope: 'Namespaced',
});

export const OperatorConfig = declareKind<{ config?: { routing?: { clusterHostSuffix?: string } } }>({
  group: 'controller.devfile.io',
  version: 'v1alpha1',
  kind: 'DevWorkspaceOperatorConfig',
  plural: 'devworkspaceoperatorconfigs',
  scope: 'Namespaced',
  hasStatus: false,
});
export const OPERATOR_CONFIG_CRD = `${OperatorConfig.plural}.${OperatorConfig.group}`;
