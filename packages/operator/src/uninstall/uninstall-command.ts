import { type Client, createClient, Deployment, parseDuration } from '@evenkeel/runtime';
import type { TObject } from '@sinclair/typebox';
import type { Command } from 'commander';
import { addClusterFlags, kubeConfigOf } from '../command-line/cluster';
import type { Host, Output } from '../command-line/host';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import { checkName, type Variables } from '../settings/settings';
import { duration } from '../settings/text-form';
import { Inventory } from './inventory';
import { describeTarget, formatStep } from './removal';
import { stepsOf } from './steps';

interface UninstallFlags extends Flags {
  readonly namespace: string;
  readonly deleteObjects?: boolean;
  readonly yes?: boolean;
  readonly timeout: string;
}

/** Those that are written out in the Deployment, where `$$` is one dollar. */
function variablesOf({ spec }: Deployment): Variables {
  const env = spec?.template.spec?.containers[0]?.env ?? [];
  return Object.fromEntries(env.map(({ name, value }) => [name, value?.replaceAll('$$', '$')]));
}

async function uninstall<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  client: Client,
  { namespace, deleteObjects = false, yes, timeout }: UninstallFlags,
  stdout: Output,
): Promise<void> {
  const { name } = operator;
  const deployment = await client.get(Deployment, { namespace: checkName(namespace, 'namespace'), name });
  // It may be running from another namespace, and then its finalizers are in use.
  if (deployment?.spec?.selector.matchLabels?.['app.kubernetes.io/name'] !== name) {
    stdout.write(`${name} is not installed in the namespace ${namespace}. Nothing was changed.\n`);
    return;
  }
  const settings = operator.settings({ namespace }, variablesOf(deployment), namespace);
  const inventory = new Inventory(client, deployment, settings, operator.partsOf(settings));
  if (deleteObjects) {
    const served = new Set((await inventory.customObjects()).map(describeTarget));
    const other = (await inventory.customObjects({ everywhere: true })).find(
      (target) => settings.watchNamespaces && !served.has(describeTarget(target)),
    );
    if (other)
      throw new Error(
        `this installation does not serve ${describeTarget(other)}, so it cannot delete the CRDs`,
      );
  }

  let count = 0;
  for (const step of stepsOf(client, inventory, deleteObjects, parseDuration(timeout))) {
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
  { stdout }: Host,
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
      await uninstall(operator, client, flags, stdout).finally(() => client.close());
    });
  return addClusterFlags(command);
}
