import type {
  Controllers,
  CustomResourceDefinition,
  DefinedKind,
  Manifest,
  PodTemplate,
  Webhook,
} from '@evenkeel/runtime';
import type { Static, TObject } from '@sinclair/typebox';
import type { CommonSettings } from '../settings/common';
import type { Variables } from '../settings/settings';

/** Where and how an operator is running. */
export interface OperatorContext {
  /** The operator's own. */
  readonly namespace: string;
  /** The process's variables. Empty under `manifests` and in a test cluster. */
  readonly env: Variables;
  /** Under `dev`, where no container runs. */
  readonly isDev: boolean;
}

/** A value, or a function that makes it from the options. Every command calls it, so it should start nothing. */
export type FromOptions<T, Options> = T | ((options: Options, context: OperatorContext) => T);

/** All that there is to say about an operator. Its command line, manifests and tests follow from it. */
export interface OperatorDefinition<Schema extends TObject> {
  /** A DNS label. It names the command, the Deployment, the Lease and the default namespace. */
  readonly name: string;
  /** For `--version`, and the default tag of its image. */
  readonly version?: string;
  readonly description?: string;
  /** Each becomes a key of the config file. Text, numbers, booleans and lists of them also get a flag and a variable. */
  readonly options?: Schema;
  readonly controllers: FromOptions<Controllers, Static<Schema>>;
  readonly webhooks?: FromOptions<readonly Webhook[], Static<Schema>>;
  /** The CRDs that it ships. Default: the kinds from `defineKind` that a controller is `for` or `owns`. */
  readonly crds?: FromOptions<readonly (DefinedKind | Manifest<CustomResourceDefinition>)[], Static<Schema>>;
  /** Changes the pod that `manifests` prints. The operator's container is the first. */
  readonly pod?: (pod: PodTemplate, options: Static<Schema>) => PodTemplate;
  /** Other defaults for any setting. They may depend on what was given, and on whether it runs in a pod. */
  readonly defaults?: (
    given: Partial<Static<Schema> & CommonSettings>,
    place: { readonly env: Variables; readonly podNamespace: string | undefined },
  ) => Partial<Static<Schema> & CommonSettings>;
}

/** What an operator consists of, once its options are known. */
export interface OperatorParts {
  readonly controllers: Controllers;
  readonly webhooks: readonly Webhook[];
  readonly crds: readonly Manifest<CustomResourceDefinition>[];
  /** Those of the CRDs that are from `defineKind`. Only the kind knows the versions beside the stored one. */
  readonly kinds: readonly DefinedKind[];
}
