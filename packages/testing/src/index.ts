// Start with `createTestCluster`. Importing this module adds the matchers to a global `expect`, if there is one.
import './matchers/register';

// The cluster
export { createTestCluster, type TestCluster } from './test-cluster';
export type { OperatorUnderTest, TestClusterOptions } from './setup/assemble';
export { type KindSource, readCrds } from './setup/kinds';
export type { Authorizer, User } from './admission/reviews';
export type { Containers } from './server/containers';
export type { SeedOptions } from './setup/seed';
export type { WorkloadFailure } from './setup/workload-status';
export type { RunOptions } from './driver/driver';
export type { ReconcileOptions } from './driver/reconcile-once';
export { type AllowedErrors, NotSettledError, ReconcileError } from './driver/mistakes';

// Faults and history
export type { FaultOptions, Fault } from './faults/faults';
export type { LogEntry, ReconcileRecord, Write } from './history/history';
export type { RequestPattern } from './history/request-pattern';

// Checks
export {
  checkCrashSafety,
  type CrashSafetyOptions,
  type CrashSafetyReport,
  NotCrashSafeError,
} from './checks/crash-safety';
export { checkRaces, RaceError, type RaceOptions, type RaceReport } from './races/check-races';
export type { Scenario, ScenarioTools } from './checks/scenario';
export { checkConversion, type ConversionCheckOptions, LossyConversionError } from './checks/conversion';
export { NotIdempotentError } from './driver/idempotence';

// Matchers
export {
  type ConditionPattern,
  type EventPattern,
  type LogPattern,
  matchers,
  type TextPattern,
} from './matchers/matchers';
export type { ClusterMatchers } from './matchers/register';
