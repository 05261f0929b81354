import { type Client, type DefinedKind, keyOf, type KubeObject, messageOf } from '@evenkeel/runtime';
import { assertExactNumbers, conversionOf, isDefinedKind } from '@evenkeel/runtime/internal';
import { type Crd, storedKindOf } from './crd';

/**
 * Converts every object in memory, and tells of the first that fails. One such object would break every list at the
 * new version, and a migration would store what the new schema had pruned.
 */
export async function tryConversion(
  client: Client,
  kind: DefinedKind,
  live: Crd,
): Promise<string | undefined> {
  const conversion = conversionOf(kind);
  const old = conversion?.versionOf(storedKindOf(live))?.kind;
  if (!conversion || !old || !isDefinedKind(old)) return undefined;
  const { kind: stored } = conversion.stored;
  const problemOf = (object: KubeObject): string | undefined => {
    const name = `${object.kind} ${keyOf(object)}`;
    try {
      assertExactNumbers(object);
      const converted = conversion.view(object, stored);
      conversion.convert(converted, old.apiVersion);
      const [invalid] = isDefinedKind(stored) ? stored.validate(converted) : [];
      const wasValid = (): boolean => old.validate(object).length === 0;
      return invalid && wasValid() ? `${name} would be invalid in ${stored.version}: ${invalid}` : undefined;
    } catch (error) {
      return error instanceof RangeError ? `${name}: ${error.message}` : messageOf(error);
    }
  };
  const [first, ...more] = await client.list(old, { project: problemOf });
  return more.length > 0 ? `${first} (and ${more.length} more)` : first;
}
