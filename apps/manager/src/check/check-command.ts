import { checkNodes, type DrainerName } from '@evenkeel/inflight-check-controller';
import { DRAINER_NAMES } from '@evenkeel/inflight-check-controller/internal';
import { createClient, createLogger, loadKubeConfig } from '@evenkeel/runtime';
import { type Command, CommanderError, Option } from 'commander';
import type { Host } from '../host';
import { readConfig } from '../config-file/config-file';
import { conclude, FAILED, type Outcome } from './outcome';
import { addCheckWorkspaces } from './workspaces-command';

interface CheckFlags {
  readonly selector?: string;
  readonly output: 'table' | 'json';
  readonly assumeDrain?: boolean;
  readonly drainer?: DrainerName;
  readonly config?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

async function nodesOutcome(names: readonly string[], flags: CheckFlags): Promise<Outcome> {
  const options = readConfig(flags.config, {}).inflightCheck;
  const client = await createClient({
    kubeConfig: await loadKubeConfig({ path: flags.kubeconfig, context: flags.context }),
    logger: createLogger({ level: 'error' }),
  });
  try {
    const assumeDrain = flags.drainer ?? flags.assumeDrain;
    const report = await checkNodes(client, { ...options, names, selector: flags.selector, assumeDrain });
    const rows = report.findings.map((finding) => ({ ...finding, name: finding.node }));
    return { noun: 'node', checked: report.nodes.length, rows, errors: report.errors, json: report };
  } finally {
    client.close();
  }
}

export function addCheckCommand(program: Command, host: Host): void {
  const check = program
    .command('check')
    .description('look for trouble once, with read access only')
    // Commander's code for a mistyped flag is 1, which here means findings.
    .exitOverride((error) => {
      throw new CommanderError(error.exitCode && FAILED, error.code, error.message);
    });
  check
    .command('nodes')
    .description('say why nodes are stuck: exits 0 with no findings, 1 with findings, 2 on an error')
    .argument('[names...]', 'of nodes, NodeClaims, NodePools or Machines (default: all)')
    .option('-l, --selector <labels>', 'only nodes with these labels, as kubectl takes them')
    .addOption(
      new Option('-o, --output <format>', 'what to print').choices(['table', 'json']).default('table'),
    )
    .option('--assume-drain', 'also say what would block a drain that began now')
    .addOption(
      new Option(
        '--drainer <tool>',
        "assume a drain by this tool (default: the node's own, else kubectl)",
      ).choices(DRAINER_NAMES),
    )
    .option('--config <file>', 'as for run; its section inflightCheck applies')
    .option('--kubeconfig <file>', "default: KUBECONFIG, else the pod's account, else ~/.kube/config")
    .option('--context <name>', 'default: the current one')
    .action((names: string[], flags: CheckFlags) =>
      conclude(() => nodesOutcome(names, flags), flags.output, host),
    );
  addCheckWorkspaces(check, host);
}
