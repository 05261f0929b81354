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

export interface Circumstances {
  readonly deletesObjects: boolean;
  /** Not after an interrupted run, or once its Deployment has gone. */
  readonly isRunning: boolean;
  readonly timeoutMs: number;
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
  for (const { object } of await inventory.deployment()) await client.scale(Deployment, object, 0);
  const deadline = performance.now() + timeoutMs;
  for (let pods = await inventory.pods(); pods[0]; pods = await inventory.pods()) {
    if (performance.now() > deadline)
      throw new Error(`${describeTarget(pods[0])} has not stopped, so the later steps were not begun`);
    await delay(POLL_MS);
  }
}

const RESTART = 'start the operator again, by applying its manifests with --force-conflicts';

/** One that is being deleted keeps them, since its cleanup is due. It keeps no other from being released. */
async function release(client: Client, objects: readonly Finalized[]): Promise<void> {
  const due = new Set<string>();
  for (const target of objects) {
    const { kind, object, finalizers } = target;
    await client.modify(kind, object, (live) => {
      if (!live || !holdsAny(live, finalizers)) return undefined;
      if (live.metadata.deletionTimestamp) return void due.add(describeTarget(target));
      const others = live.metadata.finalizers?.filter((name) => !finalizers.includes(name));
      return { ...live, metadata: { ...live.metadata, finalizers: others } };
    });
  }
  if (due.size > 0)
    throw new Error(
      `the cleanup of ${[...due].join(', ')} is due, but the operator has stopped; ${RESTART}, or take the finalizer off yourself, then run this again`,
    );
}

/** Refuses before anything is changed. */
export async function assertMayDeleteObjects(inventory: Inventory, isRunning: boolean): Promise<void> {
  const served = new Set((await inventory.customObjects()).map(describeTarget));
  const [other] = await inventory.unservedObjects();
  if (other)
    throw new Error(
      `this installation does not serve ${describeTarget(other)}, so it cannot delete the CRDs`,
    );
  const waiting = isRunning ? [] : await inventory.finalized();
  const first = waiting.map(describeTarget).find((name) => served.has(name));
  if (first)
    throw new Error(
      `the operator has stopped, so the cleanup of ${first} could not run; ${RESTART}, or leave --delete-objects out`,
    );
}

async function assertNoObjects(inventory: Inventory): Promise<void> {
  const [left] = await inventory.customObjects({ everywhere: true });
  if (left) throw new Error(`${describeTarget(left)} would go with its CRD, so that stays`);
}

/** Cleanups run while the operator does, and what stays loses the finalizers that nothing would remove. */
export function stepsOf(
  client: Client,
  inventory: Inventory,
  { deletesObjects, isRunning, timeoutMs }: Circumstances,
): Step[] {
  const removeAll = (objects: readonly Target[]): Promise<void> => remove(client, objects, timeoutMs);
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
  const awaitCleanups = step(
    'Wait for the cleanup of what is being deleted',
    async () => (await inventory.finalized()).filter(isDoomed),
    async (objects) => {
      for (const target of objects)
        await awaitRemoval(client, [target], timeoutMs, (live) => holdsAny(live, target.finalizers));
    },
  );
  const removeWebhooks = step('Remove the webhooks', () => inventory.webhookConfigurations(), removeAll);
  const deletion = deletesObjects ? [deleteObjects] : [];
  return [
    // With nobody to answer, its webhooks would refuse the deletions.
    ...(isRunning ? [...deletion, awaitCleanups, removeWebhooks] : [removeWebhooks, ...deletion]),
    ...(deletesObjects ? [] : [keepReadable]),
    step(
      'Stop the operator',
      () => (isRunning ? inventory.deployment() : inventory.pods()),
      () => stopPods(client, inventory, timeoutMs),
    ),
    step(
      "Take the operator's finalizers off the objects that stay; their cleanup does not run",
      () => inventory.finalized(),
      (objects) => release(client, objects),
    ),
    ...(deletesObjects ? [deleteCrds] : []),
    step('Remove its rights, certificates and Leases', () => inventory.accessories(), removeAll),
    // Last, since it holds the settings that a second run needs.
    step(
      'Remove its Deployment',
      () => inventory.deployment(),
      async (found) => {
        for (const { object } of found) await client.delete(Deployment, object);
      },
    ),
  ];
}
