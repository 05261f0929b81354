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

export type ConfigMap = Resource<models.V1ConfigMap>;
export const ConfigMap: Kind<ConfigMap> = builtIn('v1', 'ConfigMap', { hasStatus: false });

export type Event = Resource<models.CoreV1Event>;
export const Event: Kind<Event> = builtIn('v1', 'Event', { hasStatus: false });

export type LimitRange = Resource<models.V1LimitRange>;
export const LimitRange: Kind<LimitRange> = builtIn('v1', 'LimitRange', { hasStatus: false });

export type Namespace = Resource<models.V1Namespace>;
export const Namespace: Kind<Namespace> = builtIn('v1', 'Namespace', { scope: 'Cluster' });

export type Node = Resource<models.V1Node>;
export const Node: Kind<Node> = builtIn('v1', 'Node', { scope: 'Cluster' });

export type PersistentVolume = Resource<models.V1PersistentVolume>;
export const PersistentVolume: Kind<PersistentVolume> = builtIn('v1', 'PersistentVolume', {
  scope: 'Cluster',
});

export type PersistentVolumeClaim = Resource<models.V1PersistentVolumeClaim>;
export const PersistentVolumeClaim: Kind<PersistentVolumeClaim> = builtIn('v1', 'PersistentVolumeClaim');

export type Pod = Resource<models.V1Pod>;
export const Pod: Kind<Pod> = builtIn('v1', 'Pod');

export type ResourceQuota = Resource<models.V1ResourceQuota>;
export const ResourceQuota: Kind<ResourceQuota> = builtIn('v1', 'ResourceQuota');

export type Secret = Resource<models.V1Secret>;
export const Secret: Kind<Secret> = builtIn('v1', 'Secret', { hasStatus: false });

export type Service = Resource<models.V1Service>;
export const Service: Kind<Service> = builtIn('v1', 'Service');

export type ServiceAccount = Resource<models.V1ServiceAccount>;
export const ServiceAccount: Kind<ServiceAccount> = builtIn('v1', 'ServiceAccount', { hasStatus: false });

export type DaemonSet = Resource<models.V1DaemonSet>;
export const DaemonSet: Kind<DaemonSet> = builtIn('apps/v1', 'DaemonSet');

export type Deployment = Resource<models.V1Deployment>;
export const Deployment: Kind<Deployment> = builtIn('apps/v1', 'Deployment');

export type ReplicaSet = Resource<models.V1ReplicaSet>;
export const ReplicaSet: Kind<ReplicaSet> = builtIn('apps/v1', 'ReplicaSet');

export type StatefulSet = Resource<models.V1StatefulSet>;
export const StatefulSet: Kind<StatefulSet> = builtIn('apps/v1', 'StatefulSet');

export type HorizontalPodAutoscaler = Resource<models.V2HorizontalPodAutoscaler>;
export const HorizontalPodAutoscaler: Kind<HorizontalPodAutoscaler> = builtIn(
  'autoscaling/v2',
  'HorizontalPodAutoscaler',
);

export type CronJob = Resource<models.V1CronJob>;
export const CronJob: Kind<CronJob> = builtIn('batch/v1', 'CronJob');

export type Job = Resource<models.V1Job>;
export const Job: Kind<Job> = builtIn('batch/v1', 'Job');

export type PodDisruptionBudget = Resource<models.V1PodDisruptionBudget>;
export const PodDisruptionBudget: Kind<PodDisruptionBudget> = builtIn('policy/v1', 'PodDisruptionBudget');

export type MutatingWebhookConfiguration = Resource<models.V1MutatingWebhookConfiguration>;
export const MutatingWebhookConfiguration: Kind<MutatingWebhookConfiguration> = builtIn(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  { scope: 'Cluster', hasStatus: false },
);

export type ValidatingWebhookConfiguration = Resource<models.V1ValidatingWebhookConfiguration>;
export const ValidatingWebhookConfiguration: Kind<ValidatingWebhookConfiguration> = builtIn(
  'admissionregistration.k8s.io/v1',
  'ValidatingWebhookConfiguration',
  { scope: 'Cluster', hasStatus: false },
);

export type CustomResourceDefinition = Resource<models.V1CustomResourceDefinition>;
export const CustomResourceDefinition: Kind<CustomResourceDefinition> = builtIn(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  { scope: 'Cluster' },
);

export type Lease = Resource<models.V1Lease>;
export const Lease: Kind<Lease> = builtIn('coordination.k8s.io/v1', 'Lease', { hasStatus: false });

export type EndpointSlice = Resource<models.V1EndpointSlice>;
export const EndpointSlice: Kind<EndpointSlice> = builtIn('discovery.k8s.io/v1', 'EndpointSlice', {
  hasStatus: false,
});

export type Ingress = Resource<models.V1Ingress>;
export const Ingress: Kind<Ingress> = builtIn('networking.k8s.io/v1', 'Ingress');

export type NetworkPolicy = Resource<models.V1NetworkPolicy>;
export const NetworkPolicy: Kind<NetworkPolicy> = builtIn('networking.k8s.io/v1', 'NetworkPolicy', {
  hasStatus: false,
});

export type ClusterRole = Resource<models.V1ClusterRole>;
export const ClusterRole: Kind<ClusterRole> = builtIn('rbac.authorization.k8s.io/v1', 'ClusterRole', {
  scope: 'Cluster',
  hasStatus: false,
});

export type ClusterRoleBinding = Resource<models.V1ClusterRoleBinding>;
export const ClusterRoleBinding: Kind<ClusterRoleBinding> = builtIn(
  'rbac.authorization.k8s.io/v1',
  'ClusterRoleBinding',
  { scope: 'Cluster', hasStatus: false },
);

export type Role = Resource<models.V1Role>;
export const Role: Kind<Role> = builtIn('rbac.authorization.k8s.io/v1', 'Role', { hasStatus: false });

export type RoleBinding = Resource<models.V1RoleBinding>;
export const RoleBinding: Kind<RoleBinding> = builtIn('rbac.authorization.k8s.io/v1', 'RoleBinding', {
  hasStatus: false,
});

export type StorageClass = Resource<models.V1StorageClass>;
export const StorageClass: Kind<StorageClass> = builtIn('storage.k8s.io/v1', 'StorageClass', {
  scope: 'Cluster',
  hasStatus: false,
});

export type VolumeAttachment = Resource<models.V1VolumeAttachment>;
export const VolumeAttachment: Kind<VolumeAttachment> = builtIn('storage.k8s.io/v1', 'VolumeAttachment', {
  scope: 'Cluster',
});

export type SelfSubjectReview = Resource<models.V1SelfSubjectReview>;
export const SelfSubjectReview: Kind<SelfSubjectReview> = builtIn(
  'authentication.k8s.io/v1',
  'SelfSubjectReview',
  { scope: 'Cluster', hasStatus: false },
);

export type TokenReview = Resource<models.V1TokenReview>;
export const TokenReview: Kind<TokenReview> = builtIn('authentication.k8s.io/v1', 'TokenReview', {
  scope: 'Cluster',
  hasStatus: false,
});

export type SubjectAccessReview = Resource<models.V1SubjectAccessReview>;
export const SubjectAccessReview: Kind<SubjectAccessReview> = builtIn(
  'authorization.k8s.io/v1',
  'SubjectAccessReview',
  { scope: 'Cluster', hasStatus: false },
);
