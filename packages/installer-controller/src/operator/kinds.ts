import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { declareKind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';

const CERT_MANAGER = { group: 'cert-manager.io', version: 'v1', scope: 'Namespaced' } as const;

export const Issuer = declareKind({ ...CERT_MANAGER, kind: 'Issuer', plural: 'issuers' });
export const Certificate = declareKind({ ...CERT_MANAGER, kind: 'Certificate', plural: 'certificates' });

export const OPERATOR_CONFIG_CRD = resourceName(DevWorkspaceOperatorConfig);
