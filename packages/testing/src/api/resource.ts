import type { JsonRecord, Kind, KubeObject } from '@evenkeel/runtime';
import type { Check } from '../rules/rules';
import type { Schema } from '../schema/schema';
import type { ServedKind } from '../storage/store';

/** As a CRD gives them. */
export interface ScalePaths {
  readonly specReplicasPath: string;
  readonly statusReplicasPath: string;
  readonly labelSelectorPath?: string;
}

/** The other objects of the cluster. */
export interface Stored {
  list(kind: Kind): KubeObject[];
}

/** How one kind differs from the rest. */
export interface Behaviour {
  /** The fields whose change raises `generation`. Without them, objects have none. */
  readonly generationOf?: (object: KubeObject) => unknown;
  /** What the server adds last, and which therefore nobody owns, as a merge patch. It may refuse the write. */
  readonly prepare?: (
    object: KubeObject,
    old: KubeObject | undefined,
    stored: Stored,
    isDryRun?: boolean,
  ) => JsonRecord;
  /** The structs that Go always holds, so that nobody comes to own them by creating an object. */
  readonly blank?: () => unknown;
  /** The status of a new object. */
  readonly initialStatus?: (object: KubeObject) => unknown;
  /** What is wrong with a new or changed object, each as `path: cause`. */
  readonly validate?: (object: KubeObject, old: KubeObject | undefined) => string[];
  /** Default: it must be a DNS subdomain. */
  readonly checkName?: Check;
  readonly isNameOptional?: boolean;
  /** An update must carry a `resourceVersion`. */
  readonly needsVersion?: boolean;
  /** For field selectors, besides the name and the namespace. */
  readonly selectableFields?: readonly string[];
  readonly scale?: ScalePaths;
}

/** A kind that the server serves, at one version. */
export interface Resource extends Behaviour {
  readonly kind: ServedKind;
  readonly schema: Schema;
  /** Sent with each answer, if the version is deprecated. */
  readonly warning?: string;
}

export function subresourcesOf({ kind, scale }: Resource): string[] {
  return [
    ...(kind.hasStatus ? ['status'] : []),
    ...(scale ? ['scale'] : []),
    ...(kind.builtIn && kind.kind === 'Pod' ? ['eviction', 'log', 'exec'] : []),
  ];
}
