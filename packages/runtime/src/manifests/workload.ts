import { Deployment, PodDisruptionBudget } from '../kind/built-in';
import type { Container, ContainerPort, PodSpec } from '../kind/built-in-parts';
import type { Manifest } from '../object/object';
import type { Labels } from '../selector/labels';
import { resolveTiming } from '../time/timing';
import type { ManifestsOptions, PodTemplate } from './options';

/** For sending the last Events and releasing the Lease. */
const WIND_UP_SECONDS = 4;
const DEFAULT_RESOURCES = { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '512Mi' } };

export function portOf(name: string, endpoint: { readonly address: string } | undefined): ContainerPort[] {
  if (!endpoint) return [];
  const port = Number(/^(?:0\.0\.0\.0|\[::\])?:(\d+)$/.exec(endpoint.address)?.[1]);
  if (port >= 1 && port <= 65535) return [{ name, containerPort: port, protocol: 'TCP' }];
  throw new RangeError(
    `In a pod, the ${name} address must be a fixed port on every interface, such as :8081, not ${JSON.stringify(endpoint.address)}`,
  );
}

function containerOf(options: ManifestsOptions): Container {
  const { image, args, env, health, metrics, resources = DEFAULT_RESOURCES } = options;
  const probe = (path: string): object => ({ httpGet: { path, port: 'health' }, timeoutSeconds: 5 });
  // The kubelet would read `$(NAME)` as a reference, and `$$` as one dollar.
  const literal = (text: string): string => text.replaceAll('$', () => '$$');
  return {
    name: 'manager',
    image,
    ...(args && { args: args.map(literal) }),
    ...(env && { env: Object.entries(env).map(([name, value]) => ({ name, value: literal(value) })) }),
    ports: [...portOf('health', health), ...portOf('metrics', metrics)],
    ...(health && {
      readinessProbe: { ...probe('/readyz'), periodSeconds: 5 },
      livenessProbe: {
        ...probe('/healthz'),
        initialDelaySeconds: 15,
        periodSeconds: 20,
        failureThreshold: 5,
      },
    }),
    resources,
    terminationMessagePolicy: 'FallbackToLogsOnError',
    securityContext: {
      readOnlyRootFilesystem: true,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
    },
  };
}

function podSpecOf(options: ManifestsOptions, labels: Labels): PodSpec {
  const { name, serviceAccountName = name, imagePullSecrets = [] } = options;
  const { drainTimeout, stopTimeout } = resolveTiming(options.timing);
  return {
    serviceAccountName,
    terminationGracePeriodSeconds: Math.ceil((drainTimeout + stopTimeout) / 1000) + WIND_UP_SECONDS,
    ...(imagePullSecrets.length > 0 && { imagePullSecrets: imagePullSecrets.map((one) => ({ name: one })) }),
    // No user is named, since OpenShift refuses any but the one that it picks.
    securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    topologySpreadConstraints: [
      {
        topologyKey: 'kubernetes.io/hostname',
        maxSkew: 1,
        whenUnsatisfiable: 'ScheduleAnyway',
        labelSelector: { matchLabels: labels },
        matchLabelKeys: ['pod-template-hash'],
      },
    ],
    containers: [containerOf(options)],
  };
}

function templateOf(options: ManifestsOptions, labels: Labels): PodTemplate {
  const plain = { metadata: { labels }, spec: podSpecOf(options, labels) };
  const { metadata, spec } = options.pod?.(plain) ?? plain;
  return { metadata: { ...metadata, labels: { ...metadata.labels, ...labels } }, spec };
}

/** The Deployment and its disruption budget. */
export function workloadObjects(options: ManifestsOptions, labels: Labels): Manifest[] {
  const { name, namespace, leaderElection, replicas = leaderElection ? 2 : 1 } = options;
  if (!Number.isInteger(replicas) || replicas < 0)
    throw new RangeError(`replicas must be a whole number, not ${replicas}`);
  if (replicas > 1 && !leaderElection)
    throw new RangeError(`${replicas} replicas would all act at once; turn leader election on`);
  const metadata = { name, namespace, labels };
  const selector = { matchLabels: labels };
  return [
    Deployment.manifest({
      metadata,
      spec: {
        replicas,
        selector,
        // With no Lease, the old pod has to end before the new one begins.
        strategy: leaderElection
          ? { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
          : { type: 'Recreate' },
        template: templateOf(options, labels),
      },
    }),
    PodDisruptionBudget.manifest({
      metadata,
      // Unlike `minAvailable: 1`, this lets a node be drained when there is only one replica.
      spec: { maxUnavailable: 1, unhealthyPodEvictionPolicy: 'AlwaysAllow', selector },
    }),
  ];
}
