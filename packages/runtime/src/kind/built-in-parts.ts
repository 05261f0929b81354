import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import type { Wire } from '../object/wire';

// The parts of built-in kinds that controllers build most. Any other is `Wire<V1Name>`.

export type Affinity = Wire<models.V1Affinity>;
export type Container = Wire<models.V1Container>;
export type ContainerPort = Wire<models.V1ContainerPort>;
export type ContainerStatus = Wire<models.V1ContainerStatus>;
export type EnvFromSource = Wire<models.V1EnvFromSource>;
export type EnvVar = Wire<models.V1EnvVar>;
export type PodSecurityContext = Wire<models.V1PodSecurityContext>;
export type PodSpec = Wire<models.V1PodSpec>;
export type PodTemplateSpec = Wire<models.V1PodTemplateSpec>;
export type PolicyRule = Wire<models.V1PolicyRule>;
export type ResourceRequirements = Wire<models.V1ResourceRequirements>;
export type SecurityContext = Wire<models.V1SecurityContext>;
export type ServicePort = Wire<models.V1ServicePort>;
export type Taint = Wire<models.V1Taint>;
export type Toleration = Wire<models.V1Toleration>;
export type Volume = Wire<models.V1Volume>;
export type VolumeMount = Wire<models.V1VolumeMount>;
