import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { defineController, defineView, Event } from '@evenkeel/runtime';
import { awaitCrd } from '@evenkeel/runtime/internal';
import { readSample } from './samples';
import type { Demo } from './entry';

const PATIENCE_MS = 60_000;
const rowOf = (name: string): string => `installer/${name}`;

export const installerDemo: Demo = {
  // The other samples are of kinds that do not exist until this one has been acted on.
  async install({ client }, { signal }) {
    await client.apply(readSample('che-cluster.yaml'));
    for (const { name = '' } of devWorkspaceCrds().map(({ metadata }) => metadata)) {
      const obstacle = await awaitCrd(client, name, { timeoutMs: PATIENCE_MS, signal });
      if (obstacle) throw new Error(`the installer did not finish: the CRD ${name} ${obstacle}`);
    }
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
