import * as kinds from '@evenkeel/runtime';
import { claimSpec, nodeTerm, WORKLOADS } from './workloads.fixture';

const selector = { matchLabels: { app: 'web' } };
const base64 = (text) => Buffer.from(text).toString('base64');
const backend = { service: { name: 'web', port: { number: 80 } } };
const rules = [{ apiGroups: [''], resources: ['secrets'], resourceNames: ['keys'], verbs: ['get'] }];
const roleRef = (kind) => ({ apiGroup: 'rbac.authorization.k8s.io', kind, name: 'reader' });
const subjects = [
  { kind: 'ServiceAccount', name: 'web', namespace: 'default' },
  { kind: 'Group', name: 'admins', apiGroup: 'rbac.authorization.k8s.io' },
];
// Its rule matches nothing that is served, so it is never called.
const webhook = (clientConfig) => ({
  ...{ name: 'check.example.dev', admissionReviewVersions: ['v1'], sideEffects: 'None', clientConfig },
  ...{ failurePolicy: 'Ignore', timeoutSeconds: 5, namespaceSelector: selector },
  rules: [
    { apiGroups: ['none.example.dev'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['things'] },
  ],
});
const text = { type: 'string' };
const openAPIV3Schema = {
  type: 'object',
  properties: {
    spec: {
      type: 'object',
      required: ['size'],
      properties: {
        size: { type: 'integer', minimum: 0, default: 1 },
        code: { ...text, pattern: '^[a-z]+$' },
        parts: {
          ...{ type: 'array', 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
          items: { type: 'object', required: ['name'], properties: { name: text } },
        },
      },
    },
    status: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
};
const metric = { name: 'requests', selector };

const OTHERS = [
  [
    kinds.ConfigMap,
    {
      metadata: {
        labels: { 'app.kubernetes.io/name': 'web' },
        annotations: { 'example.dev/note': 'any text' },
        finalizers: ['example.dev/cleanup'],
        ownerReferences: [
          { apiVersion: 'example.dev/v1', kind: 'Site', name: 'web', uid: '1', controller: true },
        ],
      },
      data: { 'app.yaml': 'a: 1' },
      binaryData: { logo: base64('png') },
    },
  ],
  [kinds.ConfigMap, { immutable: true, data: { mode: 'fast' } }],
  [kinds.Secret, { type: 'kubernetes.io/tls', data: { 'tls.crt': base64('a'), 'tls.key': base64('b') } }],
  [
    kinds.Secret,
    { type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': '{"auths":{}}' } },
  ],
  [kinds.Secret, { type: 'kubernetes.io/basic-auth', immutable: true, stringData: { password: 'p' } }],
  [kinds.ServiceAccount, { automountServiceAccountToken: false, imagePullSecrets: [{ name: 'registry' }] }],
  [kinds.Namespace, { metadata: { labels: { team: 'a' } }, spec: { finalizers: ['example.dev/cleanup'] } }],
  [
    kinds.Service,
    {
      spec: {
        selector: selector.matchLabels,
        sessionAffinity: 'ClientIP',
        sessionAffinityConfig: { clientIP: { timeoutSeconds: 60 } },
        ports: [
          { name: 'http', port: 80, targetPort: 'http', appProtocol: 'http' },
          { name: 'dns', port: 53, targetPort: 5353, protocol: 'UDP' },
        ],
      },
    },
  ],
  [
    kinds.Service,
    { spec: { clusterIP: 'None', selector: selector.matchLabels, publishNotReadyAddresses: true } },
  ],
  [
    kinds.Service,
    {
      spec: {
        ...{ type: 'LoadBalancer', externalTrafficPolicy: 'Local', loadBalancerClass: 'example.dev/lb' },
        ...{ loadBalancerSourceRanges: ['10.0.0.0/8'], externalIPs: ['192.0.2.1'] },
        ports: [{ port: 443, nodePort: 30043 }],
      },
    },
  ],
  [kinds.Service, { spec: { type: 'ExternalName', externalName: 'db.example.dev' } }],
  [
    kinds.Ingress,
    {
      spec: {
        ingressClassName: 'nginx',
        defaultBackend: { resource: { apiGroup: 'example.dev', kind: 'Bucket', name: 'static' } },
        tls: [{ hosts: ['*.example.dev'], secretName: 'tls' }],
        rules: [
          { host: 'web.example.dev', http: { paths: [{ path: '/api', pathType: 'Prefix', backend }] } },
        ],
      },
    },
  ],
  [
    kinds.NetworkPolicy,
    {
      spec: {
        podSelector: selector,
        policyTypes: ['Ingress', 'Egress'],
        ingress: [{ from: [{ namespaceSelector: selector }], ports: [{ port: 'http', protocol: 'TCP' }] }],
        egress: [
          {
            to: [{ ipBlock: { cidr: '10.0.0.0/8', except: ['10.1.0.0/16'] } }],
            ports: [{ port: 80, endPort: 90 }],
          },
        ],
      },
    },
  ],
  [
    kinds.EndpointSlice,
    {
      addressType: 'IPv4',
      endpoints: [
        { addresses: ['10.1.2.3'], hostname: 'web-0', nodeName: 'node', conditions: { ready: true } },
      ],
      ports: [{ name: 'http', port: 80, protocol: 'TCP' }],
    },
  ],
  [
    kinds.PodDisruptionBudget,
    { spec: { selector, minAvailable: '50%', unhealthyPodEvictionPolicy: 'AlwaysAllow' } },
  ],
  [
    kinds.HorizontalPodAutoscaler,
    {
      spec: {
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
        ...{ minReplicas: 2, maxReplicas: 5 },
        metrics: [
          {
            type: 'Resource',
            resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 70 } },
          },
          { type: 'Pods', pods: { metric, target: { type: 'AverageValue', averageValue: '10' } } },
          { type: 'External', external: { metric, target: { type: 'Value', value: '30' } } },
        ],
        behavior: {
          scaleDown: {
            stabilizationWindowSeconds: 60,
            policies: [{ type: 'Pods', value: 1, periodSeconds: 60 }],
          },
        },
      },
    },
  ],
  [
    kinds.PersistentVolumeClaim,
    {
      spec: {
        ...claimSpec,
        storageClassName: 'fast',
        selector,
        dataSource: { kind: 'PersistentVolumeClaim', name: 'a' },
      },
    },
  ],
  [
    kinds.PersistentVolume,
    {
      spec: {
        ...{ accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, storageClassName: 'fast' },
        csi: {
          driver: 'disk.example.dev',
          volumeHandle: 'a',
          nodePublishSecretRef: { name: 'keys', namespace: 'default' },
        },
        nodeAffinity: { required: { nodeSelectorTerms: [nodeTerm] } },
        persistentVolumeReclaimPolicy: 'Delete',
      },
    },
  ],
  [
    kinds.StorageClass,
    {
      ...{ provisioner: 'disk.example.dev', parameters: { type: 'ssd' }, allowVolumeExpansion: true },
      ...{ reclaimPolicy: 'Retain', volumeBindingMode: 'WaitForFirstConsumer' },
      allowedTopologies: [{ matchLabelExpressions: [{ key: 'example.dev/zone', values: ['a'] }] }],
    },
  ],
  [
    kinds.VolumeAttachment,
    { spec: { attacher: 'disk.example.dev', nodeName: 'node', source: { persistentVolumeName: 'a' } } },
  ],
  [kinds.Role, { rules }],
  [kinds.ClusterRole, { rules: [...rules, { nonResourceURLs: ['/metrics'], verbs: ['get'] }] }],
  [kinds.ClusterRole, { aggregationRule: { clusterRoleSelectors: [selector] } }],
  [kinds.RoleBinding, { roleRef: roleRef('Role'), subjects }],
  [kinds.ClusterRoleBinding, { roleRef: roleRef('ClusterRole'), subjects }],
  [
    kinds.Lease,
    {
      spec: {
        holderIdentity: 'a',
        leaseDurationSeconds: 15,
        leaseTransitions: 1,
        renewTime: '2030-01-01T00:00:00.000000Z',
      },
    },
  ],
  [
    kinds.Event,
    {
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace: 'others', name: 'web' },
      ...{
        type: 'Normal',
        reason: 'Started',
        message: 'It started',
        count: 1,
        lastTimestamp: '2030-01-01T00:00:00Z',
      },
    },
  ],
  [
    kinds.Node,
    {
      spec: {
        podCIDR: '10.1.0.0/24',
        providerID: 'a://b',
        taints: [{ key: 'a', value: 'b', effect: 'NoSchedule' }],
      },
    },
  ],
  [
    kinds.ResourceQuota,
    {
      spec: {
        hard: { pods: '10', 'requests.cpu': '4', 'count/jobs.batch': '5' },
        scopes: ['NotTerminating'],
      },
    },
  ],
  [
    kinds.LimitRange,
    {
      spec: {
        limits: [
          {
            type: 'Container',
            min: { cpu: '10m' },
            defaultRequest: { cpu: '100m' },
            default: { cpu: '1' },
            max: { cpu: '2' },
          },
          { type: 'PersistentVolumeClaim', max: { storage: '10Gi' } },
        ],
      },
    },
  ],
  [
    kinds.MutatingWebhookConfiguration,
    { webhooks: [webhook({ service: { namespace: 'default', name: 'web', path: '/mutate', port: 8443 } })] },
  ],
  [
    kinds.ValidatingWebhookConfiguration,
    {
      webhooks: [
        {
          ...webhook({ url: 'https://127.0.0.1:1/validate' }),
          matchConditions: [{ name: 'always', expression: 'true' }],
        },
      ],
    },
  ],
  [
    kinds.CustomResourceDefinition,
    {
      metadata: { name: 'things.example.dev' },
      spec: {
        ...{ group: 'example.dev', scope: 'Namespaced' },
        names: { kind: 'Thing', plural: 'things', shortNames: ['th'] },
        versions: [
          {
            ...{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } },
            subresources: {
              status: {},
              scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' },
            },
            additionalPrinterColumns: [{ name: 'Size', type: 'integer', jsonPath: '.spec.size' }],
          },
        ],
      },
    },
  ],
  [kinds.SelfSubjectReview, {}],
  [kinds.TokenReview, { spec: { token: 'a', audiences: ['web'] } }],
  [kinds.SubjectAccessReview, { spec: { user: 'a', resourceAttributes: { verb: 'get', resource: 'pods' } } }],
];

/** A quota and a LimitRange would judge the pods and claims of their namespace. */
export const NAMESPACES = ['workloads', 'others', 'limited'];

function sampleOf([kind, fields], index) {
  const isLimit = kind === kinds.ResourceQuota || kind === kinds.LimitRange;
  const namespace = index < WORKLOADS.length ? 'workloads' : isLimit ? 'limited' : 'others';
  const isReview = kind.kind.endsWith('Review');
  const identity = isReview
    ? {}
    : { name: `sample-${index}`, ...(kind.scope === 'Namespaced' && { namespace }) };
  return {
    kind,
    isReview,
    manifest: kind.manifest({ ...fields, metadata: { ...identity, ...fields.metadata } }),
  };
}

/** Valid manifests of every built-in kind. */
export const SAMPLES = [...WORKLOADS, ...OTHERS].map(sampleOf);
