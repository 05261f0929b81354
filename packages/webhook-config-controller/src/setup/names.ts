import { Label } from '@evenkeel/devworkspace-api';
import { PART_OF } from '@evenkeel/devworkspace-api/internal';

// The DevWorkspace Operator's names, so that its objects are taken over in place.

export const SERVER_NAME = 'devworkspace-webhook-server';
export const SERVICE_NAME = 'devworkspace-webhookserver';
export const SERVER_LABELS = { 'app.kubernetes.io/name': SERVER_NAME, [Label.partOf]: PART_OF };

/** The Secret that the server's pods mount. */
export const TLS_SECRET_NAME = 'devworkspace-webhook-server-tls';
export const CERT_MANAGER_SECRET_NAME = 'devworkspace-operator-webhook-cert';
export const OPENSHIFT_SECRET_NAME = 'devworkspace-webhookserver-tls';

/** Where the server's pods listen. */
export const SERVER_PORTS = { admission: 8443, health: 6789, metrics: 9443 } as const;
/** Where they find `tls.crt` and `tls.key`. */
export const SERVER_CERTIFICATE_FOLDER = '/tmp/k8s-webhook-server/serving-certs';
