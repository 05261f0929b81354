import { jsonHash, type KubeObject } from '@evenkeel/runtime';
import * as checks from '../rules/checks';
import { checked, eachOf, flat, forbidden, required, unchanged, within, wrong } from '../rules/problems';
import type { Problems } from '../rules/rules';
import type { Resource } from './resource';

const MAX_ANNOTATION_BYTES = 256 * 1024;
/** The built-in kinds that take a finalizer without a domain, as custom ones do. */
const LAX_KINDS = [
  'CustomResourceDefinition',
  'Event',
  'Lease',
  'MutatingWebhookConfiguration',
  'PodDisruptionBudget',
  'ValidatingWebhookConfiguration',
];

function metadataProblems(
  { kind, checkName = checks.subdomain }: Resource,
  { metadata }: KubeObject,
  isNew = false,
): string[] {
  const { name, generateName, labels, annotations = {}, finalizers = [], ownerReferences = [] } = metadata;
  const isTooLong = Buffer.byteLength(Object.entries(annotations).flat().join('')) > MAX_ANNOTATION_BYTES;
  return within('metadata', [
    checked('name', name, checkName),
    isNew && checked('generateName', generateName, checks.asPrefix(checkName)),
    checked('labels', labels, checks.labels),
    checked('annotations', annotations, checks.annotations),
    isTooLong && `annotations: Too long: may not be more than ${MAX_ANNOTATION_BYTES} bytes`,
    checked(
      'finalizers',
      finalizers,
      kind.builtIn && !LAX_KINDS.includes(kind.kind) ? checks.finalizer : checks.qualifiedName,
    ),
    finalizers.includes('orphan') &&
      finalizers.includes('foregroundDeletion') &&
      wrong('finalizers', finalizers, 'orphan and foregroundDeletion conflict'),
    eachOf('ownerReferences', ownerReferences, (owner) => [
      (['kind', 'name', 'uid'] as const).map((field) => !owner[field] && required(field)),
      checked(
        'apiVersion',
        owner.apiVersion,
        checks.matching(/^([^/]*\/)?[^/]+$/, 'must be such as apps/v1'),
      ),
    ]),
    new Set(ownerReferences.filter(({ controller }) => controller).map(jsonHash)).size > 1 &&
      'ownerReferences: Invalid value: Only one reference can have Controller set to true',
  ]);
}

function transitionProblems(object: KubeObject, old: KubeObject): Problems {
  const gainsFinalizer = object.metadata.finalizers?.some((name) => !old.metadata.finalizers?.includes(name));
  return [
    unchanged(object, old, ['metadata.uid', 'metadata.deletionTimestamp']),
    old.metadata.deletionTimestamp &&
      gainsFinalizer &&
      forbidden('metadata.finalizers', 'no new finalizers can be added if the object is being deleted'),
  ];
}

/** Each as `path: cause`. An update is not blamed for metadata that was wrong before. */
export function problemsOf(resource: Resource, object: KubeObject, old: KubeObject | undefined): string[] {
  const problems = metadataProblems(resource, object, !old);
  const inherited = old && problems.length > 0 ? metadataProblems(resource, old) : [];
  return flat([
    problems.filter((problem) => !inherited.includes(problem)),
    old && transitionProblems(object, old),
    resource.validate?.(object, old),
  ]);
}
