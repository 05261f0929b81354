import { CustomResourceDefinition } from '../kind/built-in';
import type { Kind } from '../kind/kind';
import { type Clock, sleep, systemClock } from '../time/clock';
import { findCondition, isConditionTrue } from '../value/condition';
import type { Client } from './client';

const POLL_MS = 100;

/** Asks discovery. A failure to find out throws. */
export async function isServed(
  client: Client,
  { apiVersion, kind }: Pick<Kind, 'apiVersion' | 'kind'>,
): Promise<boolean> {
  return (await client.discover(apiVersion)).some((served) => served.kind === kind);
}

async function obstacleOf(
  client: Client,
  crd: CustomResourceDefinition | undefined,
): Promise<string | undefined> {
  if (!crd) return 'does not exist';
  if (!isConditionTrue(crd, 'Established'))
    return `is not Established: ${findCondition(crd, 'Established')?.message ?? 'no cause is given'}`;
  // Discovery lags behind the condition, and it is what controllers and kubectl go by.
  const { group, versions, names } = crd.spec;
  for (const { name, served } of versions)
    if (served && !(await isServed(client, { apiVersion: `${group}/${name}`, kind: names.kind })))
      return 'is not served';
  return undefined;
}

/** Waits until a CRD's kind can be used. If it cannot in time, tells why, in words that follow the CRD's name. */
export async function awaitCrd(
  client: Client,
  name: string,
  patience: { readonly timeoutMs: number; readonly clock?: Clock; readonly signal?: AbortSignal | undefined },
): Promise<string | undefined> {
  const { timeoutMs, clock = systemClock, signal = new AbortController().signal } = patience;
  const deadline = clock.monotonic() + timeoutMs;
  for (let polls = 1; ; polls++) {
    signal.throwIfAborted();
    const crd = await client.get(CustomResourceDefinition, { name });
    const names = findCondition(crd, 'NamesAccepted');
    if (names?.status === 'False') return `is not Established: ${names.message ?? 'its names are taken'}`;
    const obstacle = await obstacleOf(client, crd);
    if (obstacle === undefined || clock.monotonic() >= deadline) return obstacle;
    await sleep(clock, polls * POLL_MS, signal);
  }
}
