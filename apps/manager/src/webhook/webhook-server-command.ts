import { join } from 'node:path';
import {
  addSettingFlags,
  type Flags,
  type Host,
  kubeConfigOf,
  podNamespace,
} from '@evenkeel/operator/internal';
import { createLogger, createManager } from '@evenkeel/runtime';
import { workspaceWebhooks } from '@evenkeel/webhook-config-controller';
import { SERVER_CERTIFICATE_FOLDER, SERVER_PORTS } from '@evenkeel/webhook-config-controller/internal';
import type { Command } from 'commander';
import { operator } from '../settings/operator';
import { addInstallationFlags } from '../settings/flags';
import { resolveSettings } from '../settings/settings';

interface ServerFlags extends Flags {
  readonly bindAddress: string;
  readonly certDir: string;
  readonly stopDelay: string;
}

async function serve(flags: ServerFlags, { env }: Host): Promise<void> {
  const settings = resolveSettings(flags, env, podNamespace(flags, env));
  const tls = { certFile: join(flags.certDir, 'tls.crt'), keyFile: join(flags.certDir, 'tls.key') };
  await createManager({
    controllers: [],
    kubeConfig: await kubeConfigOf(flags),
    logger: createLogger(settings.log),
    admission: {
      webhooks: workspaceWebhooks(settings),
      tls,
      address: flags.bindAddress,
      stopDelay: flags.stopDelay,
    },
    health: settings.health,
    metrics: settings.metrics && { address: settings.metrics.address, tls, authorize: true },
  }).run();
}

export function addWebhookServerCommand(program: Command, host: Host): void {
  const command = program
    .command('webhook-server')
    .description('serve admission for workspaces; the webhook-config controller deploys this')
    .option('--bind-address <address>', 'for admission', `:${SERVER_PORTS.admission}`)
    .option('--health-probe-bind-address <address>', '0 for none', `:${SERVER_PORTS.health}`)
    .option(
      '--metrics-bind-address <address>',
      'with TLS and token review; 0 for none',
      `:${SERVER_PORTS.metrics}`,
    )
    .option('--cert-dir <folder>', 'holds tls.crt and tls.key', SERVER_CERTIFICATE_FOLDER)
    .option('--stop-delay <duration>', 'how long to keep serving after SIGTERM', '5s')
    .action((flags: ServerFlags) => serve(flags, host));
  addInstallationFlags(command);
  addSettingFlags(command.optionsGroup('Logs:'), operator, ['logLevel', 'logFormat']);
}
