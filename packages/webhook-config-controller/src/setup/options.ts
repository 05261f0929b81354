import { DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import {
  DEFAULT_MANAGER_ACCOUNT,
  DEFAULT_NAMESPACE,
  globalConfigView,
  WEBHOOK_CONFIGURATION_NAME,
} from '@evenkeel/devworkspace-api/internal';
import {
  ClusterRole,
  ClusterRoleBinding,
  defineView,
  Deployment,
  type Duration,
  MutatingWebhookConfiguration,
  Namespace,
  parseDuration,
  Pod,
  PodDisruptionBudget,
  type ResourceRequirements,
  Secret,
  Service,
  ServiceAccount,
  ValidatingWebhookConfiguration,
  type View,
  type Webhook,
} from '@evenkeel/runtime';
import { hostOf } from '@evenkeel/runtime/internal';
import { workspaceWebhooks } from '../rules/webhooks';
import {
  CERT_MANAGER_SECRET_NAME,
  OPENSHIFT_SECRET_NAME,
  SERVER_LABELS,
  SERVER_NAME,
  SERVICE_NAME,
  TLS_SECRET_NAME,
} from './names';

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

const nothing = (): object => ({});

/** Everything that the controllers cache. */
export class Views {
  readonly role = defineView(ClusterRole, { name: SERVER_NAME });
  readonly binding = defineView(ClusterRoleBinding, { name: SERVER_NAME });
  readonly mutating = defineView(MutatingWebhookConfiguration, { name: WEBHOOK_CONFIGURATION_NAME });
  readonly validating = defineView(ValidatingWebhookConfiguration, { name: WEBHOOK_CONFIGURATION_NAME });
  /** Only where these exist matters, so no change to one wakes anything. */
  readonly workspaces = defineView(DevWorkspace, { metadataOnly: true, project: nothing, optional: true });
  readonly workspacePods = defineView(Pod, { labels: Label.id, metadataOnly: true, project: nothing });
  readonly namespace: View;
  readonly deployment: View<Deployment>;
  /** The server's other objects in the namespace. */
  readonly supporting: readonly View[];
  readonly secrets: View<Secret>;
  readonly serverPods: View<Pod>;
  readonly config: ReturnType<typeof globalConfigView>;

  constructor(namespace: string, secretNames: readonly string[]) {
    const namespaces = [namespace];
    this.namespace = defineView(Namespace, { name: namespace });
    this.deployment = defineView(Deployment, { namespaces, name: SERVER_NAME });
    this.supporting = [
      defineView(Service, { namespaces, name: SERVICE_NAME }),
      defineView(ServiceAccount, { namespaces, name: SERVER_NAME }),
      defineView(PodDisruptionBudget, { namespaces, name: SERVER_NAME }),
    ];
    this.secrets = defineView(Secret, {
      namespaces,
      where: ({ metadata }) => secretNames.includes(metadata.name),
    });
    this.serverPods = defineView(Pod, { namespaces, labels: SERVER_LABELS });
    this.config = globalConfigView(namespace);
  }
}
