import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { declareKind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';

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

export const OPERATOR_CONFIG_CRD = resourceName(DevWorkspaceOperatorConfig);
