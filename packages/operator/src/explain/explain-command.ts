import { createLogger, type Explanation, messageOf } from '@evenkeel/runtime';
import {
  Connection,
  contextNamespace,
  createEnvironment,
  formatExplanation,
  formatOverview,
  openTransport,
  printable,
} from '@evenkeel/runtime/internal';
import type { TObject } from '@sinclair/typebox';
import { type Command, Option } from 'commander';
import { addClusterFlags, kubeConfigOf } from '../command-line/cluster';
import type { Host } from '../command-line/host';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import { shellWord } from '../command-line/shell-word';
import { checkName } from '../settings/settings';
import { Inquiry } from './inquiry';
import { localReplicas, podReplicas } from './replicas';

interface ExplainFlags extends Flags {
  readonly namespace?: string;
  readonly allNamespaces?: boolean;
  readonly operatorNamespace?: string;
  readonly output: 'text' | 'json';
}

/** `KIND/NAME` or `KIND NAME`, as kubectl takes them. */
function parseObject(words: readonly string[]): { kind: string; name: string } | undefined {
  if (words.length === 0) return undefined;
  const [kind, name, ...rest] = words.join('/').split('/');
  if (kind && name && rest.length === 0) return { kind, name };
  throw new Error(`name an object as KIND/NAME, not "${words.join(' ')}", and its namespace with -n`);
}

function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).split('\n').map(printable).join('\n')}\n`;
}

/** A controller that gives up in an orderly way has succeeded, and says why only in values. */
function pointerToStatus({ object, controllers }: Explanation): string {
  const { resource, name = '', namespace } = object;
  const hasStatus = controllers
    .flatMap(({ reconciles }) => reconciles)
    .flatMap(({ writes, skipped }) => [...writes, ...skipped])
    .some((write) => write.subresource === 'status' && write.object.resource === resource);
  const words = ['kubectl', 'describe', `${resource}/${name}`, ...(namespace ? ['-n', namespace] : [])];
  return hasStatus ? `\nFor what its status says: ${printable(words.map(shellWord).join(' '))}\n` : '';
}

/** `otherPodNames` are for an operator whose pods may have another `app.kubernetes.io/name` than its own. */
export function addExplainCommand<Schema extends TObject>(
  program: Command,
  { stdout, stderr }: Host,
  operator: DefinedOperator<Schema>,
  otherPodNames: readonly string[] = [],
): Command {
  const { name } = operator;
  const usual = String(operator.defaults({}, {}).namespace);

  async function explain(words: string[], flags: ExplainFlags): Promise<void> {
    const object = parseObject(words);
    const { operatorNamespace, allNamespaces, output } = flags;
    if (object && allNamespaces) throw new Error('an object is in one namespace; leave --all-namespaces out');
    const given = flags.namespace === undefined ? undefined : checkName(flags.namespace, 'namespace');
    const whereabouts = {
      operator: name,
      podNames: [name, ...otherPodNames],
      namespace: checkName(operatorNamespace ?? usual, 'namespace'),
      isGuess: operatorNamespace === undefined,
    };
    const kubeConfig = await kubeConfigOf(flags);
    const namespace = given ?? contextNamespace({ path: flags.kubeconfig, context: flags.context });
    const env = createEnvironment({ logger: createLogger({ level: 'error' }) });
    const connection = new Connection(await openTransport({ kubeConfig }, env), env);
    const inquiry = new Inquiry(connection, {
      operator: name,
      local: operatorNamespace ? [] : localReplicas(name, kubeConfig),
      pods: (client) => podReplicas(client, connection.api, whereabouts),
    });
    try {
      if (object) {
        const explanation = await inquiry.explain(object.kind, { name: object.name, namespace });
        stdout.write(
          output === 'json'
            ? toJson(explanation)
            : formatExplanation(explanation) + pointerToStatus(explanation),
        );
      } else {
        const overview = await inquiry.overview(allNamespaces ? undefined : given, namespace);
        stdout.write(output === 'json' ? toJson(overview) : formatOverview(overview));
      }
      for (const warning of inquiry.warnings) stderr.write(`${name}: ${printable(messageOf(warning))}\n`);
    } finally {
      connection.api.close();
    }
  }

  const command = program
    .command('explain')
    .description(
      'say why an object is stuck and why it was reconciled; with none, list those that fail, fight or run most',
    )
    .argument('[object...]', 'KIND/NAME, with the kind named as for kubectl')
    .option('-n, --namespace <name>', "the object's; default: the context's, or all for the list")
    .option('-A, --all-namespaces', 'for the list')
    .option('--operator-namespace <name>', `default: ${usual}, else wherever its pods are`)
    .addOption(new Option('-o, --output <format>', 'what to print').choices(['text', 'json']).default('text'))
    .action(explain);
  return addClusterFlags(command);
}
