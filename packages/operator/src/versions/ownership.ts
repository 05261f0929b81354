import { type Client, ConflictError, CustomResourceDefinition } from '@evenkeel/runtime';

/** Of every change that the operator makes to a CRD. */
export const AS_OPERATOR = { fieldManager: 'evenkeel-versions' } as const;

const MAX_ATTEMPTS = 5;

export function isOwned({ metadata }: CustomResourceDefinition): boolean {
  return metadata.managedFields?.some(({ manager }) => manager === AS_OPERATOR.fieldManager) ?? false;
}

/**
 * Gives up the fields of a CRD that the operator has written. Otherwise the next server-side apply would conflict
 * over the versions, and one that drops conversion would leave half of it behind, with the CA.
 */
export async function disown(client: Client, name: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const crd = await client.get(CustomResourceDefinition, { name }, { keepManagedFields: true });
    if (!crd || !isOwned(crd)) return;
    const { managedFields = [], resourceVersion } = crd.metadata;
    const others = managedFields.filter(({ manager }) => manager !== AS_OPERATOR.fieldManager);
    // To the server, an empty list means no change.
    const metadata = { resourceVersion, managedFields: others.length > 0 ? others : [{}] };
    try {
      await client.patch(CustomResourceDefinition, crd, { metadata }, AS_OPERATOR);
      return;
    } catch (error) {
      if (!(error instanceof ConflictError) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
