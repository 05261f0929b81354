import type { LocalCluster } from '@evenkeel/local-cluster';
import type { Expectation, Host, Row, Stage } from '@evenkeel/operator/internal';
import type { Controller, Controllers, CustomResourceDefinition, Manifest } from '@evenkeel/runtime';
import type { Options } from '../options/options';

/** What a controller's options are made from. */
export interface Wiring {
  /** The operator's own. */
  readonly namespace: string;
  /** The manager's ServiceAccount. */
  readonly managerAccount: string;
  /** All that run in this process. */
  readonly controllers?: readonly CatalogEntry[];
  /** The config file, with the flags laid over it. */
  readonly config: Options;
  readonly env: Host['env'];
  /** Under `dev`, where no container runs and host names are made up. */
  readonly isSimulated?: boolean;
}

/** A controller's part in `dev`. */
export interface Demo {
  /** Runs first, for the controller that makes what the others need. */
  install?(cluster: LocalCluster, stage: Stage): Promise<void>;
  /** Runs once the operator's namespace exists, and before any controller's samples are made. */
  prepare?(cluster: LocalCluster, wiring: Wiring, stage: Stage): Promise<void>;
  /** Makes the samples, and tells how each is meant to end. */
  apply(cluster: LocalCluster, wiring: Wiring): Promise<Expectation[]>;
  /** A controller that writes nothing, and reports the state of the samples and of the user's own objects. */
  observer(report: (row: Row) => void): Controller;
  /** Commands for the user to try. */
  readonly suggestions: readonly string[];
}

/** All that the commands know about one name in `--controllers`. */
export interface CatalogEntry {
  readonly name: string;
  create(wiring: Wiring): Controllers;
  crds(): Manifest<CustomResourceDefinition>[];
  readonly demo: Demo;
}
