import type { Client, Manifest } from '@evenkeel/runtime';
import { awaitCrd } from '@evenkeel/runtime/internal';
import { LocalClusterError } from '../errors';
import type { Patience } from '../process/wait';

/** A CustomResourceDefinition, or a kind from `defineKind`, which carries one. */
export type CrdSource = Manifest | { crd(): Manifest };

export async function installCrds(
  client: Client,
  sources: readonly CrdSource[],
  patience: Patience,
): Promise<void> {
  await Promise.all(
    sources.map(async (source) => {
      const { name } = (await client.apply('crd' in source ? source.crd() : source)).metadata;
      const obstacle = await awaitCrd(client, name, patience);
      if (obstacle) throw new LocalClusterError(`the CRD ${name} ${obstacle}`);
    }),
  );
}
