import type { Kind } from './kind';
import { formatMicroTime, formatTime } from '../value/timestamp';
import { isList, isRecord } from '../object/json';
import { isManifest, type KubeObject, type Manifest } from '../object/object';

const RENAMED = /^(_(from|default|int|enum|continue)|x_kubernetes_\w+)$/;
/** Maps whose keys are the user's own. */
const USER_KEYED = new Set(['labels', 'annotations', 'data', 'stringData', 'binaryData', 'matchLabels']);
const MICRO_TIMES = new Set(['acquireTime', 'renewTime', 'eventTime', 'lastObservedTime']);

function wireName(name: string): string {
  return RENAMED.test(name) ? name.replace(/^_/, '').replaceAll('_', '-') : name;
}

function toWire(value: unknown, field: string, rename: boolean): unknown {
  if (value instanceof Date) {
    return MICRO_TIMES.has(field) ? formatMicroTime(value.getTime()) : formatTime(value.getTime());
  }
  if (isList(value)) return value.map((item) => toWire(item, field, rename));
  if (!isRecord(value) || USER_KEYED.has(field)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, child]) => child !== undefined)
      .map(([name, child]) => [rename ? wireName(name) : name, toWire(child, name, rename)]),
  );
}

/** Turns one of client-node's models into plain JSON that the client can write. */
export function fromModel<T extends KubeObject>(kind: Kind<T>, model: object): Manifest<T> {
  const wire = toWire({ ...model, apiVersion: kind.apiVersion, kind: kind.kind }, '', kind.builtIn);
  const hasMetadata = (value: unknown): value is Manifest<T> => isManifest(value);
  if (!hasMetadata(wire)) throw new TypeError(`The ${kind.kind} model has no metadata`);
  return wire;
}

/** Turns an object into the model that client-node's own clients take, such as `V1Pod`. */
export async function toModel<Model extends object>(object: Manifest): Promise<Model> {
  const { loadYaml } = await import('@kubernetes/client-node');
  return loadYaml<Model>(JSON.stringify(object));
}
