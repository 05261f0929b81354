import { type Client, CustomResourceDefinition } from '@evenkeel/runtime';
import { mapValues } from '@evenkeel/runtime/internal';
import { type Converter, converterLabel, MIGRATED_ANNOTATION, VERSIONS_ANNOTATION } from './crd';
import { migrateObjects, migrateOwners } from './migration';
import { AS_OPERATOR, disown } from './ownership';

/** Leaves a CRD with its stored version alone, which needs no webhook. The label goes last, so it can be repeated. */
export async function dropConversion(client: Client, name: string, converter: Converter): Promise<void> {
  const crd = await client.get(CustomResourceDefinition, { name });
  if (!crd) return;
  await migrateObjects(client, crd);
  const alone = {
    metadata: { annotations: { [VERSIONS_ANNOTATION]: null, [MIGRATED_ANNOTATION]: null } },
    spec: { versions: crd.spec.versions.filter(({ storage }) => storage), conversion: null },
  };
  await migrateOwners(client, await client.patch(CustomResourceDefinition, crd, alone, AS_OPERATOR));
  await disown(client, name);
  const labels = mapValues(converterLabel(converter), () => null);
  await client.patch(CustomResourceDefinition, crd, { metadata: { labels } }, AS_OPERATOR);
}
