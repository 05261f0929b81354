import { messageOf } from '@evenkeel/runtime';
import { CommanderError } from 'commander';
import { type Host, oneLine } from '../host';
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

function print(
  { noun, checked, rows, errors, json }: Outcome,
  output: 'table' | 'json',
  { stdout }: Host,
): void {
  if (output === 'json') stdout.write(`${JSON.stringify(json, undefined, 2)}\n`);
  else if (rows.length > 0) stdout.write(formatTable(noun.toUpperCase(), rows, stdout.columns || undefined));
  else if (errors.length === 0)
    stdout.write(`No findings on ${checked} ${noun}${checked === 1 ? '' : 's'}.\n`);
}

/** Runs a check, prints its outcome and sets the exit code. Only a check that saw all and found nothing exits 0. */
export async function conclude(
  check: () => Promise<Outcome>,
  output: 'table' | 'json',
  host: Host,
): Promise<void> {
  let errors: readonly string[];
  let hasFindings = false;
  try {
    const outcome = await check();
    print(outcome, output, host);
    errors = outcome.errors;
    hasFindings = outcome.rows.length > 0;
  } catch (error) {
    errors = [messageOf(error)];
  }
  for (const error of errors) host.stderr.write(`evenkeel: ${oneLine(error)}\n`);
  if (errors.length > 0) throw new CommanderError(FAILED, 'evenkeel.checkFailed', 'the check failed');
  if (hasFindings) throw new CommanderError(FOUND, 'evenkeel.findings', 'there are findings');
}
