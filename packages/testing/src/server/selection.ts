import { type KubeObject, type ListOptions, messageOf } from '@evenkeel/runtime';
import {
  parseFieldSelector,
  parseLabelSelector,
  satisfiesFields,
  satisfiesLabels,
} from '@evenkeel/runtime/internal';
import type { ResourceRequest } from '../api/request';
import type { Resource } from '../api/resource';
import { badRequest } from '../api/status-error';

export type Selection = (object: KubeObject) => boolean;
export type Selectors = Pick<ListOptions, 'namespace' | 'labels' | 'fields'>;

export function selectionOf(
  { selectableFields = [] }: Resource,
  { namespace, labels, fields }: Selectors,
): Selection {
  const [byLabels, byFields] = [parseLabelSelector(labels), parseFieldSelector(fields)];
  const supported = ['metadata.name', 'metadata.namespace', ...selectableFields];
  const unsupported = byFields.find(({ path }) => !supported.includes(path));
  if (unsupported) throw new RangeError(`field label not supported: ${unsupported.path}`);
  return (object) =>
    (!namespace || (object.metadata.namespace ?? namespace) === namespace) &&
    satisfiesLabels(byLabels, object.metadata.labels) &&
    satisfiesFields(byFields, object);
}

export function requestedSelection({ resource, namespace, query }: ResourceRequest): Selection {
  try {
    return selectionOf(resource, {
      namespace,
      labels: query.get('labelSelector') ?? '',
      fields: query.get('fieldSelector') ?? '',
    });
  } catch (error) {
    throw badRequest(messageOf(error));
  }
}

/** The object, or only its metadata if the client asked for no more. */
export function present({ headers }: ResourceRequest, object: KubeObject): KubeObject {
  if (!headers.accept?.includes('as=PartialObjectMetadata')) return object;
  return { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata', metadata: object.metadata };
}
