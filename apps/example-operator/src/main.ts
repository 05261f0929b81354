import { parseArgs } from 'node:util';
import { createManager, manifestsFor, messageOf } from '@evenkeel/runtime';
import { controllersFor } from './controllers';
import { dnsAt } from './dns';

const NAME = 'example-operator';
const USAGE = `usage: ${NAME} run|manifests --dns-url URL [--namespace NAME] [--health-address ADDRESS] [--image IMAGE]`;

async function main(): Promise<void> {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: {
      'dns-url': { type: 'string' },
      namespace: { type: 'string', default: NAME },
      'health-address': { type: 'string', default: ':8081' },
      image: { type: 'string', default: `${NAME}:latest` },
    },
  });
  const { 'dns-url': dnsUrl, 'health-address': address, namespace, image } = values;
  const command = positionals.join(' ');
  if (!dnsUrl || !['run', 'manifests'].includes(command)) throw new Error(USAGE);

  const controllers = controllersFor(dnsAt(dnsUrl));
  // Given to both, so that the RBAC and the probes fit the manager.
  const shared = { leaderElection: { name: NAME, namespace }, health: { address } };
  if (command === 'run') return createManager({ controllers, ...shared }).run();

  const args = ['run', `--dns-url=${dnsUrl}`, `--namespace=${namespace}`, `--health-address=${address}`];
  const items = manifestsFor(controllers, { name: NAME, namespace, image, args, ...shared });
  console.log(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, undefined, 2));
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
