import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { rowName } from '@evenkeel/operator/internal';
import { defineController, defineView } from '@evenkeel/runtime';
import { isServed } from '@evenkeel/runtime/internal';
import { readSample } from './samples';
import type { Demo } from './entry';
import { workspace } from './workspace';

/** Those that no workspace made. A workspace's own row already tells of its routing. */
const loneRoutings = defineView(DevWorkspaceRouting, {
  optional: true,
  where: ({ metadata, spec }) => spec?.routingClass === 'che' && !metadata.ownerReferences?.length,
});

export const cheDemo: Demo = {
  async apply(cluster, { controllers = [] }) {
    const { client } = cluster;
    await client.apply(readSample('che-cluster.yaml'));
    if (controllers.includes(workspace)) {
      const { metadata } = await client.create(readSample('che-workspace.yaml'));
      return [{ name: `dw/${metadata.name}`, state: 'Running', message: 'https://che.example.test/' }];
    }
    if (!(await isServed(client, DevWorkspaceRouting))) await cluster.installCrds([DevWorkspaceRouting]);
    const { metadata } = await client.create(readSample('che-routing.yaml'));
    return [{ name: rowName('dwr', metadata), state: 'Ready', message: 'https://che.example.test/' }];
  },

  observer: (report) =>
    defineController({
      name: 'che-observer',
      for: loneRoutings,
      writesStatus: false,
      reconcile({ metadata, status }) {
        const { phase, message = '', exposedEndpoints = {} } = status ?? {};
        const url = phase === 'Ready' ? Object.values(exposedEndpoints).flat()[0]?.url : undefined;
        const name = rowName('dwr', metadata);
        if (phase) report({ name, state: phase, message: url ?? message, isFinal: phase !== 'Preparing' });
      },
      forget: (name) => report({ name: rowName('dwr', name), state: 'Deleted', message: '', isFinal: true }),
    }),

  suggestions: ['kubectl get configmap -l component=che-gateway-config -o yaml'],
};
