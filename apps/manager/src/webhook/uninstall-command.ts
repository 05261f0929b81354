import { WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  describeTarget,
  type Flags,
  formatStep,
  type Host,
  kubeConfigOf,
  podNamespace,
  remove,
} from '@evenkeel/operator/internal';
import { createClient, parseDuration, ValidatingWebhookConfiguration } from '@evenkeel/runtime';
import { leaveLastingCertificate, planUninstall } from '@evenkeel/webhook-config-controller/internal';
import type { Command } from 'commander';
import { addInstallationFlags } from '../settings/flags';
import { resolveSettings } from '../settings/settings';

interface UninstallFlags extends Flags {
  readonly deleteWorkspaces?: boolean;
  readonly keepWorkspaces?: boolean;
  readonly deleteCrds?: boolean;
  readonly yes?: boolean;
  readonly timeout: string;
}

async function uninstall(flags: UninstallFlags, { env, stdout }: Host): Promise<void> {
  const settings = resolveSettings(flags, env, podNamespace(flags, env));
  const timeoutMs = parseDuration(flags.timeout);
  const options = { ...flags, namespace: settings.namespace, managerAccount: settings.managerAccount };
  const client = await createClient({ kubeConfig: await kubeConfigOf(flags) });

  const steps = await planUninstall(client, options);
  for (const [index, { purpose, objects }] of steps.entries())
    stdout.write(formatStep(index, purpose, objects));
  if (steps.length === 0) stdout.write('There is nothing to remove.\n');
  else if (!flags.yes) stdout.write('Nothing was changed. Add --yes to carry this out.\n');
  if (!flags.yes) return;

  for (const [index, step] of steps.entries()) {
    // Workspaces may have been made in the meantime, and must not lose their guard.
    const now = await planUninstall(client, options);
    const latecomers = now.some(({ objects }) => objects[0]?.kind.kind === 'DevWorkspace');
    if (index > 0 && latecomers)
      throw new Error('new workspaces appeared, so the later steps were not begun; run this again');
    if (now.some(({ purpose }) => purpose === step.purpose)) await remove(client, step.objects, timeoutMs);
    stdout.write(`Step ${index + 1} is done.\n`);
  }
  const [returned] = (await planUninstall(client, options)).flatMap(({ objects }) => objects);
  if (returned)
    throw new Error(
      `${describeTarget(returned)} came back, so a manager is still running; stop it, then run this again`,
    );
  if (await client.get(ValidatingWebhookConfiguration, { name: WEBHOOK_CONFIGURATION_NAME })) {
    await leaveLastingCertificate(client, settings.namespace);
    stdout.write(
      'The webhook server stays, to guard restricted workspaces. To remove it: install again, delete them, and uninstall.\n',
    );
  }
}

export function addUninstallCommand(program: Command, host: Host): void {
  const command = program
    .command('uninstall')
    .description('show how an installation can be removed safely, and with --yes remove it')
    .option('--yes', 'carry the plan out')
    .option(
      '--delete-workspaces',
      'delete every workspace and its files; without this or the next, it refuses while any exists',
    )
    .option('--keep-workspaces', 'leave workspaces running, and admission too while one is restricted')
    .option('--delete-crds', 'delete the CRDs too, with every template and configuration')
    .option('--timeout <duration>', 'for each step', '5m')
    .action((flags: UninstallFlags) => uninstall(flags, host));
  addInstallationFlags(command);
}
