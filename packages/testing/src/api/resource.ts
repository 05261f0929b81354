import type { JsonRecord, Kind, KubeObject } from '@evenkeel/runtime';
import type { Schema } from '../schema/schema';

/** As a CRD gives them. */
export interface ScalePaths {
  readonly specReplicasPath: string;
  readonly statusReplicasPath: string;
  readonly labelSelectorPath?: string;
}

/** How one kind differs from the rest. */
export interface Behaviour {
  readonly schema: Schema;
  /** The fields whose change raises `generation`. Without them, objects have none. */
  readonly generationOf?: (object: KubeObject) => unknown;
  /** Defaults that depend on other fields, as a merge patch. */
  readonly complete?: (object: KubeObject, old: KubeObject | undefined) => JsonRecord;
  /** The structs that Go always holds, so that nobody comes to own them by creating an object. */
  readonly blank?: JsonRecord;
  /** The status of a new object. */
  readonly initialStatus?: (object: KubeObject) => JsonRecord;
  /** What is wrong with an object, each as `path: cause`. */
  readonly validate?: (object: KubeObject) => string[];
  /** The dotted paths that an update of this object may not change. */
  readonly immutable?: (old: KubeObject) => readonly string[];
  /** Default: a DNS subdomain. */
  readonly namePattern?: RegExp;
  /** For field selectors, besides the name and the namespace. */
  readonly selectableFields?: readonly string[];
  readonly scale?: ScalePaths;
}

/** A kind that the server serves, at one version. */
export interface Resource extends Behaviour {
  readonly kind: Kind;
}

export function subresourcesOf({ kind, scale }: Resource): string[] {
  return [
    ...(kind.hasStatus ? ['status'] : []),
    ...(scale ? ['scale'] : []),
    ...(kind.builtIn && kind.kind === 'Pod' ? ['eviction', 'log', 'exec'] : []),
  ];
}
