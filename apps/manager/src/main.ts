import { runProcess } from '@evenkeel/operator/internal';
import { COMMANDS } from './command-line/program';
import { operator } from './settings/operator';

/** The entry point of `bin/evenkeel.js`. */
export function main(): Promise<void> {
  return runProcess(operator, COMMANDS);
}
