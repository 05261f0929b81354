import { Label } from './keys';

/** che-operator works only while a pod has these labels and this account, to which it also grants rights. */
export const OPERATOR_IDENTITY = {
  serviceAccountName: 'devworkspace-controller-serviceaccount',
  labels: { 'app.kubernetes.io/name': 'devworkspace-controller', [Label.partOf]: 'devworkspace-operator' },
} as const;
