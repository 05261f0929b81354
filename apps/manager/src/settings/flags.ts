import { type Command, InvalidArgumentError, Option } from 'commander';
import { CONTROLLER_NAMES } from '../controllers/catalog';
import { type ConfigFile, LOG_FORMATS, LOG_LEVELS, MAX_SHARDS } from '../config-file/config-file';

/** What commander makes of the flags below. A flag that was not given is absent. */
export interface Flags extends ConfigFile {
  readonly config?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
  // The DevWorkspace Operator's
  readonly metricsAddr?: string;
  readonly enableLeaderElection?: boolean;
}

export function list(value: string, earlier: string[] = []): string[] {
  const items = value.split(',').map((item) => item.trim());
  if (items.includes('')) throw new InvalidArgumentError('Expected names with commas between them.');
  return [...earlier, ...items];
}

export function wholeNumber(min: number, max: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

/** Go programs take `--flag` and `--flag=false`, and so do the manifests written for them. */
function toggle(flag: string, description: string): Option {
  return new Option(`${flag} [bool]`, description).argParser((value) => {
    if (value !== 'true' && value !== 'false') throw new InvalidArgumentError('Expected true or false.');
    return value === 'true';
  });
}

export function addControllerFlags(command: Command): void {
  command
    .optionsGroup('Controllers:')
    .option(
      '--controllers <names>',
      `any of: ${CONTROLLER_NAMES.join(',')} (default: the first three; in dev, all)`,
      list,
    )
    .option('--namespace <name>', "the operator's own (default: its pod's, else devworkspace-controller)")
    .option(
      '--installer-templates <folder>',
      "install the manifests in its kubernetes/ or openshift/ (default: evenkeel's)",
    )
    .addOption(toggle('--installer-adopt', 'let the installer take over objects that someone else installed'))
    .option('--config <file>', 'settings in YAML or JSON; a flag outranks them');
  addPolicyFlags(command);
}

/** What workspaces are allowed. */
export function addPolicyFlags(command: Command): void {
  command
    .addOption(
      toggle('--trust-workspace-authors', 'grant what a devfile asks for when its author is unknown'),
    )
    .addOption(
      toggle('--publish-secure-endpoints', 'publish secure endpoints without TLS and authentication'),
    );
}

export function addLogFlags(command: Command, defaultLevel: string): void {
  command
    .optionsGroup('Logs:')
    .addOption(new Option('--log-level <level>', `default: ${defaultLevel}`).choices(LOG_LEVELS))
    .addOption(new Option('--log-format <format>', 'default: text on a terminal').choices(LOG_FORMATS));
}

/** The flags that also decide which permissions the manager needs. */
export function addDeploymentFlags(command: Command): void {
  command
    .option('--manager-account <name>', "the manager's ServiceAccount (default: evenkeel)")
    .option('--watch-namespaces <names>', 'serve only these (default: the whole cluster)', list)
    .optionsGroup('Leader election:')
    .addOption(toggle('--leader-elect', 'let one replica act at a time'))
    .addOption(toggle('--enable-leader-election', 'the same').hideHelp())
    .option('--leader-election-id <name>', 'the Lease (default: 8d217f93.devfile.io)')
    .option(
      '--shards <count>',
      'share the workspaces among replicas; implies --leader-elect',
      wholeNumber(1, MAX_SHARDS),
    )
    .optionsGroup('Endpoints (host:port, :port, or 0 for none):')
    .option('--health-probe-bind-address <address>', '/healthz and /readyz (default: :6789 in a pod, else 0)')
    .option('--metrics-bind-address <address>', '/metrics (default: a secure :8443 in a pod, else 0)')
    .addOption(new Option('--metrics-addr <address>', 'the same, and secure').hideHelp())
    .addOption(toggle('--metrics-secure', 'serve metrics over TLS, to tokens that may get /metrics'))
    .option('--metrics-cert-file <file>', 'serve metrics over TLS with this (default: self-signed)')
    .option('--metrics-key-file <file>', 'the key of that certificate');
}
