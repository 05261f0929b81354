import { defineController, defineView, Event } from '@evenkeel/runtime';
import { readSample } from './samples';
import type { Demo } from './entry';

const NODE = 'stuck-node';

export const inflightCheckDemo: Demo = {
  async apply(cluster) {
    const value = String(Math.floor(Date.now() / 1000));
    const taints = [{ key: 'ToBeDeletedByClusterAutoscaler', value, effect: 'NoSchedule' }];
    await cluster.addNode({ name: NODE, taints });
    for (const file of ['stuck-node-budget.yaml', 'stuck-node-workload.yaml'])
      await cluster.client.create(readSample(file));
    const message = "Can't drain node, PDB default/ledger is blocking evictions";
    return [{ name: `node/${NODE}`, state: 'Stuck', message }];
  },

  observer: (report) =>
    defineController({
      name: 'inflight-check-observer',
      for: defineView(Event, { fields: { reportingComponent: 'inflight-check' } }),
      writesStatus: false,
      reconcile({ involvedObject: { name = '' }, type, message = '' }) {
        report({
          name: `node/${name}`,
          state: type === 'Warning' ? 'Stuck' : 'Fine',
          message,
          isFinal: true,
        });
      },
    }),

  suggestions: [`kubectl describe node/${NODE}`, 'kubectl delete pdb/ledger'],
};
