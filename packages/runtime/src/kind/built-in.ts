import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import type { KubeObject } from '../object/object';
import type { Wire } from '../object/wire';
import { createKind, type DeclareKindOptions, type Kind, splitApiVersion } from './kind';

type Resource<Model> = KubeObject & Wire<Omit<Model, keyof KubeObject>>;

function builtIn<T extends KubeObject>(
  apiVersion: string,
  kind: string,
  options: Pick<DeclareKindOptions, 'scope' | 'hasStatus'> = {},
): Kind<T> {
  return createKind({ ...splitApiVersion(apiVersion), kind, ...options }, true);
}

// Each name is both a kind and the type of its objects.

/** A ConfigMap, as the API server sends it. */
export type ConfigMap = Resource<models.V1ConfigMap>;
/** The kind, in `v1`. */
export const ConfigMap: Kind<ConfigMap> = builtIn('v1', 'ConfigMap', { hasStatus: false });

/** An Event, as the API server sends it. */
export type Event = Resource<models.CoreV1Event>;
/** The kind, in `v1`. */
export const Event: Kind<Event> = builtIn('v1', 'Event', { hasStatus: false });

/** A LimitRange, as the API server sends it. */
export type LimitRange = Resource<models.V1LimitRange>;
/** The kind, in `v1`. */
export const LimitRange: Kind<LimitRange> = builtIn('v1', 'LimitRange', { hasStatus: false });

/** A Namespace, as the API server sends it. */
export type Namespace = Resource<models.V1Namespace>;
/** The cluster-scoped kind, in `v1`. */
export const Namespace: Kind<Namespace> = builtIn('v1', 'Namespace', { scope: 'Cluster' });

/** A Node, as the API server sends it. */
export type Node = Resource<models.V1Node>;
/** The cluster-scoped kind, in `v1`. */
export const Node: Kind<Node> = builtIn('v1', 'Node', { scope: 'Cluster' });

/** A PersistentVolume, as the API server sends it. */
export type PersistentVolume = Resource<models.V1PersistentVolume>;
/** The cluster-scoped kind, in `v1`. */
export const PersistentVolume: Kind<PersistentVolume> = builtIn('v1', 'PersistentVolume', {
  scope: 'Cluster',
});

/** A PersistentVolumeClaim, as the API server sends it. */
export type PersistentVolumeClaim = Resource<models.V1PersistentVolumeClaim>;
/** The kind, in `v1`. */
export const PersistentVolumeClaim: Kind<PersistentVolumeClaim> = builtIn('v1', 'PersistentVolumeClaim');

/** A Pod, as the API server sends it. */
export type Pod = Resource<models.V1Pod>;
/** The kind, in `v1`. */
export const Pod: Kind<Pod> = builtIn('v1', 'Pod');

/** A ResourceQuota, as the API server sends it. */
export type ResourceQuota = Resource<models.V1ResourceQuota>;
/** The kind, in `v1`. */
export const ResourceQuota: Kind<ResourceQuota> = builtIn('v1', 'ResourceQuota');

/** A Secret, as the API server sends it. */
export type Secret = Resource<models.V1Secret>;
/** The kind, in `v1`. */
export const Secret: Kind<Secret> = builtIn('v1', 'Secret', { hasStatus: false });

/** A Service, as the API server sends it. */
export type Service = Resource<models.V1Service>;
/** The kind, in `v1`. */
export const Service: Kind<Service> = builtIn('v1', 'Service');

/** A ServiceAccount, as the API server sends it. */
export type ServiceAccount = Resource<models.V1ServiceAccount>;
/** The kind, in `v1`. */
export const ServiceAccount: Kind<ServiceAccount> = builtIn('v1', 'ServiceAccount', { hasStatus: false });

/** A DaemonSet, as the API server sends it. */
export type DaemonSet = Resource<models.V1DaemonSet>;
/** The kind, in `apps/v1`. */
export const DaemonSet: Kind<DaemonSet> = builtIn('apps/v1', 'DaemonSet');

/** A Deployment, as the API server sends it. */
export type Deployment = Resource<models.V1Deployment>;
/** The kind, in `apps/v1`. */
export const Deployment: Kind<Deployment> = builtIn('apps/v1', 'Deployment');

/** A ReplicaSet, as the API server sends it. */
export type ReplicaSet = Resource<models.V1ReplicaSet>;
/** The kind, in `apps/v1`. */
export const ReplicaSet: Kind<ReplicaSet> = builtIn('apps/v1', 'ReplicaSet');

/** A StatefulSet, as the API server sends it. */
export type StatefulSet = Resource<models.V1StatefulSet>;
/** The kind, in `apps/v1`. */
export const StatefulSet: Kind<StatefulSet> = builtIn('apps/v1', 'StatefulSet');

/** A HorizontalPodAutoscaler, as the API server sends it. */
export type HorizontalPodAutoscaler = Resource<models.V2HorizontalPodAutoscaler>;
/** The kind, in `autoscaling/v2`. */
export const HorizontalPodAutoscaler: Kind<HorizontalPodAutoscaler> = builtIn(
  'autoscaling/v2',
  'HorizontalPodAutoscaler',
);

/** A CronJob, as the API server sends it. */
export type CronJob = Resource<models.V1CronJob>;
/** The kind, in `batch/v1`. */
export const CronJob: Kind<CronJob> = builtIn('batch/v1', 'CronJob');

/** A Job, as the API server sends it. */
export type Job = Resource<models.V1Job>;
/** The kind, in `batch/v1`. */
export const Job: Kind<Job> = builtIn('batch/v1', 'Job');

/** A PodDisruptionBudget, as the API server sends it. */
export type PodDisruptionBudget = Resource<models.V1PodDisruptionBudget>;
/** The kind, in `policy/v1`. */
export const PodDisruptionBudget: Kind<PodDisruptionBudget> = builtIn('policy/v1', 'PodDisruptionBudget');

/** A MutatingWebhookConfiguration, as the API server sends it. */
export type MutatingWebhookConfiguration = Resource<models.V1MutatingWebhookConfiguration>;
/** The cluster-scoped kind, in `admissionregistration.k8s.io/v1`. */
export const MutatingWebhookConfiguration: Kind<MutatingWebhookConfiguration> = builtIn(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  { scope: 'Cluster', hasStatus: false },
);

/** A ValidatingWebhookConfiguration, as the API server sends it. */
export type ValidatingWebhookConfiguration = Resource<models.V1ValidatingWebhookConfiguration>;
/** The cluster-scoped kind, in `admissionregistration.k8s.io/v1`. */
export const ValidatingWebhookConfiguration: Kind<ValidatingWebhookConfiguration> = builtIn(
  'admissionregistration.k8s.io/v1',
  'ValidatingWebhookConfiguration',
  { scope: 'Cluster', hasStatus: false },
);

/** A CustomResourceDefinition, as the API server sends it. */
export type CustomResourceDefinition = Resource<models.V1CustomResourceDefinition>;
/** The cluster-scoped kind, in `apiextensions.k8s.io/v1`. */
export const CustomResourceDefinition: Kind<CustomResourceDefinition> = builtIn(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  { scope: 'Cluster' },
);

/** A Lease, as the API server sends it. */
export type Lease = Resource<models.V1Lease>;
/** The kind, in `coordination.k8s.io/v1`. */
export const Lease: Kind<Lease> = builtIn('coordination.k8s.io/v1', 'Lease', { hasStatus: false });

/** An EndpointSlice, as the API server sends it. */
export type EndpointSlice = Resource<models.V1EndpointSlice>;
/** The kind, in `discovery.k8s.io/v1`. */
export const EndpointSlice: Kind<EndpointSlice> = builtIn('discovery.k8s.io/v1', 'EndpointSlice', {
  hasStatus: false,
});

/** An Ingress, as the API server sends it. */
export type Ingress = Resource<models.V1Ingress>;
/** The kind, in `networking.k8s.io/v1`. */
export const Ingress: Kind<Ingress> = builtIn('networking.k8s.io/v1', 'Ingress');

/** A NetworkPolicy, as the API server sends it. */
export type NetworkPolicy = Resource<models.V1NetworkPolicy>;
/** The kind, in `networking.k8s.io/v1`. */
export const NetworkPolicy: Kind<NetworkPolicy> = builtIn('networking.k8s.io/v1', 'NetworkPolicy', {
  hasStatus: false,
});

/** A ClusterRole, as the API server sends it. */
export type ClusterRole = Resource<models.V1ClusterRole>;
/** The cluster-scoped kind, in `rbac.authorization.k8s.io/v1`. */
export const ClusterRole: Kind<ClusterRole> = builtIn('rbac.authorization.k8s.io/v1', 'ClusterRole', {
  scope: 'Cluster',
  hasStatus: false,
});

/** A ClusterRoleBinding, as the API server sends it. */
export type ClusterRoleBinding = Resource<models.V1ClusterRoleBinding>;
/** The cluster-scoped kind, in `rbac.authorization.k8s.io/v1`. */
export const ClusterRoleBinding: Kind<ClusterRoleBinding> = builtIn(
  'rbac.authorization.k8s.io/v1',
  'ClusterRoleBinding',
  { scope: 'Cluster', hasStatus: false },
);

/** A Role, as the API server sends it. */
export type Role = Resource<models.V1Role>;
/** The kind, in `rbac.authorization.k8s.io/v1`. */
export const Role: Kind<Role> = builtIn('rbac.authorization.k8s.io/v1', 'Role', { hasStatus: false });

/** A RoleBinding, as the API server sends it. */
export type RoleBinding = Resource<models.V1RoleBinding>;
/** The kind, in `rbac.authorization.k8s.io/v1`. */
export const RoleBinding: Kind<RoleBinding> = builtIn('rbac.authorization.k8s.io/v1', 'RoleBinding', {
  hasStatus: false,
});

/** A StorageClass, as the API server sends it. */
export type StorageClass = Resource<models.V1StorageClass>;
/** The cluster-scoped kind, in `storage.k8s.io/v1`. */
export const StorageClass: Kind<StorageClass> = builtIn('storage.k8s.io/v1', 'StorageClass', {
  scope: 'Cluster',
  hasStatus: false,
});

/** A VolumeAttachment, as the API server sends it. */
export type VolumeAttachment = Resource<models.V1VolumeAttachment>;
/** The cluster-scoped kind, in `storage.k8s.io/v1`. */
export const VolumeAttachment: Kind<VolumeAttachment> = builtIn('storage.k8s.io/v1', 'VolumeAttachment', {
  scope: 'Cluster',
});

/** A SelfSubjectReview, as the API server sends it. */
export type SelfSubjectReview = Resource<models.V1SelfSubjectReview>;
/** The cluster-scoped kind, in `authentication.k8s.io/v1`. */
export const SelfSubjectReview: Kind<SelfSubjectReview> = builtIn(
  'authentication.k8s.io/v1',
  'SelfSubjectReview',
  { scope: 'Cluster', hasStatus: false },
);

/** A TokenReview, as the API server sends it. */
export type TokenReview = Resource<models.V1TokenReview>;
/** The cluster-scoped kind, in `authentication.k8s.io/v1`. */
export const TokenReview: Kind<TokenReview> = builtIn('authentication.k8s.io/v1', 'TokenReview', {
  scope: 'Cluster',
  hasStatus: false,
});

/** A SubjectAccessReview, as the API server sends it. */
export type SubjectAccessReview = Resource<models.V1SubjectAccessReview>;
/** The cluster-scoped kind, in `authorization.k8s.io/v1`. */
export const SubjectAccessReview: Kind<SubjectAccessReview> = builtIn(
  'authorization.k8s.io/v1',
  'SubjectAccessReview',
  { scope: 'Cluster', hasStatus: false },
);
