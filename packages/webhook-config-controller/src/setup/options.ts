import { DEFAULT_MANAGER_ACCOUNT, DEFAULT_NAMESPACE } from '@evenkeel/devworkspace-api/internal';
import { type Duration, parseDuration, type ResourceRequirements, type Webhook } from '@evenkeel/runtime';
import { hostOf } from '@evenkeel/runtime/internal';
import { workspaceWebhooks } from '../rules/webhooks';
import { CERT_MANAGER_SECRET_NAME, OPENSHIFT_SECRET_NAME, SERVICE_NAME, TLS_SECRET_NAME } from './names';
import { Views } from './views';

/** Where the webhook server runs, from which image, and with which certificate. */
export interface WebhookConfigOptions {
  /** The operator's own namespace. Default: `devworkspace-controller`. */
  readonly namespace?: string;
  /** The ServiceAccount of the workspace controller, which the rules trust. Default: `evenkeel`. */
  readonly managerAccount?: string;
  /** An image whose entry point is `evenkeel`. Default: `localhost/evenkeel:latest`. */
  readonly image?: string;
  readonly imagePullSecrets?: readonly string[];
  /** Default: requests of 50m and 96Mi, and a limit of 300Mi. */
  readonly resources?: ResourceRequirements;
  /** A TLS Secret that something else renews. Those of the DevWorkspace Operator and OpenShift are found without it. */
  readonly tlsSecret?: string;
  /** Of the certificates that the controller issues itself. Default: 8760h. */
  readonly certificateLifetime?: Duration;
  /** Registers this URL instead of the Service, for a server outside the cluster. With `ca`, it has its own certificate. */
  readonly endpoint?: { readonly url: string; readonly ca?: string };
}

/** The options, checked and with their defaults. */
export interface Setup extends Required<
  Omit<WebhookConfigOptions, 'tlsSecret' | 'certificateLifetime' | 'endpoint'>
> {
  /** The TLS Secrets that something else renews, in order of preference. */
  readonly providedSecrets: readonly string[];
  readonly views: Views;
  readonly endpoint: WebhookConfigOptions['endpoint'];
  readonly certificateLifetimeMs: number;
  /** The names that the certificate must cover. The API server dials the first. */
  readonly hosts: readonly [string, ...string[]];
  readonly webhooks: readonly Webhook[];
}

export function setUp(options: WebhookConfigOptions): Setup {
  const { namespace = DEFAULT_NAMESPACE, managerAccount = DEFAULT_MANAGER_ACCOUNT, endpoint } = options;
  if (endpoint && !(endpoint.url.startsWith('https://') && URL.canParse(endpoint.url))) {
    throw new RangeError(`endpoint.url must be an https URL, not ${JSON.stringify(endpoint.url)}`);
  }
  const providedSecrets = options.tlsSecret
    ? [options.tlsSecret]
    : [CERT_MANAGER_SECRET_NAME, OPENSHIFT_SECRET_NAME];
  const service = `${SERVICE_NAME}.${namespace}.svc`;
  return {
    namespace,
    managerAccount,
    endpoint,
    certificateLifetimeMs: parseDuration(options.certificateLifetime ?? '8760h'),
    image: options.image ?? 'localhost/evenkeel:latest',
    imagePullSecrets: options.imagePullSecrets ?? [],
    resources: options.resources ?? { requests: { cpu: '50m', memory: '96Mi' }, limits: { memory: '300Mi' } },
    providedSecrets,
    views: new Views(namespace, [TLS_SECRET_NAME, ...providedSecrets]),
    hosts: endpoint ? [hostOf(new URL(endpoint.url))] : [service, `${service}.cluster.local`],
    webhooks: workspaceWebhooks({ namespace, managerAccount }),
  };
}
