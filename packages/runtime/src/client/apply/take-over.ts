import type { Kind } from '../../kind/kind';
import { isRecord, type JsonRecord, mapValues, ownValue } from '../../object/json';
import type { ObjectName } from '../../object/object';
import type { ApplyOptions } from '../client';
import type { Requests } from '../requests';

function union(a: unknown, b: unknown): JsonRecord {
  const [left, right] = [isRecord(a) ? a : {}, isRecord(b) ? b : {}];
  return mapValues({ ...left, ...right }, (_, key) => union(ownValue(left, key), ownValue(right, key)));
}

/**
 * Apply removes a field only when its manager was the sole owner. This rewrites `managedFields` so
 * that what others set by create, update or patch counts as applied by us.
 */
export async function takeOverFields(
  requests: Requests,
  kind: Kind,
  name: ObjectName,
  options: ApplyOptions & Required<Pick<ApplyOptions, 'fieldManager' | 'takeOver'>>,
): Promise<void> {
  const { fieldManager, takeOver, signal } = options;
  const live = await requests.get({ kind, verb: 'get', ...name }, { keepManagedFields: true, signal });
  const entries = live?.metadata.managedFields ?? [];
  const merged = entries.filter(
    ({ manager = '', operation, subresource }) =>
      !subresource &&
      (operation === 'Apply' ? manager === fieldManager : takeOver === true || takeOver.includes(manager)),
  );
  if (!live || merged.every(({ operation }) => operation === 'Apply')) return;

  const ours = {
    manager: fieldManager,
    operation: 'Apply',
    apiVersion: kind.apiVersion,
    fieldsType: 'FieldsV1',
    fieldsV1: merged.reduce<JsonRecord>((fields, entry) => union(fields, entry.fieldsV1), {}),
  };
  const managedFields = [ours, ...entries.filter((entry) => !merged.includes(entry))];
  const body = { metadata: { managedFields, resourceVersion: live.metadata.resourceVersion } };
  await requests.write(
    { kind, verb: 'patch', ...name, body, contentType: 'application/merge-patch+json' },
    options,
  );
}
