import type { Kind } from '../../kind/kind';
import { isList, isRecord, type JsonRecord, ownValue, valueAt } from '../../object/json';
import type { KubeObject, Manifest } from '../../object/object';
import { Quantity } from '../../value/quantity';

/** Lists that apply merges by key, so that entries added by others are no drift. */
const LIST_KEYS = new Map([
  ['containers', 'name'],
  ['initContainers', 'name'],
  ['env', 'name'],
  ['volumes', 'name'],
  ['imagePullSecrets', 'name'],
  ['webhooks', 'name'],
  ['volumeMounts', 'mountPath'],
  ['ownerReferences', 'uid'],
]);

/** Fields whose zero value is stored, and differs from their absence. The server omits other zero values. */
const MEANINGFUL_ZEROS = new Set([
  ...['replicas', 'minAvailable', 'maxUnavailable', 'maxSurge', 'backoffLimit', 'ttlSecondsAfterFinished'],
  ...[
    'automountServiceAccountToken',
    'enableServiceLinks',
    'hostUsers',
    'tolerationSeconds',
    'storageClassName',
  ],
  ...['allowPrivilegeEscalation', 'runAsUser', 'runAsGroup', 'runAsNonRoot', 'fsGroup', 'emptyDir'],
]);

const STRING_MAPS = new Set(['labels', 'annotations', 'data', 'binaryData']);
/** Maps that apply replaces whole, so that an extra key is drift. */
const ATOMIC_MAPS = new Set(['selector', 'nodeSelector', 'matchLabels']);
const QUANTITY_FIELDS = new Set([
  'limits',
  'requests',
  'hard',
  'capacity',
  'overhead',
  'sizeLimit',
  'divisor',
]);

interface Place {
  /** Only built-in kinds have conventions to go by. A custom resource is stored as it was sent. */
  readonly builtIn: boolean;
  readonly field: string;
  readonly parent: string;
}

/**
 * Whether applying `desired` would leave `live` as it is. Fields that others or the server added are
 * tolerated. When in doubt it says no, which costs one request that changes nothing.
 */
export function containsDesired(kind: Kind, live: KubeObject, desired: Manifest): boolean {
  return Object.entries(desired).every(
    ([field, value]) =>
      (field === 'status' && kind.hasStatus) ||
      contains(valueAt(live, field), value, {
        builtIn: kind.builtIn || field === 'metadata',
        field,
        parent: '',
      }),
  );
}

function contains(live: unknown, desired: unknown, place: Place): boolean {
  if (desired === undefined || desired === null || live === desired) return true;
  if (live === undefined || live === null) return place.builtIn && isOmittedByServer(desired, place);
  if (isList(desired)) return isList(live) && containsList(live, desired, place);
  if (isRecord(desired)) return isRecord(live) && containsRecord(live, desired, place);
  return (
    place.builtIn &&
    (QUANTITY_FIELDS.has(place.field) || QUANTITY_FIELDS.has(place.parent)) &&
    sameQuantity(live, desired)
  );
}

function isOmittedByServer(desired: unknown, { field, parent }: Place): boolean {
  if (MEANINGFUL_ZEROS.has(field) || STRING_MAPS.has(parent)) return false;
  if (isRecord(desired)) return Object.values(desired).every((value) => value === undefined);
  return isList(desired) ? desired.length === 0 : !desired;
}

function containsRecord(live: JsonRecord, desired: JsonRecord, { builtIn, field: parent }: Place): boolean {
  if (builtIn && ATOMIC_MAPS.has(parent) && !Object.keys(live).every((key) => Object.hasOwn(desired, key)))
    return false;
  return Object.entries(desired).every(([field, value]) =>
    contains(ownValue(live, field), value, { builtIn, field, parent }),
  );
}

function containsList(live: readonly unknown[], desired: readonly unknown[], place: Place): boolean {
  if (place.builtIn && place.field === 'finalizers') return desired.every((name) => live.includes(name));
  const key = place.builtIn ? LIST_KEYS.get(place.field) : undefined;
  const isDesired = (item: unknown): boolean =>
    key === undefined || desired.some((wanted) => valueAt(wanted, key) === valueAt(item, key));
  // Order is compared too: init containers run in it, and variables refer to earlier ones.
  const ours = live.filter(isDesired);
  return ours.length === desired.length && desired.every((item, index) => contains(ours[index], item, place));
}

function sameQuantity(a: unknown, b: unknown): boolean {
  const [left, right] = [a, b].map((value) =>
    typeof value === 'string' || typeof value === 'number' ? Quantity.tryParse(value) : undefined,
  );
  return left !== undefined && right !== undefined && left.compare(right) === 0;
}
