import type { Static, TObject } from '@sinclair/typebox';
import type { Command } from 'commander';
import type { Host } from '../command-line/host';
import { addAllSettingFlags } from '../command-line/setting-flags';
import type { DefinedOperator } from '../definition/defined-operator';
import { duration } from '../settings/text-form';
import type { DemoFactory, DevFlags } from './dev';
import { SAMPLES } from './samples';

export function addDevCommand<Schema extends TObject>(
  program: Command,
  host: Host,
  operator: DefinedOperator<Schema>,
  demoFactory?: DemoFactory<Static<Schema>>,
): Command {
  const command = program
    .command('dev')
    .description('start a local cluster, run the controllers in it and apply samples')
    .option('--once', 'exit when the samples have settled: 0 if as intended, else 1')
    .option('--timeout <duration>', 'how long the samples get to settle', duration, '2m')
    // Loaded only here, so that a pod does not pay for it.
    .action(async (flags: DevFlags) => (await import('./dev.js')).dev(operator, flags, host, demoFactory));
  if (!demoFactory) command.option('--samples <folder>', 'objects to apply, in YAML or JSON', SAMPLES);
  return addAllSettingFlags(command, operator, ['Namespaces:', 'Logs:']);
}
