import {
  ConfigMap,
  type Controller,
  defineController,
  defineView,
  Event,
  Pod,
  Secret,
  type TaskContext,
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

/** A task, because `reconcile` does not see objects that are being deleted. If it throws, it starts afresh. */
function finishDeletions({ cache, client }: TaskContext): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (error: Error): void => {
      subscription.unsubscribe();
      reject(error);
    };
    const finish = (pod: Pod): void => {
      const name = pod.spec?.nodeName;
      if (name && pod.metadata.deletionGracePeriodSeconds && cache.get(simulatedNodes, { name }))
        client.delete(Pod, pod, { gracePeriodSeconds: 0 }).catch(fail);
    };
    const subscription = cache.changes(Pod).subscribe({
      next({ type, object }) {
        if (type !== 'deleted') finish(object);
      },
      complete: resolve,
    });
    cache.list(Pod).forEach(finish);
  });
}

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
    tasks: [{ name: 'finish-deletions', run: finishDeletions }],
    workers: 8,
    forget: (pod) => complaints.forget(pod),
    async reconcile(pod, { cache, client, clock }) {
      const { namespace, annotations } = pod.metadata;
      const nodeName = pod.spec?.nodeName;
      if (!nodeName || !cache.get(simulatedNodes, { name: nodeName })) return undefined;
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
