import {
  CustomResourceDefinition,
  findCondition,
  isConditionTrue,
  type KubeObject,
  type ReconcileContext,
  sleep,
} from '@evenkeel/runtime';

const POLL_MS = 100;
const PATIENCE_MS = 5000;

/**
 * Why the objects after this one must wait, if they must. A new CRD gets a moment within the pass,
 * so that a second owner does not slip in and install the rest.
 */
export async function reasonToWait(
  object: KubeObject,
  { client, clock, signal }: Pick<ReconcileContext, 'client' | 'clock' | 'signal'>,
): Promise<string | undefined> {
  if (!CustomResourceDefinition.is(object)) return undefined;
  let crd: CustomResourceDefinition | undefined = object;
  const deadline = clock.monotonic() + PATIENCE_MS;
  for (let polls = 0; !isConditionTrue(crd, 'Established'); polls++) {
    const names = findCondition(crd, 'NamesAccepted');
    if (names?.status === 'False') return `is not Established: ${names.message ?? 'its names are taken'}`;
    if (clock.monotonic() >= deadline)
      return `is not Established: ${findCondition(crd, 'Established')?.message ?? 'no cause is given'}`;
    if (polls > 0) await sleep(clock, polls * POLL_MS, signal);
    crd = await client.get(CustomResourceDefinition, object);
  }
  return undefined;
}
