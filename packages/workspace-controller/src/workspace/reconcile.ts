import {
  Annotation,
  DevWorkspace,
  type DevWorkspaceRouting,
  type EffectiveConfig,
  Label,
  type NamespaceSettings,
} from '@evenkeel/devworkspace-api';
import { isRestricted, namespaceSettings, type WorkspaceStatus } from '@evenkeel/devworkspace-api/internal';
import {
  type Cache,
  type Client,
  type ConfigMap,
  controllerOf,
  type Deployment,
  type JsonRecord,
  type KubeObject,
  type Manifest,
  type MutatingWebhookConfiguration,
  type PersistentVolumeClaim,
  type ReconcileContext,
  replacingStatus,
} from '@evenkeel/runtime';
import { type ExternalConfig, externalConfigOf } from '../cluster/external-config';
import { hasEnded, type WorkspacePod, workspacePods } from '../cluster/pods';
import { claims, configMaps, deployments, mutatingWebhooks, namespaces, routings } from '../cluster/views';
import { countTransition } from '../status/metrics';
import { Progress } from '../status/steps';
import { readRecord, type StorageRecord, withRecord } from '../status/storage-record';
import type { Setup } from './setup';

export type Context = ReconcileContext<DevWorkspace>;

/** One reconcile of one workspace: what its steps share. */
export class Reconcile {
  readonly cache: Cache;
  readonly client: Client;
  readonly namespace: string;
  /** With the workspace's own configuration layered on top. */
  readonly config: EffectiveConfig;
  readonly progress = new Progress();
  /** Where its files are. Undefined until its first start. Only `record` changes it. */
  storage: StorageRecord | undefined;
  /** Follows the reconcile's own writes, and always has the id in its status. */
  workspace: DevWorkspace & { readonly status: WorkspaceStatus };
  /** Set while the status is only assumed. */
  private onWritten: (() => void) | undefined;

  constructor(
    workspace: DevWorkspace,
    readonly id: string,
    readonly context: Context,
    readonly setup: Setup,
  ) {
    this.cache = context.cache;
    this.client = context.client;
    this.namespace = workspace.metadata.namespace ?? '';
    this.workspace = { ...workspace, status: { ...workspace.status, devworkspaceId: id } };
    this.storage = readRecord(workspace);
    this.config = this.configOf(workspace, (warning) => this.progress.warn(warning));
  }

  get status(): WorkspaceStatus {
    return this.workspace.status;
  }

  get now(): number {
    return this.context.clock.now();
  }

  /** Whether it has been Running since it was last started. */
  get hasRun(): boolean {
    return this.status.phase === 'Running' || this.annotation(Annotation.startedAt) !== undefined;
  }

  get isRestricted(): boolean {
    return isRestricted(this.workspace.metadata);
  }

  /** Admission's mutating webhooks, if they are registered. */
  get registration(): MutatingWebhookConfiguration | undefined {
    return this.cache.list(mutatingWebhooks)[0];
  }

  get routingClass(): string {
    const own = this.workspace.spec?.routingClass ?? '';
    return own === '' ? this.config.routing.defaultRoutingClass : own;
  }

  /** Selects the workspace's objects in the cache. */
  get selector(): { readonly namespace: string; readonly labels: Readonly<Record<string, string>> } {
    return { namespace: this.namespace, labels: { [Label.id]: this.id } };
  }

  /** Names an object in the workspace's namespace. */
  named(name: string): { readonly name: string; readonly namespace: string } {
    return { name, namespace: this.namespace };
  }

  annotation(key: string): string | undefined {
    return this.workspace.metadata.annotations?.[key];
  }

  /** What goes by the workspace's id may be another workspace's, such as one that has just been deleted. */
  isOthers(object: Manifest): boolean {
    const { uid } = this.workspace.metadata;
    return (controllerOf(object)?.uid ?? uid) !== uid;
  }

  deployment(): Deployment | undefined {
    const deployment = this.cache.get(deployments, this.named(this.id));
    return deployment && !this.isOthers(deployment) ? deployment : undefined;
  }

  routing(): DevWorkspaceRouting | undefined {
    return this.cache.get(routings, this.named(`routing-${this.id}`));
  }

  metadataConfigMap(): ConfigMap | undefined {
    return this.cache.get(configMaps, this.named(`${this.id}-metadata`));
  }

  claim(name: string): PersistentVolumeClaim | undefined {
    return this.cache.get(claims, this.named(name));
  }

  namespaceObject(): KubeObject | undefined {
    return this.cache.get(namespaces, { name: this.namespace });
  }

  /** Throws if the namespace has several such ConfigMaps, or a bad value in one. */
  namespaceSettings(): NamespaceSettings {
    const labels = { [Label.namespacedConfig]: 'true' };
    return namespaceSettings(this.cache.list(configMaps, { namespace: this.namespace, labels }));
  }

  /** The pods of its Deployment that may still be writing, even while they are being deleted. */
  livePods(): WorkspacePod[] {
    return this.cache
      .list(workspacePods, this.selector)
      .filter((pod) => pod.metadata.labels?.[Label.name] !== undefined && !pod.job && !hasEnded(pod));
  }

  /** The namespace's other workspaces that are not being deleted. */
  neighbours(): DevWorkspace[] {
    return this.cache
      .list(DevWorkspace, { namespace: this.namespace })
      .filter(({ metadata }) => metadata.uid !== this.workspace.metadata.uid && !metadata.deletionTimestamp);
  }

  /** Whether the configuration's template stands in for the workspace's own. */
  get usesDefaultTemplate(): boolean {
    return !!this.config.workspace.defaultTemplate && !this.workspace.spec?.template?.components?.length;
  }

  get globalConfig(): EffectiveConfig {
    return this.setup.configuration.read(this.cache);
  }

  /** The configuration that the workspace names. */
  get external(): ExternalConfig {
    return externalConfigOf(this.workspace, this.cache, this.setup.configuration);
  }

  configOf(workspace: DevWorkspace, warn?: (warning: string) => void): EffectiveConfig {
    const { object, isTrusted, problem } = externalConfigOf(workspace, this.cache, this.setup.configuration);
    if (problem) warn?.(`Error applying external DevWorkspace-Operator configuration: ${problem}`);
    return this.setup.configuration.read(this.cache, object?.config, isTrusted);
  }

  async save(status: WorkspaceStatus): Promise<void> {
    await this.write(replacingStatus(this.status, status));
    countTransition(this.context.metrics, this.workspace, status, this.routingClass);
    this.workspace = { ...this.workspace, status };
  }

  /** For a first status, which is about to be replaced. It is written only if that is delayed. */
  assume(status: WorkspaceStatus): void {
    const before = this.workspace;
    this.onWritten = () => countTransition(this.context.metrics, before, status, this.routingClass);
    this.workspace = { ...before, status };
  }

  /** Call it before a step that may take long or fail. */
  async saveAssumed(): Promise<void> {
    if (this.onWritten) await this.saveRecord();
  }

  /** The record is saved with the next status. */
  record(storage: StorageRecord): void {
    this.storage = storage;
    this.workspace = { ...this.workspace, status: withRecord(this.status, storage, this.now) };
  }

  /** Call it before a step that the record must not lag behind. It writes only if the record does. */
  saveRecord(): Promise<void> {
    return this.write(this.status);
  }

  /** Sets annotations, or removes those given as null, and patches the spec, in one write if any is needed. */
  async edit(annotations: Readonly<Record<string, string | null>>, spec?: JsonRecord): Promise<void> {
    const changes = Object.entries(annotations).filter(
      ([key, value]) => (this.annotation(key) ?? null) !== value,
    );
    if (changes.length === 0 && !spec) return;
    const { uid } = this.workspace.metadata;
    const patch = { metadata: { uid, annotations: Object.fromEntries(changes) }, spec };
    const { metadata } = await this.client.patch(DevWorkspace, this.workspace, patch);
    this.workspace = {
      ...this.workspace,
      metadata: { ...this.workspace.metadata, annotations: metadata.annotations },
    };
  }

  private async write(update: Parameters<Context['saveStatus']>[0]): Promise<void> {
    await this.context.saveStatus(update);
    this.onWritten?.();
    this.onWritten = undefined;
  }
}
