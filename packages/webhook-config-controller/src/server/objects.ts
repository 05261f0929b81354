import type { OperatorSettings } from '@evenkeel/devworkspace-api';
import {
  ClusterRole,
  ClusterRoleBinding,
  Deployment,
  type Manifest,
  type ManifestMeta,
  PodDisruptionBudget,
  type PodSpec,
  type PolicyRule,
  rbacFor,
  Service,
  ServiceAccount,
} from '@evenkeel/runtime';
import {
  OPENSHIFT_SECRET_NAME,
  SERVER_CERTIFICATE_FOLDER,
  SERVER_LABELS,
  SERVER_NAME,
  SERVER_PORTS,
  SERVICE_NAME,
  TLS_SECRET_NAME,
} from '../setup/names';
import type { Setup } from '../setup/options';

/** `config.webhook`. */
export type Placement = NonNullable<OperatorSettings['webhook']>;

const DEFAULT_REPLICAS = 2;
/** The range that OpenShift gives the namespace. It refuses any other user, and picks one itself. */
export const OPENSHIFT_UID_RANGE = 'openshift.io/sa.scc.uid-range';
const NON_ROOT_USER = 1234;

function metadataOf(namespace: string | undefined, name = SERVER_NAME): ManifestMeta {
  return { name, namespace, labels: SERVER_LABELS };
}

export function serverRules({ webhooks }: Setup): PolicyRule[] {
  return rbacFor([], { admission: { webhooks }, metrics: { authorize: true } }).cluster;
}

/** Everything but the Deployment. None has an owner, so that removing the manager does not unguard the workspaces. */
export function supportingObjects(setup: Setup): Manifest[] {
  const { namespace } = setup;
  return [
    ServiceAccount.manifest({ metadata: metadataOf(namespace) }),
    ClusterRole.manifest({ metadata: metadataOf(undefined), rules: serverRules(setup) }),
    ClusterRoleBinding.manifest({
      metadata: metadataOf(undefined),
      roleRef: { apiGroup: ClusterRole.group, kind: ClusterRole.kind, name: SERVER_NAME },
      subjects: [{ kind: ServiceAccount.kind, name: SERVER_NAME, namespace }],
    }),
    Service.manifest({
      metadata: {
        ...metadataOf(namespace, SERVICE_NAME),
        annotations: { 'service.beta.openshift.io/serving-cert-secret-name': OPENSHIFT_SECRET_NAME },
      },
      spec: {
        selector: SERVER_LABELS,
        ports: [
          { name: 'webhook-server', protocol: 'TCP', port: 443, targetPort: 'webhook-server' },
          { name: 'metrics', protocol: 'TCP', port: SERVER_PORTS.metrics, targetPort: 'metrics' },
        ],
      },
    }),
    PodDisruptionBudget.manifest({
      metadata: metadataOf(namespace),
      // Unlike `minAvailable: 1`, this lets a node be drained when there is only one replica.
      spec: {
        maxUnavailable: 1,
        unhealthyPodEvictionPolicy: 'AlwaysAllow',
        selector: { matchLabels: SERVER_LABELS },
      },
    }),
  ];
}

function podSpec(setup: Setup, { nodeSelector, tolerations }: Placement, isOpenShift: boolean): PodSpec {
  const { namespace, managerAccount, image, imagePullSecrets, resources } = setup;
  const probe = (path: string): object => ({ httpGet: { path, port: 'liveness-port' }, timeoutSeconds: 5 });
  return {
    nodeSelector,
    tolerations,
    serviceAccountName: SERVER_NAME,
    imagePullSecrets: imagePullSecrets.map((name) => ({ name })),
    terminationGracePeriodSeconds: 30,
    securityContext: {
      runAsNonRoot: true,
      seccompProfile: { type: 'RuntimeDefault' },
      ...(!isOpenShift && { runAsUser: NON_ROOT_USER, fsGroup: NON_ROOT_USER }),
    },
    topologySpreadConstraints: [
      {
        topologyKey: 'kubernetes.io/hostname',
        maxSkew: 1,
        whenUnsatisfiable: 'ScheduleAnyway',
        labelSelector: { matchLabels: SERVER_LABELS },
        // Or the pods that a rollout is about to remove would count, and the new ones might share a node.
        matchLabelKeys: ['pod-template-hash'],
      },
    ],
    volumes: [{ name: 'webhook-tls-certs', secret: { secretName: TLS_SECRET_NAME } }],
    containers: [
      {
        name: 'webhook-server',
        image,
        args: ['webhook-server', `--namespace=${namespace}`, `--manager-account=${managerAccount}`],
        resources,
        ports: [
          { name: 'webhook-server', containerPort: SERVER_PORTS.admission, protocol: 'TCP' },
          { name: 'liveness-port', containerPort: SERVER_PORTS.health, protocol: 'TCP' },
          { name: 'metrics', containerPort: SERVER_PORTS.metrics, protocol: 'TCP' },
        ],
        readinessProbe: { ...probe('/readyz'), periodSeconds: 2 },
        livenessProbe: { ...probe('/healthz'), initialDelaySeconds: 15, failureThreshold: 5 },
        volumeMounts: [{ name: 'webhook-tls-certs', mountPath: SERVER_CERTIFICATE_FOLDER, readOnly: true }],
        securityContext: {
          readOnlyRootFilesystem: true,
          allowPrivilegeEscalation: false,
          capabilities: { drop: ['ALL'] },
        },
      },
    ],
  };
}

export function deploymentFor(
  setup: Setup,
  placement: Placement,
  isOpenShift: boolean,
): Manifest<Deployment> {
  return Deployment.manifest({
    metadata: metadataOf(setup.namespace),
    spec: {
      replicas: placement.replicas ?? DEFAULT_REPLICAS,
      selector: { matchLabels: SERVER_LABELS },
      strategy: { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } },
      template: { metadata: { labels: SERVER_LABELS }, spec: podSpec(setup, placement, isOpenShift) },
    },
  });
}
