import { type JsonRecord, listAt, valueAt } from '../object/json';
import { assertKnownKeys } from '../object/known-keys';
import { refusal } from './schema-rules';

/** Where a kind keeps what `kubectl scale` and autoscalers go by. */
export interface ScalePaths {
  /** Default: `.spec.replicas`. It must be required, or have a default. */
  readonly specReplicasPath?: string;
  /** Default: `.status.replicas`. */
  readonly statusReplicasPath?: string;
  /** The pods' label selector as text, which an autoscaler needs. Default: `.status.selector`, if that is a string. */
  readonly labelSelectorPath?: string;
}

function schemaAt(root: unknown, steps: readonly string[]): unknown {
  return steps.reduce((schema, step) => valueAt(schema, 'properties', step), root);
}

const stepsOf = (path: string): string[] => path.split('.').slice(1);

/** The `scale` of a CRD's version. The server takes paths that lead nowhere, and then fails each request. */
export function scaleSubresource(
  scale: true | ScalePaths,
  root: JsonRecord,
  kind: string,
): ScalePaths & Required<Omit<ScalePaths, 'labelSelectorPath'>> {
  const typeAt = (path: string): unknown => valueAt(schemaAt(root, stepsOf(path)), 'type');
  const given = scale === true ? {} : scale;
  assertKnownKeys(`${kind}.scale`, given, {
    specReplicasPath: true,
    statusReplicasPath: true,
    labelSelectorPath: true,
  });
  const {
    specReplicasPath = '.spec.replicas',
    statusReplicasPath = '.status.replicas',
    labelSelectorPath = typeAt('.status.selector') === 'string' ? '.status.selector' : undefined,
  } = given;

  const check = (path: string, type: string, ...parents: string[]): void => {
    if (typeAt(path) !== type || !parents.some((parent) => path.startsWith(`${parent}.`)))
      throw refusal(`${kind}.scale`, `${path} must be a field of type ${type} under ${parents.join(' or ')}`);
  };
  check(specReplicasPath, 'integer', '.spec');
  check(statusReplicasPath, 'integer', '.status');
  if (labelSelectorPath !== undefined) check(labelSelectorPath, 'string', '.spec', '.status');

  const isAlwaysSet = stepsOf(specReplicasPath).every((step, index, steps) => {
    const parent = schemaAt(root, steps.slice(0, index));
    return (
      listAt(parent, 'required').includes(step) ||
      valueAt(parent, 'properties', step, 'default') !== undefined
    );
  });
  if (!isAlwaysSet)
    throw refusal(
      `${kind}.scale`,
      `${specReplicasPath} and its parents must be required or have a default, or an autoscaler cannot read it`,
    );
  return { specReplicasPath, statusReplicasPath, ...(labelSelectorPath && { labelSelectorPath }) };
}
