import {
  isRecord,
  type JsonRecord,
  type KubeObject,
  listAt,
  type Manifest,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { BundleError, titleOf } from '../bundle/bundle';

const OPEN = 'x-kubernetes-preserve-unknown-fields';

function recordAt(value: unknown, ...path: string[]): JsonRecord {
  const found = valueAt(value, ...path);
  return isRecord(found) ? found : {};
}

/** Whether the two describe different things, so that fields cannot be added one by one. */
function isIncompatible(wanted: JsonRecord, live: JsonRecord): boolean {
  if (live[OPEN] && !wanted[OPEN]) return true;
  if (wanted[OPEN] && !wanted.type) return false;
  const holdsFields = [live.properties, live.additionalProperties, live.items].some(Boolean);
  return (
    holdsFields && (live.type !== wanted.type || !live.additionalProperties !== !wanted.additionalProperties)
  );
}

/** The wanted schema, with whatever only the live one has. */
function widened(wanted: JsonRecord, live: JsonRecord, path: string, kept: string[]): JsonRecord {
  if (isIncompatible(wanted, live)) {
    kept.push(path);
    return live;
  }
  const result: Record<string, unknown> = { ...wanted };
  for (const inner of ['items', 'additionalProperties'])
    if (isRecord(wanted[inner])) result[inner] = widened(wanted[inner], recordAt(live, inner), path, kept);

  const properties = new Map(Object.entries(recordAt(wanted, 'properties')));
  for (const [name, theirs] of Object.entries(recordAt(live, 'properties'))) {
    const own = properties.get(name);
    if (isRecord(own) && isRecord(theirs))
      properties.set(name, widened(own, theirs, `${path}.${name}`, kept));
    else if (!wanted[OPEN]) {
      kept.push(`${path}.${name}`);
      properties.set(name, theirs);
    }
  }
  return properties.size > 0 ? { ...result, properties: Object.fromEntries(properties) } : result;
}

/**
 * A CRD's manifest, with the fields and versions that only the live CRD has, and their names. The API server
 * would strip those fields from every object. Leaving the CRD alone would block an upgrade that retires one.
 */
export function keepingFields(manifest: Manifest, live: KubeObject): { manifest: Manifest; kept: string[] } {
  const kept: string[] = [];
  const versionsOf = (crd: unknown): Map<string, JsonRecord> =>
    new Map(
      listAt(crd, 'spec', 'versions').map((version) => [stringAt(version, 'name') ?? '', recordAt(version)]),
    );
  const conversionOf = (crd: unknown): string => stringAt(crd, 'spec', 'conversion', 'strategy') ?? 'None';
  const schemaOf = (version: unknown): JsonRecord => recordAt(version, 'schema', 'openAPIV3Schema');

  const versions = versionsOf(manifest);
  for (const [name, theirs] of versionsOf(live)) {
    const own = versions.get(name);
    if (own) {
      const openAPIV3Schema = widened(schemaOf(own), schemaOf(theirs), name, kept);
      versions.set(name, { ...own, schema: { openAPIV3Schema } });
    } else if (listAt(live, 'status', 'storedVersions').includes(name)) {
      throw new BundleError(
        `${titleOf(manifest)} lacks ${name}, in which objects are stored; use a newer bundle`,
      );
    } else {
      kept.push(name);
      // Converted in another way than before, what is written through it could lose fields.
      const served = theirs.served === true && conversionOf(manifest) === conversionOf(live);
      versions.set(name, { ...theirs, served });
    }
  }
  if (kept.length === 0) return { manifest, kept };
  const whole = { ...manifest, spec: { ...recordAt(manifest, 'spec'), versions: [...versions.values()] } };
  return { manifest: whole, kept };
}
