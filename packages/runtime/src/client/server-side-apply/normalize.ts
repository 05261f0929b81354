import type { Container } from '../../kind/built-in-parts';
import type { Kind } from '../../kind/kind';
import { isList, isRecord, mapValues, stringAt, valueAt } from '../../object/json';
import type { Manifest, ManifestMeta } from '../../object/object';
import { isHashAnnotation } from './manifest-hash';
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

/** An empty map says nothing, but would be a field to own. */
function withoutEmptyMaps(record: object): object {
  return mapValues({ ...record }, (value) =>
    isRecord(value) && Object.keys(value).length === 0 ? undefined : value,
  );
}

/** What the server keeps, and other managers' hashes, come along with an object that was fetched. */
function ownMetadata({ metadata }: Manifest): ManifestMeta {
  const { managedFields, creationTimestamp, generation, selfLink, ...rest } = metadata;
  const { deletionTimestamp, deletionGracePeriodSeconds, annotations = {}, ...own } = rest;
  const kept = Object.entries(annotations).filter(([key]) => !isHashAnnotation(key));
  return kept.length > 0 ? { ...own, annotations: Object.fromEntries(kept) } : own;
}

/** The manifest in the form that server-side apply handles well. */
export function normalize(kind: Kind, manifest: Manifest): Manifest {
  const metadata = ownMetadata(manifest);
  if (!kind.builtIn) return { ...manifest, metadata };
  if (kind.kind === 'Secret') {
    const content = withoutEmptyMaps({ ...manifest, ...secretData(manifest) });
    return { ...manifest, ...content, metadata: withoutEmptyMaps(metadata) };
  }
  return {
    ...manifest,
    ...('spec' in manifest && { spec: withUniqueVariables(manifest.spec) }),
    // The controller manager fills an aggregated role, and would do so again after each apply.
    ...(isRecord(valueAt(manifest, 'aggregationRule')) && { rules: undefined }),
    metadata,
  };
}
