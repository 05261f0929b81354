import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { rowName, shellWord } from '@evenkeel/operator/internal';
import { defineController } from '@evenkeel/runtime';
import { readSample } from './samples';
import type { Demo } from './entry';

const FINAL_PHASES = ['Running', 'Stopped', 'Failed', 'Error'];

const SAMPLES = [
  { file: 'healthy.yaml', state: 'Running', message: '' },
  { file: 'missing-claim.yaml', state: 'Failed', message: 'Detected unrecoverable event FailedScheduling: ' },
];

export const workspaceDemo: Demo = {
  async apply({ client }, { namespace }) {
    // The one setting that `basic` routing cannot do without.
    const config = { routing: { clusterHostSuffix: 'example.test' } };
    await client.apply(
      DevWorkspaceOperatorConfig.manifest({ metadata: { name: GLOBAL_CONFIG_NAME, namespace }, config }),
    );
    return Promise.all(
      SAMPLES.map(async ({ file, ...outcome }) => {
        const { metadata } = await client.create(readSample(file));
        return { name: rowName('dw', metadata), ...outcome };
      }),
    );
  },

  observer: (report) =>
    defineController({
      name: 'workspace-observer',
      for: DevWorkspace,
      writesStatus: false,
      reconcileDeleted: true,
      reconcile({ metadata, status }) {
        const { phase, message = '' } = status ?? {};
        if (phase)
          report({
            name: rowName('dw', metadata),
            state: phase,
            message,
            isFinal: FINAL_PHASES.includes(phase),
          });
      },
      forget: (name) => report({ name: rowName('dw', name), state: 'Deleted', message: '', isFinal: true }),
    }),

  suggestions: [
    'kubectl get dw',
    `node ${shellWord(process.argv[1] ?? '')} explain dw/missing-claim`,
    `kubectl patch dw/healthy --type merge -p '{"spec":{"started":false}}'`,
  ],
};
