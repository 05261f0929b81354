import type { Kind } from '../../kind/kind';
import type { FieldOwner } from '../../object/field-owners';
import { childOf, childrenOf, type FieldSet, hasSteps, itemStepIn, stepsOf } from '../../object/field-set';
import { isList, isRecord, type JsonRecord, jsonEqual, ownValue, valueAt } from '../../object/json';
import type { KubeObject, Manifest } from '../../object/object';
import { Quantity } from '../../value/quantity';

/** What the server has recorded about an object. */
export interface Evidence {
  readonly live: KubeObject;
  /** Our own last apply. */
  readonly ours: FieldOwner;
  readonly owners: readonly FieldOwner[];
  /** Whether that apply is known to have sent this very manifest. */
  readonly isSameManifest: boolean;
}

type Comparison = (live: unknown, desired: unknown) => boolean;

interface Place {
  readonly ours: FieldSet | undefined;
  readonly theirs: readonly FieldSet[];
  readonly isStoredAs: Comparison;
}

/**
 * Whether applying `desired` is sure to leave the object as it is. Whoever changes or removes a field takes
 * it out of our entry in `managedFields`. So an entry with exactly the manifest's fields shows that none was
 * touched, and that the manifest has dropped none. The values and their order must agree too.
 */
export function changesNothing(kind: Kind, desired: Manifest, evidence: Evidence): boolean {
  const { live, ours, owners, isSameManifest } = evidence;
  const { apiVersion, kind: type, metadata, ...content } = desired;
  const { name, namespace, uid, resourceVersion, ...ownable } = metadata;
  if (ours.apiVersion !== apiVersion) return false;

  const fields = {
    ...content,
    ...(kind.hasStatus && { status: undefined }),
    metadata: entriesOf(ownable).length > 0 ? ownable : undefined,
  };
  return holds(live, fields, {
    ours: ours.fields,
    theirs: owners.filter((owner) => owner !== ours).map((owner) => owner.fields),
    isStoredAs: isSameManifest ? (a, b) => isDefaultedFrom(a, b, kind.builtIn) : jsonEqual,
  });
}

function entriesOf(record: JsonRecord): [string, unknown][] {
  return Object.entries(record).filter(([, value]) => value !== undefined);
}

function below({ ours, theirs, isStoredAs }: Place, step: string): Place {
  return { ours: childOf(ours, step), theirs: childrenOf(theirs, step), isStoredAs };
}

function holds(live: unknown, desired: unknown, place: Place): boolean {
  const { ours, theirs, isStoredAs } = place;
  const steps = stepsOf(ours);
  const isMerged = steps.length > 0 || theirs.some(hasSteps);
  if (ours && !isMerged) return isStoredAs(live, desired);

  if (isList(desired)) {
    const stepOf = itemStepIn([ours, ...theirs]);
    // An empty list that merges is recorded nowhere.
    if (!stepOf) return desired.length === 0 && isStoredAs(live, desired);
    // A change of order leaves no trace in the record, but init containers run in it.
    const items = isList(live) ? live.filter((item) => childOf(ours, stepOf(item))) : [];
    return (
      items.length === desired.length &&
      steps.length === desired.length &&
      items.every((item, index) => holds(item, desired[index], below(place, stepOf(item))))
    );
  }
  if (!isRecord(desired)) return false;
  const fields = entriesOf(desired);
  // An empty map adds nothing to one whose entries others own.
  if (fields.length === 0) return isMerged && steps.length === 0;
  return (
    steps.every((step) => ownValue(desired, step.slice(2)) !== undefined) &&
    fields.every(([name, value]) => holds(valueAt(live, name), value, below(place, `f:${name}`)))
  );
}

/** Whether the server may have stored `desired` as `live`. Only built-in kinds lose zeros and respell amounts. */
function isDefaultedFrom(live: unknown, desired: unknown, builtIn: boolean): boolean {
  if (desired === null || live === desired) return true;
  if (isList(desired)) {
    const items = live ?? (builtIn ? [] : undefined);
    return (
      isList(items) &&
      items.length === desired.length &&
      desired.every((item, index) => isDefaultedFrom(items[index], item, builtIn))
    );
  }
  if (isRecord(desired)) {
    return (
      (isRecord(live) || (builtIn && live === undefined)) &&
      entriesOf(desired).every(([name, value]) => isDefaultedFrom(valueAt(live, name), value, builtIn))
    );
  }
  if (!builtIn) return false;
  return live === undefined ? !desired : desired === '' || isSameQuantity(live, desired);
}

function isSameQuantity(a: unknown, b: unknown): boolean {
  const [left, right] = [a, b].map((value) =>
    typeof value === 'string' || typeof value === 'number' ? Quantity.tryParse(value) : undefined,
  );
  return left !== undefined && right !== undefined && left.compare(right) === 0;
}
