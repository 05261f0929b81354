import type { Kind } from '../../kind/kind';
import { isList, isRecord, mapValues, stringAt, valueAt } from '../../object/json';
import type { Manifest } from '../../object/object';

/** Create accepts a variable that is set twice, and the last one wins. Apply refuses it. */
function withoutRepeatedVariables(value: unknown, field: string): unknown {
  if (isRecord(value)) return mapValues(value, withoutRepeatedVariables);
  if (!isList(value)) return value;
  if (field !== 'env') return value.map((item) => withoutRepeatedVariables(item, ''));
  const lastByName = new Map(value.map((variable, index) => [stringAt(variable, 'name'), index]));
  return value.filter((variable, index) => lastByName.get(stringAt(variable, 'name')) === index);
}

/** The server turns `stringData` into `data`, and then cannot tell that a key was dropped. */
function secretData(secret: Manifest): object {
  const [data, stringData] = [valueAt(secret, 'data'), valueAt(secret, 'stringData')];
  if (!isRecord(stringData)) return {};
  const encoded = mapValues(stringData, (text) =>
    typeof text === 'string' ? Buffer.from(text).toString('base64') : text,
  );
  return { data: { ...(isRecord(data) && data), ...encoded }, stringData: undefined };
}

/** The manifest in the form that server-side apply handles well. */
export function normalize(kind: Kind, manifest: Manifest): Manifest {
  const { managedFields, creationTimestamp, generation, ...metadata } = manifest.metadata;
  if (!kind.builtIn) return { ...manifest, metadata };
  return {
    ...manifest,
    ...('spec' in manifest && { spec: withoutRepeatedVariables(manifest.spec, 'spec') }),
    ...(kind.kind === 'Secret' && secretData(manifest)),
    metadata,
  };
}
