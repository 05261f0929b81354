import type { JsonRecord, KubeObject } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';
import { formatOwners, type Owner } from '../ownership/managed-fields';
import { asObject } from './body';

// Each returns a copy. A field that is given as undefined is removed.

export function withStatus(object: KubeObject, status: unknown): KubeObject {
  const rest = mergePatch(object, { status: null });
  return asObject(status === undefined ? rest : { ...rest, status });
}

export function withMetadata(object: KubeObject, fields: JsonRecord): KubeObject {
  const entries = Object.entries<unknown>({ ...object.metadata, ...fields }).filter(
    ([, value]) => value !== undefined,
  );
  return asObject({ ...object, metadata: Object.fromEntries(entries) });
}

export function withOwners(object: KubeObject, owners: readonly Owner[]): KubeObject {
  const managedFields = formatOwners(owners);
  return withMetadata(object, { managedFields: managedFields.length > 0 ? managedFields : undefined });
}
