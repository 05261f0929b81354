// Start with `defineController` and `createManager`.

// Controllers
export { defineController } from './definition/controller';
export type { Controller, ControllerDefinition, Controllers, Finalizer, Task } from './definition/controller';
export type {
  CleanupResult,
  PruneOptions,
  ReconcileContext,
  ReconcileResult,
  StatusOf,
  TaskContext,
} from './definition/context';
export type { EventRecorder } from './events/event-sink';
export type { AccessRule } from './definition/declarations';
export { type KindAccess, type SubresourceAccess, UndeclaredAccessError } from './access/declared-access';
export { MissingPermissionError } from './access/permission-monitor';
export { type Rbac, rbacFor, type RbacOptions } from './manifests/rbac';

// The manager
export { createManager, type Manager, type ManagerOptions, type MetricsOptions } from './manager/manager';
export { manifestsFor } from './manifests/manifests';
export type { ManifestsOptions, PodTemplate } from './manifests/options';
export type { HealthCheck, HealthReport } from './manager/health';
export type * from './explain/explanation';
export type { LeaderElectionOptions } from './election/lease-settings';
export type { Leadership } from './election/host-election';
export { ListenError, type TlsFiles, type TlsSource } from './server/http-server';
export { createLogger, type LogFields, type Logger, type LoggerOptions, type LogLevel } from './log/logger';
export { messageOf } from './log/error-message';
export type { MetricOptions, Metrics } from './metrics/metrics';
export { type Clock, sleep } from './time/clock';
export type { TimingOptions } from './time/timing';
export { type RemovedCondition, replacingStatus, type StatusUpdate } from './definition/status-update';

// Admission
export { defineMutator, defineValidator, DeniedError } from './admission/webhook';
export type { MutatorDefinition, ValidatorDefinition, Webhook } from './admission/webhook';
export type { AdmissionContext, AdmissionRequest, AdmissionUser, ConnectOptions } from './admission/request';
export { type WebhookConfigurationOptions, webhookConfigurationsFor } from './admission/configurations';
export type { AdmissionOptions } from './admission/admission-server';

// The cache
export {
  type Cache,
  type CacheListOptions,
  NotCachedError,
  type ObjectChange,
  type ObservableCache,
} from './cache/cache';
export { defineIndex, type Index } from './cache/index-definition';
export { own } from './cache/own';
export { defineView, type Source, type View, type ViewOptions } from './cache/view';

// The client
export type * from './client/client';
export { type ClientOptions, createClient, type StandaloneClient } from './client/create-client';
export {
  AlreadyExistsError,
  AlreadyOwnedError,
  ApiError,
  ConflictError,
  ConnectionError,
  type ErrorCause,
  EvictionRefusedError,
  ForbiddenError,
  ImmutableFieldError,
  InvalidError,
  NotFoundError,
  TerminalError,
  TimeoutError,
} from './errors';
export { readYaml, type ReadYamlOptions } from './codec/read-yaml';
export type { YamlLimits } from './codec/yaml-parser';
export { toYaml } from './codec/yaml-writer';
export {
  KubeConfigError,
  type KubeConfigLike,
  loadKubeConfig,
  type LoadKubeConfigOptions,
} from './kubeconfig/kube-config';

// Kinds and objects
export * from './kind/built-in';
export type * from './kind/built-in-parts';
export { declareKind, type DeclareKindOptions, type Kind, type ObjectOf } from './kind/kind';
export type { ScalePaths } from './kind/scale';
export {
  type Converted,
  defineKind,
  type DefinedKind,
  type DefineKindOptions,
  type PrinterColumn,
  type VersionedKind,
  type VersionOptions,
} from './kind/define-kind';
export { isRolledOut } from './kind/rollout';
export type { Static } from '@sinclair/typebox';
export { Type } from './kind/schema-types';
export { Schemas } from './kind/schemas';
export {
  isManifest,
  keyOf,
  type KubeObject,
  type Manifest,
  type ManifestMeta,
  type ObjectMeta,
  type ObjectName,
  type ObjectRef,
  type Stored,
} from './object/object';
export {
  controllerOf,
  controllerReference,
  isOwnedBy,
  ownerReference,
  type OwnerReference,
} from './object/owner';
export { fromModel, toModel } from './kind/models';
export type { DeepReadonly, Wire } from './object/wire';

// Values
export {
  isList,
  isRecord,
  jsonEqual,
  jsonHash,
  type JsonRecord,
  listAt,
  stringAt,
  valueAt,
} from './object/json';
export type { FieldSelector } from './selector/fields';
export { isLabelValue, type Labels, type LabelSelector, matchesLabels } from './selector/labels';
export {
  type Condition,
  Conditions,
  findCondition,
  isConditionTrue,
  setCondition,
  withCondition,
} from './value/condition';
export { type Duration, formatDuration, parseDuration } from './value/duration';
export { Quantity } from './value/quantity';
export { formatTime } from './value/timestamp';
