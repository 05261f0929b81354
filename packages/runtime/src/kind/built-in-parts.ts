import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import type { Wire } from '../object/wire';

// The parts of built-in kinds that controllers build most. Any other is `Wire<V1Name>`.

/** A pod's `affinity`. */
export type Affinity = Wire<models.V1Affinity>;
/** One of a pod's `containers` or `initContainers`. */
export type Container = Wire<models.V1Container>;
/** One of a container's `ports`. */
export type ContainerPort = Wire<models.V1ContainerPort>;
/** One of a pod's `containerStatuses`. */
export type ContainerStatus = Wire<models.V1ContainerStatus>;
/** One entry of a container's `envFrom`. */
export type EnvFromSource = Wire<models.V1EnvFromSource>;
/** One entry of a container's `env`. */
export type EnvVar = Wire<models.V1EnvVar>;
/** A pod's `securityContext`. */
export type PodSecurityContext = Wire<models.V1PodSecurityContext>;
/** A pod's `spec`. */
export type PodSpec = Wire<models.V1PodSpec>;
/** A workload's `template`. */
export type PodTemplateSpec = Wire<models.V1PodTemplateSpec>;
/** One of a role's `rules`. */
export type PolicyRule = Wire<models.V1PolicyRule>;
/** A container's `resources`. */
export type ResourceRequirements = Wire<models.V1ResourceRequirements>;
/** A container's `securityContext`. */
export type SecurityContext = Wire<models.V1SecurityContext>;
/** One of a Service's `ports`. */
export type ServicePort = Wire<models.V1ServicePort>;
/** One of a node's `taints`. */
export type Taint = Wire<models.V1Taint>;
/** One of a pod's `tolerations`. */
export type Toleration = Wire<models.V1Toleration>;
/** One of a pod's `volumes`. */
export type Volume = Wire<models.V1Volume>;
/** One of a container's `volumeMounts`. */
export type VolumeMount = Wire<models.V1VolumeMount>;

// Ports have this type. Without a name for it here, declarations that others infer would point into our node_modules.
export type { IntOrString } from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
