import type { Container } from '../../kind/built-in-parts';
import type { Kind } from '../../kind/kind';
import { isList, isRecord, mapValues, stringAt, valueAt } from '../../object/json';
import type { Manifest } from '../../object/object';
import { withoutRepeatedVariables } from './repeated-variables';

function hasVariables(value: unknown): value is Container {
  const env = valueAt(value, 'env');
  return isList(env) && env.every((variable) => stringAt(variable, 'name') !== undefined);
}

/** Create accepts a variable that is set twice. Apply refuses it. */
function withUniqueVariables(value: unknown): unknown {
  if (hasVariables(value)) return withoutRepeatedVariables(value);
  if (isRecord(value)) return mapValues(value, withUniqueVariables);
  return isList(value) ? value.map(withUniqueVariables) : value;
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
    ...('spec' in manifest && { spec: withUniqueVariables(manifest.spec) }),
    ...(kind.kind === 'Secret' && secretData(manifest)),
    metadata,
  };
}
