import { addSettingFlags, type Flags, type Host, type Output } from '@evenkeel/operator/internal';
import { type Client, Deployment, Service } from '@evenkeel/runtime';
import { checkWorkspaces } from '@evenkeel/workspace-controller';
import type { Command } from 'commander';
import { workspaceOptions } from '../controllers/workspace';
import { DEFAULT_IMAGE, projectCloneImageOf } from '../controllers/images';
import { operator } from '../settings/operator';
import { resolveSettings, type Settings } from '../settings/settings';
import { addCheck, type CheckFlags, conclude, type Outcome } from './outcome';

const VERDICTS = { fails: 'Fails: ', waits: 'Waits: ', changes: '', stops: '' };
const CLEAR_LINE = '\r\u001b[K';

/** The flags, over the settings of the manager that the chart or `manifests` has installed, if there is one. */
async function settingsFor(client: Client, flags: Flags, env: Host['env']): Promise<Settings> {
  const { namespace } = resolveSettings(flags, env);
  const argument = (args: readonly string[] | undefined, name: string): string | undefined =>
    args?.find((it) => it.startsWith(`--${name}=`))?.slice(name.length + 3);
  const { args, env: variables = [] } =
    (await client.list(Deployment, { namespace, labels: { 'app.kubernetes.io/component': 'manager' } }))
      .flatMap(({ spec }) => spec?.template.spec?.containers ?? [])
      .find((container) => argument(container.args, 'controllers')?.split(',').includes('workspace')) ?? {};
  const installed = args && {
    controllers: argument(args, 'controllers')?.split(','),
    managerAccount: argument(args, 'manager-account'),
    watchNamespaces: argument(args, 'watch-namespaces')?.split(','),
  };
  const config = variables.find(({ name }) => name === 'EVENKEEL_CONFIG')?.value?.replaceAll('$$', '$');
  return resolveSettings(
    { ...(flags.config === undefined && installed), ...flags },
    { EVENKEEL_CONFIG: config, ...env },
  );
}

async function workspacesOutcome(
  client: Client,
  names: readonly string[],
  flags: CheckFlags,
  { env, stderr }: Host,
): Promise<Outcome> {
  showProgress(stderr, 'Reading the cluster');
  const settings = await settingsFor(client, flags, env);
  const options = workspaceOptions(settings);
  const apiServer = await client.get(Service, { namespace: 'default', name: 'kubernetes' });
  const report = await checkWorkspaces(client, {
    ...options,
    // What the manager's pod has, and this shell need not.
    images: {
      ...options.images,
      projectClone: options.images?.projectClone ?? projectCloneImageOf(DEFAULT_IMAGE),
    },
    kubernetesServiceHost: apiServer?.spec?.clusterIP,
    names,
    selector: flags.selector,
    watchNamespaces: settings.watchNamespaces,
    managerAccount: settings.managerAccount,
    registersAdmission: settings.controllers.some(({ name }) => name === 'webhook-config'),
    onProgress: (done, total) => showProgress(stderr, `Checked ${done} of ${total} workspaces`),
  });
  const rows = report.findings.map(({ workspace = '(cluster)', verdict, message, advice }) => ({
    name: workspace,
    message: VERDICTS[verdict] + message,
    advice,
  }));
  return { noun: 'workspace', checked: report.workspaces.length, rows, errors: report.errors, json: report };
}

function showProgress(stderr: Output, text: string): void {
  if (stderr.isTTY) stderr.write(CLEAR_LINE + text);
}

export function addCheckWorkspaces(parent: Command, host: Host): void {
  const command = addCheck(parent, 'workspaces', 'say whose next start would fail or change')
    .argument('[names...]', 'each namespace/name, or a namespace (default: all)')
    .optionsGroup("As for run (default: an installed manager's settings):")
    .option('--config <file>', 'its settings')
    .action((names: string[], flags: CheckFlags) =>
      conclude(flags, host, (client) =>
        workspacesOutcome(client, names, flags, host).finally(() => showProgress(host.stderr, '')),
      ),
    );
  addSettingFlags(command, operator, [
    'namespace',
    'managerAccount',
    'watchNamespaces',
    'trustWorkspaceAuthors',
    'publishSecureEndpoints',
  ]);
}
