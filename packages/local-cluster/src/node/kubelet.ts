import {
  ConfigMap,
  type Controller,
  defineController,
  defineView,
  Event,
  Pod,
  Secret,
} from '@evenkeel/runtime';
import { Complaints } from './complaints';
import { SIMULATED, simulatedNodes } from './nodes';
import { type KeysOf, obstaclesOf } from './obstacles';
import { podStatus } from './pod-status';

const keyViews = {
  Secret: defineView(Secret, { project: ({ data }) => ({ keys: Object.keys(data ?? {}) }) }),
  ConfigMap: defineView(ConfigMap, {
    project: ({ data, binaryData }) => ({ keys: Object.keys({ ...data, ...binaryData }) }),
  }),
};

/** Plays the kubelet's part for the pods on simulated nodes. */
export function kubeletController(): Controller {
  const complaints = new Complaints();
  return defineController({
    name: 'simulated-kubelet',
    for: Pod,
    reads: [simulatedNodes, keyViews.Secret, keyViews.ConfigMap],
    access: [
      { kind: Pod, verbs: ['delete'] },
      { kind: Event, verbs: ['create', 'patch'] },
    ],
    reconcileDeleted: true,
    workers: 8,
    forget: (pod) => complaints.forget(pod),
    async reconcile(pod, { cache, client, clock }) {
      const { namespace, annotations, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
      const nodeName = pod.spec?.nodeName;
      if (!nodeName || !cache.get(simulatedNodes, { name: nodeName })) return undefined;
      if (deletionTimestamp) {
        if (deletionGracePeriodSeconds) await client.delete(Pod, pod, { gracePeriodSeconds: 0 });
        return undefined;
      }
      const phase = pod.status?.phase;
      if (annotations?.[SIMULATED] === 'false' || phase === 'Succeeded' || phase === 'Failed')
        return undefined;

      // A pod that runs already is not stopped by losing a Secret.
      const keysOf: KeysOf = (kind, name) => cache.get(keyViews[kind], { namespace, name })?.keys;
      const obstacles = phase === 'Running' ? [] : obstaclesOf(pod, keysOf);
      const now = clock.now();
      const status = podStatus(pod, obstacles, now);
      if (obstacles.length === 0) return { status };

      const { events, nextAt } = complaints.due(pod, obstacles, now);
      await Promise.all(events.map((event) => client.apply(event)));
      return { status, requeueAfter: nextAt - now };
    },
  });
}
