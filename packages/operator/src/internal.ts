// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export { certificateController, type CertificateSetup } from './certificates/certificate-controller';
export { issueCertificate } from './certificates/issue';
export { NO_EXPIRY, readStored, secretFor, splitPem, type StoredCertificates } from './certificates/stored';
export {
  bundlesIn,
  isTrusted,
  type Registration,
  STAGING_MS,
  trustBundle,
  trusting,
} from './certificates/trust';
export { addClusterFlags, kubeConfigOf, podNamespace } from './command-line/cluster';
export { type Host, oneLine, type Output, wrap } from './command-line/host';
export { runCommandLine, runProcess } from './command-line/program';
export { addSettingFlags } from './command-line/setting-flags';
export { defined } from './define-operator';
export type { DefinedOperator, Flags } from './definition/defined-operator';
export { type Expectation, type Row, rowName } from './dev/board';
export { addDevCommand } from './dev/dev-command';
export { readSampleFile } from './dev/samples';
export type { Demo, Stage } from './dev/session';
export { shellWord } from './command-line/shell-word';
export { addExplainCommand } from './explain/explain-command';
export { ExplainedManager } from './explain/explained-manager';
export { installationOf } from './manifests/installation';
export { addManifestsCommand, type InstallationFlags } from './manifests/manifests-command';
export { type UserResources, userRoles } from './manifests/user-roles';
export { addRunCommand } from './run/run-command';
export { commonSchema, MAX_SHARDS, oneOf } from './settings/common';
export { checkName, type Settings } from './settings/settings';
export { toggle } from './settings/text-form';
export { describeTarget, formatStep, remove } from './uninstall/removal';
