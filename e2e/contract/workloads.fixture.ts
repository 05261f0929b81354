import { CronJob, DaemonSet, Deployment, Job, Pod, ReplicaSet, StatefulSet } from '@evenkeel/runtime';

// Valid manifests that use many fields. Between them, the pod specs use every part that operators commonly set.

const labels = { app: 'web' };
const selector = { matchLabels: labels };
const plain = { name: 'web', image: 'web:1' };
const template = (spec) => ({ metadata: { labels, annotations: { 'example.dev/hash': 'a' } }, spec });
export const claimSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

const serving = {
  serviceAccountName: 'web',
  terminationGracePeriodSeconds: 20,
  imagePullSecrets: [{ name: 'registry' }],
  securityContext: { runAsUser: 1000, fsGroup: 1000, seccompProfile: { type: 'RuntimeDefault' } },
  containers: [
    {
      ...plain,
      imagePullPolicy: 'Always',
      command: ['serve'],
      ports: [
        { name: 'http', containerPort: 8080 },
        { name: 'dns', containerPort: 53, protocol: 'UDP' },
      ],
      env: [
        { name: 'MODE', value: 'fast' },
        { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
        { name: 'KEY', valueFrom: { secretKeyRef: { name: 'keys', key: 'api.key' } } },
        { name: 'URL', valueFrom: { configMapKeyRef: { name: 'settings', key: 'url', optional: true } } },
        { name: 'CPU', valueFrom: { resourceFieldRef: { resource: 'limits.cpu', divisor: '1m' } } },
      ],
      envFrom: [{ prefix: 'APP_', configMapRef: { name: 'settings' } }, { secretRef: { name: 'keys' } }],
      resources: { requests: { cpu: '100m', memory: '64Mi' }, limits: { cpu: '1', memory: '128Mi' } },
      livenessProbe: {
        httpGet: { path: '/live', port: 'http', httpHeaders: [{ name: 'X-Probe', value: 'a' }] },
      },
      readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 5, successThreshold: 2 },
      startupProbe: { grpc: { port: 9090 }, failureThreshold: 30 },
      lifecycle: { preStop: { sleep: { seconds: 5 } }, postStart: { exec: { command: ['warm'] } } },
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] }, runAsGroup: 1 },
    },
  ],
};

const items = [{ key: 'app.yaml', path: 'conf/app.yaml', mode: 0o400 }];
const mounting = {
  serviceAccountName: 'web',
  initContainers: [
    { name: 'prepare', image: 'tools', volumeMounts: [{ name: 'scratch', mountPath: '/tmp' }] },
    {
      name: 'proxy',
      image: 'proxy:2',
      restartPolicy: 'Always',
      readinessProbe: { exec: { command: ['ok'] } },
    },
  ],
  containers: [
    {
      ...plain,
      volumeMounts: [
        { name: 'settings', mountPath: '/etc/app', readOnly: true },
        { name: 'claim', mountPath: '/var/data', subPath: 'web' },
      ],
      volumeDevices: [{ name: 'disk', devicePath: '/dev/disk' }],
    },
  ],
  volumes: [
    { name: 'scratch', emptyDir: { medium: 'Memory', sizeLimit: '1Gi' } },
    { name: 'settings', configMap: { name: 'settings', items } },
    { name: 'keys', secret: { secretName: 'keys', defaultMode: 0o440 } },
    { name: 'claim', persistentVolumeClaim: { claimName: 'data' } },
    { name: 'disk', ephemeral: { volumeClaimTemplate: { spec: { ...claimSpec, volumeMode: 'Block' } } } },
    { name: 'vault', csi: { driver: 'secrets.example.dev', nodePublishSecretRef: { name: 'keys' } } },
    { name: 'shared', nfs: { server: 'nfs.example.dev', path: '/exports' } },
    {
      name: 'identity',
      projected: {
        sources: [
          { serviceAccountToken: { path: 'token', audience: 'vault', expirationSeconds: 3600 } },
          { secret: { name: 'keys', items } },
          { downwardAPI: { items: [{ path: 'labels', fieldRef: { fieldPath: 'metadata.labels' } }] } },
        ],
      },
    },
  ],
};

export const nodeTerm = {
  matchExpressions: [{ key: 'example.dev/zone', operator: 'In', values: ['a', 'b'] }],
};
const podTerm = { topologyKey: 'kubernetes.io/hostname', labelSelector: selector, namespaces: ['default'] };
const placed = {
  containers: [plain],
  nodeSelector: { 'kubernetes.io/os': 'linux' },
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [nodeTerm] },
      preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 10, preference: nodeTerm }],
    },
    podAntiAffinity: {
      preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm: podTerm }],
    },
  },
  tolerations: [
    { key: 'dedicated', operator: 'Equal', value: 'web', effect: 'NoSchedule' },
    { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 },
  ],
  topologySpreadConstraints: [
    {
      maxSkew: 1,
      topologyKey: 'example.dev/zone',
      whenUnsatisfiable: 'DoNotSchedule',
      labelSelector: selector,
    },
  ],
  readinessGates: [{ conditionType: 'example.dev/ready' }],
};

const agent = {
  hostNetwork: true,
  hostPID: true,
  dnsPolicy: 'None',
  dnsConfig: {
    nameservers: ['10.0.0.10'],
    searches: ['example.dev'],
    options: [{ name: 'ndots', value: '2' }],
  },
  hostAliases: [{ ip: '10.0.0.1', hostnames: ['db.example.dev'] }],
  securityContext: { sysctls: [{ name: 'kernel.shm_rmid_forced', value: '1' }], supplementalGroups: [5] },
  containers: [
    {
      ...plain,
      ports: [{ containerPort: 9100, hostPort: 9100 }],
      resources: { limits: { 'example.dev/gpu': '1', 'hugepages-2Mi': '4Mi', memory: '1Gi' } },
      resizePolicy: [{ resourceName: 'cpu', restartPolicy: 'NotRequired' }],
      securityContext: {
        privileged: true,
        appArmorProfile: { type: 'Localhost', localhostProfile: 'agent' },
      },
      volumeMounts: [{ name: 'host', mountPath: '/host', mountPropagation: 'Bidirectional' }],
    },
  ],
  volumes: [{ name: 'host', hostPath: { path: '/var/lib', type: 'Directory' } }],
};

const once = template({ restartPolicy: 'Never', containers: [plain] });
const running = (spec, more = {}) => ({ spec: { selector, template: template(spec), ...more } });

export const WORKLOADS = [
  [Pod, { spec: serving }],
  [Pod, { spec: mounting }],
  [
    Pod,
    {
      spec: { ...placed, hostname: 'web', activeDeadlineSeconds: 600, schedulingGates: [{ name: 'quota' }] },
    },
  ],
  [Deployment, running(serving, { replicas: 2 })],
  [Deployment, running(mounting, { strategy: { type: 'Recreate' } })],
  [
    Deployment,
    running(
      { containers: [plain] },
      {
        ...{ minReadySeconds: 5, progressDeadlineSeconds: 60, revisionHistoryLimit: 2 },
        strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '50%', maxUnavailable: 0 } },
        selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] },
      },
    ),
  ],
  [ReplicaSet, running(placed, { replicas: 1 })],
  [
    DaemonSet,
    running(agent, { updateStrategy: { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 2 } } }),
  ],
  [
    StatefulSet,
    running(
      { containers: [{ ...plain, volumeMounts: [{ name: 'data', mountPath: '/data' }] }] },
      {
        ...{ serviceName: 'db', replicas: 3, podManagementPolicy: 'Parallel', ordinals: { start: 1 } },
        updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: 1 } },
        persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' },
        volumeClaimTemplates: [
          { metadata: { name: 'data' }, spec: { ...claimSpec, storageClassName: 'fast' } },
        ],
      },
    ),
  ],
  [
    Job,
    { spec: { template: once, backoffLimit: 2, activeDeadlineSeconds: 60, ttlSecondsAfterFinished: 10 } },
  ],
  [
    Job,
    {
      spec: {
        ...{ template: once, completionMode: 'Indexed', completions: 4, parallelism: 2, suspend: true },
        ...{ backoffLimitPerIndex: 1, maxFailedIndexes: 2 },
        successPolicy: { rules: [{ succeededIndexes: '0,2-3', succeededCount: 1 }] },
        podFailurePolicy: {
          rules: [
            { action: 'FailJob', onExitCodes: { containerName: 'web', operator: 'In', values: [1, 42] } },
            { action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget', status: 'True' }] },
          ],
        },
      },
    },
  ],
  [
    CronJob,
    {
      spec: {
        ...{ schedule: '*/5 1-3 * * mon', timeZone: 'Europe/Paris', concurrencyPolicy: 'Forbid' },
        ...{ startingDeadlineSeconds: 30, successfulJobsHistoryLimit: 1 },
        jobTemplate: { metadata: { labels }, spec: { template: once } },
      },
    },
  ],
];
