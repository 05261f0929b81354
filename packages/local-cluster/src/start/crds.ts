import { type Client, CustomResourceDefinition, type Manifest } from '@evenkeel/runtime';
import { LocalClusterError } from '../errors';
import { type Patience, waitUntil } from '../process/wait';

/** A CustomResourceDefinition, or a kind from `defineKind`, which carries one. */
export type CrdSource = Manifest | { crd(): Manifest };

async function isServed(client: Client, name: string): Promise<boolean> {
  const crd = await client.get(CustomResourceDefinition, { name });
  const conditions = crd?.status?.conditions ?? [];
  const clash = conditions.find(({ type, status }) => type === 'NamesAccepted' && status === 'False');
  if (clash) throw new LocalClusterError(`the CRD ${name} is not accepted: ${clash.message ?? ''}`);
  if (!crd || !conditions.some(({ type, status }) => type === 'Established' && status === 'True'))
    return false;

  // Discovery lags behind the condition, and it is what controllers and kubectl go by.
  const { group, versions, names } = crd.spec;
  const served = await Promise.all(
    versions
      .filter((version) => version.served)
      .map((version) => client.discover(`${group}/${version.name}`)),
  );
  return served.every((kinds) => kinds.some(({ plural }) => plural === names.plural));
}

export async function installCrds(
  client: Client,
  sources: readonly CrdSource[],
  patience: Patience,
): Promise<void> {
  await Promise.all(
    sources.map(async (source) => {
      const { name } = (await client.apply('crd' in source ? source.crd() : source)).metadata;
      await waitUntil(
        () => isServed(client, name),
        () => `the CRD ${name} is not served`,
        patience,
      );
    }),
  );
}
