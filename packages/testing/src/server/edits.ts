import { isList, type JsonRecord, type KubeObject } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';
import { formatOwners, type Owner } from '../ownership/managed-fields';
import { asObject } from './body';

// Each returns a copy. A field that is given as undefined, or as an empty list of metadata, is removed.

export function withStatus(object: KubeObject, status: unknown): KubeObject {
  const rest = mergePatch(object, { status: null });
  return asObject(status === undefined ? rest : { ...rest, status });
}

export function withMetadata(object: KubeObject, fields: JsonRecord): KubeObject {
  const entries = Object.entries<unknown>({ ...object.metadata, ...fields }).filter(([, value]) =>
    isList(value) ? value.length > 0 : value !== undefined,
  );
  return asObject({ ...object, metadata: Object.fromEntries(entries) });
}

export function withOwners(object: KubeObject, owners: readonly Owner[]): KubeObject {
  return withMetadata(object, { managedFields: formatOwners(owners) });
}
