import { isRecord, type Kind, listAt, valueAt } from '@evenkeel/runtime';
import { builtInKinds, DNS_LABEL } from '@evenkeel/runtime/internal';
import { atomic, defaulted, keyedBy, omitZero, quantities, struct } from '../schema/builders';
import { withObjectFields } from '../schema/metadata';
import type { Behaviour, Resource } from '../api/resource';
import { configMap, secret } from './data';
import { customResourceDefinition } from './definitions';
import { conditions, pod } from './pods';
import { service } from './service';
import { cronJob, daemonSet, deployment, job, replicaSet, statefulSet } from './workloads';

const RBAC_GROUP = 'rbac.authorization.k8s.io';
const REFERENCE_FIELDS = ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'];

const scale = {
  specReplicasPath: '.spec.replicas',
  statusReplicasPath: '.status.replicas',
  labelSelectorPath: '.spec.selector',
};

const plain: Behaviour = { schema: struct({ status: struct({ conditions }) }) };
const withGeneration: Behaviour = { ...plain, generationOf: (object) => valueAt(object, 'spec') };
const webhooks: Behaviour = {
  schema: struct({ webhooks: keyedBy(['name']) }),
  generationOf: (object) => valueAt(object, 'webhooks'),
};
const role: Behaviour = { ...plain, namePattern: /^[^/%]+$/ };

const binding: Behaviour = {
  ...role,
  schema: struct({ roleRef: { ...struct({ apiGroup: defaulted(RBAC_GROUP) }), ...atomic } }),
  complete(object) {
    const subjects = listAt(object, 'subjects')
      .filter(isRecord)
      .map(({ apiGroup, ...subject }) =>
        subject.kind === 'ServiceAccount' ? subject : { apiGroup: RBAC_GROUP, ...subject },
      );
    return subjects.length > 0 ? { subjects } : {};
  },
  immutable: () => ['roleRef'],
};

const BEHAVIOURS: Partial<Record<string, Behaviour>> = {
  ClusterRole: role,
  ClusterRoleBinding: binding,
  ConfigMap: configMap,
  CronJob: cronJob,
  CustomResourceDefinition: customResourceDefinition,
  DaemonSet: daemonSet,
  Deployment: { ...deployment, scale },
  Event: {
    schema: struct({ involvedObject: atomic }),
    namePattern: /^[^/%]+$/,
    selectableFields: [
      'type',
      'reason',
      'reportingComponent',
      ...REFERENCE_FIELDS.map((name) => `involvedObject.${name}`),
    ],
  },
  Ingress: { ...withGeneration, initialStatus: () => ({ loadBalancer: {} }) },
  Job: job,
  MutatingWebhookConfiguration: webhooks,
  Namespace: {
    ...plain,
    namePattern: new RegExp(`^${DNS_LABEL}$`),
    complete: ({ metadata }) => ({
      metadata: { labels: { 'kubernetes.io/metadata.name': metadata.name } },
      spec: { finalizers: ['kubernetes'] },
    }),
    initialStatus: () => ({ phase: 'Active' }),
    selectableFields: ['status.phase'],
  },
  NetworkPolicy: withGeneration,
  Node: {
    schema: struct({
      spec: struct({ unschedulable: omitZero }),
      status: struct({
        conditions,
        addresses: keyedBy(['type']),
        capacity: quantities,
        allocatable: quantities,
      }),
    }),
    // A kubelet registers its node with the status filled in.
    initialStatus(node) {
      const status = valueAt(node, 'status');
      return isRecord(status) ? status : {};
    },
    selectableFields: ['spec.unschedulable'],
  },
  PersistentVolumeClaim: {
    schema: struct({
      spec: struct({
        resources: struct({ requests: quantities, limits: quantities }),
        volumeMode: defaulted('Filesystem'),
      }),
      status: struct({ conditions, capacity: quantities }),
    }),
    initialStatus: () => ({ phase: 'Pending' }),
    validate: (claim) => [
      ...(listAt(claim, 'spec', 'accessModes').length > 0 ? [] : ['spec.accessModes: Required value']),
      ...(valueAt(claim, 'spec', 'resources', 'requests', 'storage')
        ? []
        : ['spec.resources[storage]: Required value']),
    ],
    immutable: (old) => [
      ...['spec.accessModes', 'spec.volumeMode'],
      ...(valueAt(old, 'spec', 'storageClassName') === undefined ? [] : ['spec.storageClassName']),
      ...(valueAt(old, 'status', 'phase') === 'Bound' ? [] : ['spec.resources']),
    ],
  },
  Pod: pod,
  PodDisruptionBudget: withGeneration,
  ReplicaSet: { ...replicaSet, scale },
  Role: role,
  RoleBinding: binding,
  Secret: secret,
  Service: service,
  ServiceAccount: { schema: struct({ secrets: keyedBy(['name']) }) },
  StatefulSet: { ...statefulSet, scale },
  ValidatingWebhookConfiguration: webhooks,
};

export function builtInResource(kind: Kind): Resource {
  const behaviour = BEHAVIOURS[kind.kind] ?? plain;
  return { initialStatus: () => ({}), ...behaviour, kind, schema: withObjectFields(behaviour.schema) };
}

/** Every built-in kind that the runtime exports. */
export const BUILT_IN_RESOURCES: readonly Resource[] = Object.values<Kind>(builtInKinds).map(builtInResource);
