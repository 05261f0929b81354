// One running pod of a Deployment, about 8 KB of JSON, with placeholders for what differs between pods.
const { createHash } = require('node:crypto');
const { Pod } = require('@evenkeel/runtime');

const NODES = 500;
const NAMESPACES = 50;
const STARTED = Date.parse('2026-01-01T00:00:00Z') / 1000;

const pad = (number, width) => String(number).padStart(width, '0');
const hex = (seed, length) => createHash('sha256').update(seed).digest('hex').slice(0, length);
const uid = (seed) => hex(seed, 32).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const address = (net, index) => `10.${net}.${100 + Math.floor(index / 150)}.${100 + (index % 150)}`;
const nodeName = (index) => `node-${pad(index % NODES, 3)}`;
const namespaceName = (index) => `team-${pad(index % NAMESPACES, 2)}`;
const appName = (index) => `service-${pad(index, 5)}`;

/**
 * What differs between pods. Each value has one length for all pods, so that it can replace another in
 * the stored bytes. `replicas` pods in a row are siblings. `round` counts updates.
 */
function traitsOf(index, { replicas = 20, round = 0 } = {}) {
  const deployment = Math.floor(index / replicas);
  const app = appName(deployment);
  return {
    app,
    namespace: namespaceName(deployment),
    templateHash: hex(`template ${app}`, 10),
    checksum: hex(`config ${app}`, 64),
    digest: hex(`image ${app}`, 64),
    owner: uid(app),
    suffix: `x${index.toString(36).padStart(4, 'q')}`,
    uid: uid(`pod ${index}`),
    tokenVolume: `kube-api-access-${hex(`volume ${index}`, 5)}`,
    container: hex(`container ${index}`, 64),
    node: nodeName(index),
    hostIP: address(100, index % NODES),
    podIP: address(244, index),
    round: `round-${pad(round, 6)}`,
    startedAt: STARTED + index * 7,
  };
}

const nameOf = ({ namespace, app, templateHash, suffix }) => ({
  namespace,
  name: `${app}-${templateHash}-${suffix}`,
});

function manifestOf(traits) {
  const { app, templateHash, tokenVolume } = traits;
  const replicaSet = `${app}-${templateHash}`;
  const probe = (path) => ({ httpGet: { path, port: 8080 }, initialDelaySeconds: 5 });
  const namespaceFile = { path: 'namespace', fieldRef: { fieldPath: 'metadata.namespace' } };
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    { downwardAPI: { items: [namespaceFile] } },
  ];
  const container = {
    name: 'main',
    image: `example.test/${app}:1.4.2`,
    ports: [{ name: 'http', containerPort: 8080 }],
    env: Array.from({ length: 12 }, (_, i) => ({ name: `SETTING_NUMBER_${i}`, value: `${app}-value-${i}` })),
    resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } },
    livenessProbe: probe('/healthz'),
    readinessProbe: probe('/readyz'),
    volumeMounts: [
      { name: tokenVolume, readOnly: true, mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' },
    ],
  };
  return Pod.manifest({
    metadata: {
      ...nameOf(traits),
      generateName: `${replicaSet}-`,
      labels: { app, 'app.kubernetes.io/part-of': 'storefront', 'pod-template-hash': templateHash },
      annotations: { 'checksum/config': traits.checksum, round: traits.round },
      ownerReferences: [
        { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: replicaSet, uid: traits.owner, controller: true },
      ],
    },
    spec: {
      nodeName: traits.node,
      serviceAccountName: 'default',
      containers: [container],
      volumes: [{ name: tokenVolume, projected: { sources } }],
    },
  });
}

function statusOf({ app, digest, container, hostIP, podIP, startedAt }) {
  const time = new Date(startedAt * 1000).toISOString().replace('.000', '');
  const types = ['PodReadyToStartContainers', 'Initialized', 'Ready', 'ContainersReady', 'PodScheduled'];
  return {
    phase: 'Running',
    conditions: types.map((type) => ({ type, status: 'True', lastTransitionTime: time })),
    hostIP,
    hostIPs: [{ ip: hostIP }],
    podIP,
    podIPs: [{ ip: podIP }],
    startTime: time,
    containerStatuses: [
      {
        name: 'main',
        ready: true,
        started: true,
        restartCount: 0,
        state: { running: { startedAt: time } },
        image: `example.test/${app}:1.4.2`,
        imageID: `example.test/${app}@sha256:${digest}`,
        containerID: `containerd://${container}`,
      },
    ],
  };
}

module.exports = {
  NAMESPACES,
  NODES,
  appName,
  manifestOf,
  nameOf,
  namespaceName,
  nodeName,
  statusOf,
  traitsOf,
};
