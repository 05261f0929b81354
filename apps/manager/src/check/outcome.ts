import { addClusterFlags, type Flags, type Host, kubeConfigOf, oneLine } from '@evenkeel/operator/internal';
import { type Client, createClient, createLogger, messageOf } from '@evenkeel/runtime';
import { type Command, CommanderError, Option } from 'commander';
import { formatTable, type Row } from './table';

const FOUND = 1;
export const FAILED = 2;

/** What a `check` subcommand has found. */
export interface Outcome {
  /** What it checks, in the singular: `node`. */
  readonly noun: string;
  readonly checked: number;
  readonly rows: readonly Row[];
  /** Why the rows may be incomplete. */
  readonly errors: readonly string[];
  /** What `-o json` prints. */
  readonly json: unknown;
}

function print(outcome: Outcome, { output }: CheckFlags, { stdout }: Host): void {
  const { noun, checked, rows, errors, json } = outcome;
  if (output === 'json') stdout.write(`${JSON.stringify(json, undefined, 2)}\n`);
  else if (rows.length > 0) stdout.write(formatTable(noun.toUpperCase(), rows, stdout.columns || undefined));
  else if (errors.length === 0)
    stdout.write(`No findings on ${checked} ${noun}${checked === 1 ? '' : 's'}.\n`);
}

export interface CheckFlags extends Flags {
  readonly selector?: string;
  readonly output: 'table' | 'json';
}

/** A subcommand of `check`, with the flags that they all have. */
export function addCheck(parent: Command, name: string, says: string): Command {
  const command = parent
    .command(name)
    .description(`${says}: exits 0 with no findings, 1 with findings, 2 on an error`)
    .option('-l, --selector <labels>', `only ${name} with these labels, as kubectl takes them`)
    .addOption(
      new Option('-o, --output <format>', 'what to print').choices(['table', 'json']).default('table'),
    );
  return addClusterFlags(command);
}

/** Runs a check, prints its outcome and sets the exit code. Only a check that saw all and found nothing exits 0. */
export async function conclude(
  flags: CheckFlags,
  host: Host,
  check: (client: Client) => Promise<Outcome>,
): Promise<void> {
  let errors: readonly string[];
  let hasFindings = false;
  try {
    const logger = createLogger({ level: 'error' });
    const client = await createClient({ kubeConfig: await kubeConfigOf(flags), logger });
    const outcome = await check(client).finally(() => client.close());
    print(outcome, flags, host);
    errors = outcome.errors;
    hasFindings = outcome.rows.length > 0;
  } catch (error) {
    errors = [messageOf(error)];
  }
  for (const error of errors) host.stderr.write(`evenkeel: ${oneLine(error)}\n`);
  if (errors.length > 0) throw new CommanderError(FAILED, 'evenkeel.checkFailed', 'the check failed');
  if (hasFindings) throw new CommanderError(FOUND, 'evenkeel.findings', 'there are findings');
}
