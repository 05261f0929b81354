import type { Loose } from './case-files';

interface Difference {
  readonly reason: string;
  /** Our result, made from the expected one. Absent for a case that the DevWorkspace Operator does not run either. */
  readonly output?: (expected: Loose) => Loose;
}

const NO_CLIENT = { reason: 'an importer is a required argument' };

const ROOM_FOR_PROJECTS: Difference = {
  reason: 'the implicit projects volume has no size, so the sum of the others would leave it no room',
  output: (expected) => ({ ...expected, pvcSize: '10Gi' }),
};

/** The cases whose expected result is not ours. */
export const DIFFERENCES: Readonly<Record<string, Difference>> = {
  'flatten/general/fail-nicely-when-no-http-client-provided_id': NO_CLIENT,
  'flatten/general/fail-nicely-when-no-http-client-provided_uri': NO_CLIENT,
  'flatten/general/fail-nicely-when-no-k8s-client-provided': NO_CLIENT,
  'storage/perWorkspace-storage/calculates-pvc-size-when-all-defined': ROOM_FOR_PROJECTS,
  'storage/perWorkspace-storage/calculates-pvc-size-ignoring-ephemeral-volumes': ROOM_FOR_PROJECTS,
};
