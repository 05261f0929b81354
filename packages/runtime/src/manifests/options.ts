import type { RbacOptions } from './rbac';
import type { PodSpec, ResourceRequirements } from '../kind/built-in-parts';
import type { Manifest, ManifestMeta } from '../object/object';
import type { TimingOptions } from '../time/timing';

/** The template of a manager's pods. */
export interface PodTemplate {
  readonly metadata: ManifestMeta;
  readonly spec: PodSpec;
}

/** Those that `createManager` has too must be the same there, so keep them in one object and spread it into both. */
export interface ManifestsOptions extends Omit<RbacOptions, 'admission'> {
  /** Of the Deployment. */
  readonly name: string;
  /** Also names the roles. Default: `name`. */
  readonly serviceAccountName?: string;
  /** Over the default ones, on every object. They select the pods, so they cannot change later. */
  readonly labels?: Readonly<Record<string, string>>;
  readonly namespace: string;
  /** Its `USER` must be a number other than 0, and it must work on a read-only root filesystem. */
  readonly image: string;
  readonly imagePullSecrets?: readonly string[];
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Default: 2 with `leaderElection`. Without it, no more than 1 is accepted. */
  readonly replicas?: number;
  /** Default: requests of 100m and 128Mi, and a limit of 512Mi. */
  readonly resources?: ResourceRequirements;
  /** Default: those of the kinds from `defineKind` that a controller is `for` or `owns`. */
  readonly crds?: readonly Manifest[];
  /** Changes the pod. Its first container is the manager's, and the labels that select it stay. */
  readonly pod?: (pod: PodTemplate) => PodTemplate;
  /** As given to the manager. The pod's grace period follows from it. */
  readonly timing?: TimingOptions;
  /** As given to the manager. Without it there are no probes. */
  readonly health?: { readonly address: string };
  /** As given to the manager. The container's port is named `metrics`. */
  readonly metrics?: { readonly address: string; readonly authorize?: boolean };
}
