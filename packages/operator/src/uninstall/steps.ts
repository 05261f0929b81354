import { setTimeout as delay } from 'node:timers/promises';
import { type Client, controllerOf, Deployment } from '@evenkeel/runtime';
import { dropConversion } from '../versions/without-converter';
import { type Finalized, holdsAny, type Inventory } from './inventory';
import { awaitRemoval, describeTarget, remove, type Target } from './removal';

/** One step of an uninstall. It looks for its objects when its turn comes, so it can be repeated. */
export interface Step {
  readonly purpose: string;
  find(): Promise<readonly Target[]>;
  carryOut(): Promise<void>;
}

const POLL_MS = 250;

function step<T extends Target>(
  purpose: string,
  find: () => Promise<readonly T[]>,
  act: (objects: readonly T[]) => Promise<void>,
): Step {
  return { purpose, find, carryOut: async () => act(await find()) };
}

async function stopPods(client: Client, inventory: Inventory, timeoutMs: number): Promise<void> {
  await client.scale(Deployment, inventory.deployment, 0);
  const deadline = performance.now() + timeoutMs;
  for (let pods = await inventory.pods(); pods[0]; pods = await inventory.pods()) {
    if (performance.now() > deadline)
      throw new Error(`${describeTarget(pods[0])} has not stopped, so the later steps were not begun`);
    await delay(POLL_MS);
  }
}

async function release(client: Client, target: Finalized): Promise<void> {
  const { kind, object, finalizers } = target;
  await client.modify(kind, object, (live) => {
    if (!live || !holdsAny(live, finalizers)) return undefined;
    if (live.metadata.deletionTimestamp) {
      throw new Error(
        `${describeTarget(target)} was deleted while the operator stopped, and its cleanup has not run; install again, then run this again`,
      );
    }
    const others = live.metadata.finalizers?.filter((name) => !finalizers.includes(name));
    return { ...live, metadata: { ...live.metadata, finalizers: others } };
  });
}

async function assertNoObjects(inventory: Inventory): Promise<void> {
  const [left] = await inventory.customObjects({ everywhere: true });
  if (left) throw new Error(`${describeTarget(left)} would go with its CRD, so that stays`);
}

/** Cleanups run while the operator does, and what stays loses the finalizers that nothing would remove. */
export function stepsOf(
  client: Client,
  inventory: Inventory,
  deletesObjects: boolean,
  timeoutMs: number,
): Step[] {
  const removeAll = (objects: readonly Target[]): Promise<void> => remove(client, objects, timeoutMs);
  const deployment = (): Promise<Target[]> =>
    Promise.resolve([{ kind: Deployment, object: inventory.deployment }]);
  const isDoomed = ({ object }: Target): boolean => object.metadata.deletionTimestamp !== undefined;

  const deleteObjects = step(
    "Delete the users' objects, and wait for their cleanup",
    () => inventory.customObjects(),
    async (objects) => {
      // Owners first, or they would make their children again.
      await removeAll(objects.filter(({ object }) => !controllerOf(object)));
      await removeAll(await inventory.customObjects());
    },
  );
  const deleteCrds = step(
    'Delete the CRDs',
    () => inventory.crds(),
    (crds) => assertNoObjects(inventory).then(() => removeAll(crds)),
  );
  const keepReadable = step(
    'Keep only the stored version, which can be read with no conversion',
    () => inventory.convertedCrds(),
    async (crds) => {
      for (const { object } of crds) await dropConversion(client, object.metadata.name, inventory.converter);
    },
  );
  return [
    ...(deletesObjects ? [deleteObjects] : []),
    step(
      'Wait for the cleanup of what is being deleted',
      async () => (await inventory.finalized()).filter(isDoomed),
      async (objects) => {
        for (const target of objects)
          await awaitRemoval(client, [target], timeoutMs, (live) => holdsAny(live, target.finalizers));
      },
    ),
    step('Remove the webhooks', () => inventory.webhookConfigurations(), removeAll),
    ...(deletesObjects ? [] : [keepReadable]),
    step('Stop the operator', deployment, () => stopPods(client, inventory, timeoutMs)),
    step(
      "Take the operator's finalizers off the objects that stay; their cleanup does not run",
      () => inventory.finalized(),
      async (objects) => {
        for (const target of objects) await release(client, target);
      },
    ),
    step('Remove its rights, certificates and Leases', () => inventory.accessories(), removeAll),
    ...(deletesObjects ? [deleteCrds] : []),
    // Last, since it holds the settings that a second run needs.
    step('Remove its Deployment', deployment, async () => {
      await client.delete(Deployment, inventory.deployment);
    }),
  ];
}
