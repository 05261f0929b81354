import { setTimeout as delay } from 'node:timers/promises';
import { type Client, Deployment, keyOf, type Kind, type KubeObject } from '@evenkeel/runtime';

const POLL_MS = 250;

export interface Target {
  readonly kind: Kind;
  readonly object: KubeObject;
}

export function describeTarget({ object }: Target): string {
  return `${object.kind} ${keyOf(object)}`;
}

export function formatStep(index: number, purpose: string, objects: readonly Target[]): string {
  return `${index + 1}. ${purpose}\n${objects.map((target) => `     ${describeTarget(target)}\n`).join('')}`;
}

/** `isLeft` may let an object go that still exists. */
export async function awaitRemoval(
  client: Client,
  objects: readonly Target[],
  timeoutMs: number,
  isLeft: (live: KubeObject) => boolean = () => true,
): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  for (const target of objects) {
    for (;;) {
      const live = await client.get(target.kind, target.object);
      if (live?.metadata.uid !== target.object.metadata.uid || !isLeft(live)) break;
      if (performance.now() > deadline) {
        throw new Error(
          `${describeTarget(target)} is still being deleted, so the later steps were not begun; see its finalizers, then run this again`,
        );
      }
      await delay(POLL_MS);
    }
  }
}

/** Deletes each by its uid, and waits until all are gone. */
export async function remove(client: Client, objects: readonly Target[], timeoutMs: number): Promise<void> {
  // In the foreground, a Deployment lasts until its pods have stopped.
  for (const { kind, object } of objects)
    await client.delete(kind, object, { propagation: kind === Deployment ? 'Foreground' : 'Background' });
  await awaitRemoval(client, objects, timeoutMs);
}
