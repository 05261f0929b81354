import { type KubeObject, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import { struct } from '../schema/builders';
import { FREE_FORM } from '../schema/schema';
import type { Behaviour } from '../api/resource';
import { each } from '../api/validation';

function storageVersions(crd: KubeObject): unknown[] {
  const stored = listAt(crd, 'spec', 'versions').filter((version) => valueAt(version, 'storage') === true);
  return stored.map((version) => valueAt(version, 'name'));
}

export const customResourceDefinition: Behaviour = {
  schema: struct({ spec: struct({ versions: FREE_FORM }) }),
  generationOf: (crd) => valueAt(crd, 'spec'),
  initialStatus: (crd) => ({
    acceptedNames: valueAt(crd, 'spec', 'names'),
    storedVersions: storageVersions(crd),
    conditions: [
      { type: 'NamesAccepted', status: 'True', reason: 'NoConflicts' },
      { type: 'Established', status: 'True', reason: 'InitialNamesAccepted' },
    ],
  }),
  validate(crd) {
    const expected = [stringAt(crd, 'spec', 'names', 'plural'), stringAt(crd, 'spec', 'group')].join('.');
    return [
      ...each(
        [crd.metadata.name],
        (name) => name === expected,
        'metadata.name',
        'must be spec.names.plural+"."+spec.group',
      ),
      ...(stringAt(crd, 'spec', 'names', 'kind') ? [] : ['spec.names.kind: Required value']),
      ...(storageVersions(crd).length === 1
        ? []
        : ['spec.versions: must have exactly one version marked as storage version']),
    ];
  },
  immutable: () => ['spec.scope'],
};
