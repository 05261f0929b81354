import { NotFoundError } from '../errors';
import type { Kind } from '../kind/kind';
import { overlap, type Path, valueAtPath } from '../object/changed-paths';
import { childOf, type FieldSet, hasSteps, itemStepIn } from '../object/field-set';
import { jsonEqual } from '../object/json';
import { nameFromKey } from '../object/object';
import type { Deed, ReconcileCall, ReconcileReport } from '../reconcile/hook';
import {
  isSameObject,
  pathsOf,
  type Rewrite,
  type Transition,
  writtenPaths,
} from '../reconcile/loops/transition';
import { eventOf, type Wakeup } from '../reconcile/read-set';
import { errorText, refusalText } from './error-text';
import type { ExplainedCause, ExplainedRead, ExplainedReconcile, ExplainedWrite } from './explanation';
import { isSameObject as isSameName, objectOf, pathNames, shortened } from './names';
import { absentFirst, absentReads } from './reads';

const MAX_ITEMS = 24;
const MAX_MANAGERS = 3;
/** For times that are cut to whole seconds. */
const TIME_SLACK_MS = 2000;
const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)/;

/** What is remembered of a reconcile, but for when it ran. */
export interface Account extends Omit<ExplainedReconcile, 'endedAt' | 'durationMs' | 'times'> {
  readonly liveReads: readonly ExplainedRead[];
}

type Heard = Transition & { readonly paths: readonly Path[] };

/** Whether the set has anything at or below the path of this value. */
function owns(fields: FieldSet | undefined, value: unknown, [step, ...rest]: Path): boolean {
  if (!fields || step === undefined || !hasSteps(fields)) return fields !== undefined;
  const child = valueAtPath(value, [step]);
  const name = typeof step === 'string' ? `f:${step}` : itemStepIn([fields])?.(child);
  return name !== undefined && owns(childOf(fields, name), child, rest);
}

function causeOf(wakeup: Wakeup, paths: readonly Path[], { ownersOf }: ReconcileCall): ExplainedCause {
  const { kind, change } = wakeup;
  const { after } = change;
  const owners = (after && ownersOf(after)) ?? [];
  const managers = owners
    .filter(({ fields }) => hasSteps(fields) && paths.some((path) => owns(fields, after, path)))
    .map(({ manager }) => shortened(manager));
  return {
    event: eventOf(wakeup),
    object: objectOf(kind, nameFromKey(change.key)),
    paths: pathNames(kind, paths),
    managers: [...new Set(managers)].slice(0, MAX_MANAGERS),
  };
}

function holdsTime(value: unknown, from: number, to: number): boolean {
  if (typeof value !== 'string' && typeof value !== 'number') return false;
  const written = typeof value === 'string' ? Date.parse(TIMESTAMP.exec(value)?.[0] ?? value) : NaN;
  return [written, Number(value), Number(value) * 1000].some(
    (time) => time >= from - TIME_SLACK_MS && time <= to + TIME_SLACK_MS,
  );
}

function undoes(rewrite: Rewrite, paths: readonly Path[], heard: Heard): boolean {
  if (!isSameObject(rewrite, heard)) return false;
  if (!rewrite.before || !heard.before || !heard.after)
    return !rewrite.before && !!heard.before && !heard.after;
  return heard.paths.some(
    (path) =>
      paths.some((written) => overlap(path, written)) &&
      jsonEqual(valueAtPath(heard.before, path), valueAtPath(rewrite.after, path)),
  );
}

function writeOf(
  deed: Deed,
  heard: readonly Heard[],
  isNow: (value: unknown) => boolean,
): ExplainedWrite | [] {
  const { kind, verb, subresource } = deed.action;
  const target = { object: objectOf(kind, deed.action), subresource };
  if (deed.type === 'read' || deed.type === 'skipped' || verb === 'get' || verb === 'list') return [];
  if (deed.type === 'failed') {
    const isGone = verb === 'delete' && deed.error instanceof NotFoundError;
    return isGone ? [] : { ...target, effect: 'failed', error: refusalText(deed.error) };
  }
  if (deed.type === 'deleted') return { ...target, effect: deed.uid ? 'deleted' : 'unchanged' };
  if (deed.version === undefined) return { ...target, effect: 'unchanged' };

  const { rewrite } = deed;
  const isNew = verb === 'create' || (!rewrite.before && rewrite.after !== undefined);
  const paths = isNew ? [] : writtenPaths(rewrite);
  const timePaths = paths.filter((path) => isNow(valueAtPath(rewrite.after ?? rewrite.body, path)));
  return {
    object: objectOf(kind, nameFromKey(rewrite.key)),
    subresource,
    effect: isNew ? 'created' : 'changed',
    paths: pathNames(kind, paths),
    ...(timePaths.length > 0 && { timePaths: pathNames(kind, timePaths) }),
    ...(heard.some((change) => undoes(rewrite, paths, change)) && { undoes: true }),
  };
}

/** Each target once, and none that another of its writes did reach. */
function skippedOf(deeds: readonly Deed[], writes: readonly ExplainedWrite[]): Account['skipped'] {
  const idOf = ({ object: { resource, namespace, name }, subresource }: Account['skipped'][number]): string =>
    [resource, namespace, name, subresource].join();
  const targets = new Map<string, Account['skipped'][number]>();
  for (const { type, action } of deeds) {
    if (type !== 'skipped') continue;
    const target = { object: objectOf(action.kind, action), subresource: action.subresource };
    targets.set(idOf(target), target);
  }
  if (targets.size > 0) for (const write of writes) targets.delete(idOf(write));
  return [...targets.values()];
}

function liveReadOf(deed: Deed): ExplainedRead | [] {
  if (deed.type !== 'read') return [];
  const { action, objects } = deed;
  const isAbsent = action.verb === 'get' && objects.length === 0;
  return { object: objectOf(action.kind, action), live: true, ...(isAbsent && { absent: true }) };
}

/** Reduces a reconcile of an object of this kind to names and paths. */
export function accountOf(kind: Kind, call: ReconcileCall, report: ReconcileReport, now: number): Account {
  const { deeds, outcome, terminal, durationMs } = report;
  const heard: Heard[] = [];
  const causes = call.causes.list.map((cause): ExplainedCause => {
    if (typeof cause === 'string') return { event: cause };
    const change = { kind: cause.kind, ...cause.change };
    const paths = pathsOf(change);
    heard.push({ paths, ...change });
    return causeOf(cause, paths, call);
  });
  const isNow = (value: unknown): boolean => holdsTime(value, now - durationMs, now);
  const writes = deeds.flatMap((deed) => writeOf(deed, heard, isNow));
  const skipped = skippedOf(deeds, writes);
  // It may have given up for want of something, and then its next reconcile no longer looks.
  const lacked = (writes.length > 0 ? absentReads(report.reads) : [])
    .slice(0, MAX_ITEMS)
    .filter(({ object }) => !writes.some((write) => isSameName(write.object, object)));
  const surplus = ({ length }: readonly unknown[]): number => Math.max(0, length - MAX_ITEMS);
  return {
    causes: causes.length > 0 ? causes : [{ event: call.failures > 0 ? 'retry' : 'timer' }],
    lacked: lacked.length > 0 ? lacked : undefined,
    writes: writes.slice(0, MAX_ITEMS),
    skipped: skipped.slice(0, MAX_ITEMS),
    omitted: call.causes.omitted + surplus(writes) + surplus(skipped) || undefined,
    outcome,
    error: outcome === 'error' || outcome === 'requeue' ? errorText(kind, call, report) : undefined,
    terminal: terminal || undefined,
    liveReads: deeds.flatMap(liveReadOf).sort(absentFirst).slice(0, MAX_ITEMS),
  };
}
