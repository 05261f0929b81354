import { type Client, createClient, parseDuration } from '@evenkeel/runtime';
import type { TObject } from '@sinclair/typebox';
import type { Command } from 'commander';
import { addClusterFlags, kubeConfigOf } from '../command-line/cluster';
import type { Host } from '../command-line/host';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import { checkName } from '../settings/settings';
import { duration } from '../settings/text-form';
import { installationsOf } from './installations';
import { Inventory } from './inventory';
import { formatStep } from './removal';
import { assertMayDeleteObjects, stepsOf } from './steps';

interface UninstallFlags extends Flags {
  readonly namespace: string;
  readonly deleteObjects?: boolean;
  readonly yes?: boolean;
  readonly timeout: string;
}

async function uninstall<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  client: Client,
  { namespace, deleteObjects = false, yes, timeout }: UninstallFlags,
  { env, stdout }: Host,
): Promise<void> {
  const { name } = operator;
  checkName(namespace, 'namespace');
  const all = await installationsOf(client, operator);
  const own = all.find((one) => one.namespace === namespace);
  const others = all.filter((one) => one !== own);
  const elsewhere = others.map((one) => one.namespace).join(', ');
  // Once the Deployment has gone, only the user can say what its settings were.
  const settings = operator.settings({ namespace }, own?.env ?? env, namespace, 'uninstall');
  const inventory = new Inventory(client, name, settings, operator.partsOf(settings), others);
  if (!(await inventory.isInstalled())) {
    const hint = elsewhere && `, but in ${elsewhere}`;
    stdout.write(`${name} is not installed in the namespace ${namespace}${hint}. Nothing was changed.\n`);
    return;
  }
  const isRunning = own?.isRunning ?? false;
  if (deleteObjects && elsewhere)
    throw new Error(`the installation in ${elsewhere} needs the CRDs too; leave --delete-objects out`);
  if (deleteObjects) await assertMayDeleteObjects(inventory, isRunning);
  if (elsewhere)
    stdout.write(`The installation in ${elsewhere} stays, and so do the finalizers of what it serves.\n`);

  let count = 0;
  const circumstances = { deletesObjects: deleteObjects, isRunning, timeoutMs: parseDuration(timeout) };
  for (const step of stepsOf(client, inventory, circumstances)) {
    const objects = await step.find();
    if (objects.length === 0) continue;
    stdout.write(formatStep(count++, step.purpose, objects));
    if (yes) await step.carryOut();
  }
  if (!yes) stdout.write('Nothing was changed. Add --yes to carry this out.\n');
  else stdout.write(deleteObjects ? 'Done.\n' : "Done. The CRDs and the users' objects stay.\n");
}

export function addUninstallCommand<Schema extends TObject>(
  program: Command,
  host: Host,
  operator: DefinedOperator<Schema>,
): Command {
  const command = program
    .command('uninstall')
    .description('show how an installation can be removed safely, and with --yes remove it')
    .option('--yes', 'carry the plan out')
    .option('--delete-objects', "delete every object of the operator's kinds, and the CRDs")
    .option('--timeout <duration>', 'for each step', duration, '5m')
    .option('--namespace <name>', "the operator's own", String(operator.defaults({}, {}).namespace))
    .action(async (flags: UninstallFlags) => {
      const client = await createClient({
        kubeConfig: await kubeConfigOf(flags),
        fieldManager: operator.name,
      });
      await uninstall(operator, client, flags, host).finally(() => client.close());
    });
  return addClusterFlags(command);
}
