import { checkNodes, type DrainerName, type NodesReport } from '@evenkeel/inflight-check-controller';
import { DRAINER_NAMES } from '@evenkeel/inflight-check-controller/internal';
import { createClient, createLogger, loadKubeConfig, messageOf } from '@evenkeel/runtime';
import { type Command, CommanderError, Option } from 'commander';
import { type Host, oneLine } from '../host';
import { readConfig } from '../settings/config-file';
import { formatTable } from './table';

const FOUND = 1;
const FAILED = 2;

interface CheckFlags {
  readonly selector?: string;
  readonly output: 'table' | 'json';
  readonly assumeDrain?: boolean;
  readonly drainer?: DrainerName;
  readonly config?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

async function reportOn(names: readonly string[], flags: CheckFlags): Promise<NodesReport> {
  const options = readConfig(flags.config, {}).inflightCheck;
  const client = await createClient({
    kubeConfig: await loadKubeConfig({ path: flags.kubeconfig, context: flags.context }),
    logger: createLogger({ level: 'error' }),
  });
  try {
    const assumeDrain = flags.drainer ?? flags.assumeDrain;
    return await checkNodes(client, { ...options, names, selector: flags.selector, assumeDrain });
  } finally {
    client.close();
  }
}

function print(report: NodesReport, { output }: CheckFlags, { stdout }: Host): void {
  const { nodes, findings, errors } = report;
  if (output === 'json') stdout.write(`${JSON.stringify(report, undefined, 2)}\n`);
  else if (findings.length > 0) stdout.write(formatTable(findings, stdout.columns || undefined));
  else if (errors.length === 0)
    stdout.write(`No findings on ${nodes.length} node${nodes.length === 1 ? '' : 's'}.\n`);
}

async function check(names: readonly string[], flags: CheckFlags, host: Host): Promise<void> {
  let errors: readonly string[];
  let hasFindings = false;
  try {
    const report = await reportOn(names, flags);
    print(report, flags, host);
    errors = report.errors;
    hasFindings = report.findings.length > 0;
  } catch (error) {
    errors = [messageOf(error)];
  }
  for (const error of errors) host.stderr.write(`evenkeel: ${oneLine(error)}\n`);
  if (errors.length > 0) throw new CommanderError(FAILED, 'evenkeel.checkFailed', 'the check failed');
  if (hasFindings) throw new CommanderError(FOUND, 'evenkeel.findings', 'there are findings');
}

export function addCheckCommand(program: Command, host: Host): void {
  program
    .command('check')
    .description('look for trouble once, with read access only')
    // Commander's code for a mistyped flag is 1, which here means findings.
    .exitOverride((error) => {
      throw new CommanderError(error.exitCode && FAILED, error.code, error.message);
    })
    .command('nodes')
    .description('say why nodes are stuck: exits 0 with no findings, 1 with findings, 2 on an error')
    .argument('[names...]', 'default: every node')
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
    .action((names: string[], flags: CheckFlags) => check(names, flags, host));
}
