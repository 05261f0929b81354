import { checkNodes, type DrainerName } from '@evenkeel/inflight-check-controller';
import { DRAINER_NAMES } from '@evenkeel/inflight-check-controller/internal';
import type { Host } from '@evenkeel/operator/internal';
import type { Client } from '@evenkeel/runtime';
import { type Command, CommanderError, Option } from 'commander';
import { resolveSettings } from '../settings/settings';
import { addCheck, type CheckFlags, conclude, FAILED, type Outcome } from './outcome';
import { addCheckWorkspaces } from './workspaces-command';

interface NodesFlags extends CheckFlags {
  readonly assumeDrain?: boolean;
  readonly drainer?: DrainerName;
}

async function nodesOutcome(client: Client, names: readonly string[], flags: NodesFlags): Promise<Outcome> {
  const options = resolveSettings({ config: flags.config }, {}).config.inflightCheck;
  const assumeDrain = flags.drainer ?? flags.assumeDrain;
  const report = await checkNodes(client, { ...options, names, selector: flags.selector, assumeDrain });
  const rows = report.findings.map((finding) => ({ ...finding, name: finding.node }));
  return { noun: 'node', checked: report.nodes.length, rows, errors: report.errors, json: report };
}

export function addCheckCommand(program: Command, host: Host): void {
  const check = program
    .command('check')
    .description('look for trouble once, with read access only')
    // Commander's code for a mistyped flag is 1, which here means findings.
    .exitOverride((error) => {
      throw new CommanderError(error.exitCode && FAILED, error.code, error.message);
    });
  addCheck(check, 'nodes', 'say why nodes are stuck')
    .argument('[names...]', 'of nodes, NodeClaims, NodePools or Machines (default: all)')
    .option('--assume-drain', 'also say what would block a drain that began now')
    .addOption(
      new Option(
        '--drainer <tool>',
        "assume a drain by this tool (default: the node's own, else kubectl)",
      ).choices(DRAINER_NAMES),
    )
    .option('--config <file>', 'as for run; its section inflightCheck applies')
    .action((names: string[], flags: NodesFlags) =>
      conclude(flags, host, (client) => nodesOutcome(client, names, flags)),
    );
  addCheckWorkspaces(check, host);
}
