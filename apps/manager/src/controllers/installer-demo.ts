import { setTimeout as delay } from 'node:timers/promises';
import { DevWorkspace, DevWorkspaceOperatorConfig, DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { type Client, defineController, defineView, Event, type Kind } from '@evenkeel/runtime';
import { readSample } from '../samples/samples';
import type { Demo } from './entry';

const PATIENCE_MS = 60_000;
const POLL_MS = 100;
const rowOf = (name: string): string => `installer/${name}`;

async function untilServed(client: Client, { apiVersion, kind }: Kind, signal: AbortSignal): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await client.discover(apiVersion, { signal })).some((served) => served.kind === kind)) {
    if (performance.now() > deadline) throw new Error(`the installer did not install the CRD of ${kind}`);
    await delay(POLL_MS, undefined, { signal });
  }
}

export const installerDemo: Demo = {
  // The other samples are of kinds that do not exist until this one has been acted on.
  async install({ client }, { signal }) {
    await client.apply(readSample('che-cluster.yaml'));
    for (const kind of [DevWorkspaceOperatorConfig, DevWorkspace, DevWorkspaceRouting])
      await untilServed(client, kind, signal);
  },

  apply: () => Promise.resolve([{ name: rowOf('che'), state: 'Installed', message: '' }]),

  observer: (report) =>
    defineController({
      name: 'installer-observer',
      for: defineView(Event, { fields: { reportingComponent: 'installer' } }),
      writesStatus: false,
      workers: 1,
      reconcile({ involvedObject: { name = '' }, reason = '', message = '' }) {
        const isFinal = !['Applied', 'Waiting', 'InstallFailed'].includes(reason);
        report({ name: rowOf(name), state: reason, message: message.replace(/; applied .*/, ''), isFinal });
      },
    }),

  suggestions: ['kubectl describe checluster/che'],
};
