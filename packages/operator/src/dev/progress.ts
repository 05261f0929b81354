import {
  type Client,
  type Kind,
  type KubeObject,
  listAt,
  messageOf,
  type ObjectName,
  stringAt,
} from '@evenkeel/runtime';
import type { ReconcileHook, ReconcileReport } from '@evenkeel/runtime/internal';
import { type Row, rowName } from './board';

export const READY = 'Ready';

type Outcome = Pick<ReconcileReport, 'outcome' | 'error' | 'terminal'>;

/** An object has settled once it was reconciled with no error, and its `Ready` condition, if it has one, is true. */
function stateOf(object: KubeObject, outcomes: readonly Outcome[]): Omit<Row, 'name'> {
  const failure = outcomes.find(({ outcome }) => outcome === 'error');
  if (failure) {
    const { error, terminal } = failure;
    return { state: terminal ? 'Failed' : 'Failing', message: messageOf(error), isFinal: terminal };
  }
  const ready = listAt(object, 'status', 'conditions').find((one) => stringAt(one, 'type') === READY);
  const [status = 'True', reason, message] = ['status', 'reason', 'message'].map((field) =>
    stringAt(ready, field),
  );
  const isFinal = status === 'True' && outcomes.every(({ outcome }) => outcome !== 'requeue');
  return {
    state: isFinal ? READY : 'Starting',
    message: [reason, message].filter(Boolean).join(': '),
    isFinal,
  };
}

export function nameInRows({ kind }: Pick<Kind, 'kind'>, name: ObjectName): string {
  return rowName(kind.toLowerCase(), name);
}

export const DELETED = { state: 'Deleted', message: '', isFinal: true };

/** After each reconcile of these controllers, reports how its object stands. `kinds` is by the controller's name. */
export function reportingProgress(
  kinds: ReadonlyMap<string, Kind>,
  client: Client,
  report: (row: Row) => void,
): ReconcileHook {
  /** Each controller's latest, by the object's uid. */
  const latest = new Map<string, Map<string, Outcome>>();
  return async (call, next) => {
    const result = await next(call);
    const { controller, object } = call;
    const kind = kinds.get(controller);
    if (!kind) return result;
    const { outcome, error, terminal } = result;
    const outcomes = latest.get(object.metadata.uid) ?? new Map<string, Outcome>();
    outcomes.set(controller, { outcome, error, terminal });
    latest.set(object.metadata.uid, outcomes);
    // Live, since the controller's view may leave the status out.
    const live = await client.get(kind, object).catch(() => object);
    if (live) report({ name: nameInRows(kind, object.metadata), ...stateOf(live, [...outcomes.values()]) });
    return result;
  };
}
