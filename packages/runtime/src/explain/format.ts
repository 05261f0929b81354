import { formatDuration } from '../value/duration';
import type {
  ControllerExplanation,
  ExplainedRead,
  ExplainedReconcile,
  ExplainedState,
  ExplainedWrite,
  Explanation,
  Overview,
} from './explanation';
import { isSameObject } from './names';
import { atPaths, describeCause, describeObject } from './wording';

const LABEL_WIDTH = 13;
const STEP_WIDTH = 10;
const HEADINGS = { failing: 'Failing', fighting: 'Fighting', busy: 'Running most often' } as const;

/** Names and paths are anyone's text, which must not start a line, steer the terminal or turn the writing around. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) =>
    char
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}

function toText(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function labelled(label: string, lines: readonly string[], width = LABEL_WIDTH): string[] {
  return lines.map((line, index) => `  ${(index === 0 ? label : '').padEnd(width)}${line}`);
}

/** Above a second, to the second. */
function between(from: string, to: string): string {
  const ms = Math.max(0, Date.parse(to) - Date.parse(from));
  return formatDuration(ms < 1000 ? ms : Math.round(ms / 1000) * 1000);
}

function stateLines(
  { state, since, until, failures, reasons = [], lease }: ExplainedState,
  at: string,
): string[] {
  const texts = [...new Set(reasons.map(({ text }) => text))];
  if (state === 'not started') return texts.map((text) => `not started: waiting for ${text}`);
  if (state === 'standing by' && lease)
    return [`standing by: ${lease.holder ?? 'no replica'} holds the Lease ${lease.name}`];
  return [
    [
      state,
      since ? ` for ${between(since, at)}` : '',
      until ? ` until ${until.slice(11, 19)} UTC (${between(at, until)} more)` : '',
      failures ? `, after ${failures === 1 ? 'a failure' : `${failures} failures in a row`}` : '',
      ...texts.map((text) => `: ${text}`),
    ].join(''),
  ];
}

function describeRead({ object, absent, unserved, view, live }: ExplainedRead, home?: string): string {
  if (unserved) return `${describeObject(object, home)}, of an optional kind that is not served`;
  const where = view ? `${absent ? ', or outside' : ' from'} the view ${view}` : '';
  const unwatched = live ? ' (read live, so a change wakes nobody)' : '';
  return `${describeObject(object, home)}${absent ? ', which is absent' : ''}${where}${unwatched}`;
}

function describeTarget(
  { object, subresource }: Pick<ExplainedWrite, 'object' | 'subresource'>,
  home?: string,
): string {
  return describeObject(object, home) + (subresource ? ` (${subresource})` : '');
}

function describeWrite(write: ExplainedWrite, home: string | undefined): string {
  const { effect, paths, timePaths = [], undoes, error = '' } = write;
  const marked = paths?.map((path) => (timePaths.includes(path) ? `${path} (the current time)` : path));
  const what = {
    changed: atPaths(marked),
    created: ', new',
    deleted: ', deleting it',
    unchanged: ', to no effect',
    failed: `, which failed: ${error}`,
  }[effect];
  return `${describeTarget(write, home)}${what}${undoes ? ', undoing that change' : ''}`;
}

function reconcileLines(
  reconcile: ExplainedReconcile,
  { at, waitingFor }: ControllerExplanation,
  home: string | undefined,
): string[] {
  const { endedAt, durationMs, times, causes, writes, skipped, omitted, outcome, error, terminal } =
    reconcile;
  const result = {
    success: 'succeeded',
    requeue_after: 'succeeded and set a timer',
    requeue: 'was cut short',
    error: terminal ? 'failed, with no retry' : 'failed',
  }[outcome];
  const took = durationMs < 1 ? 'under 1ms' : formatDuration(durationMs);
  const lacked = (reconcile.lacked ?? []).filter(
    ({ object }) => !waitingFor.reads.some((read) => read.absent && isSameObject(read.object, object)),
  );
  const steps = {
    'woken by': causes.map((cause) => describeCause(cause, home)),
    lacked: lacked.map(
      ({ object, view }) => describeObject(object, home) + (view ? ` in the view ${view}` : ''),
    ),
    wrote: writes.map((write) => describeWrite(write, home)),
    skipped: skipped.length > 0 ? [skipped.map((write) => describeTarget(write, home)).join(', ')] : [],
    error: error ? [error.text] : [],
    and: omitted ? [`${omitted} more causes or writes`] : [],
  };
  return [
    `${between(endedAt, at)} ago: ${result}, in ${took}${times > 1 ? `; ${times} times in a row` : ''}`,
    ...Object.entries(steps).flatMap(([label, lines]) => labelled(label, lines, STEP_WIDTH)),
  ];
}

function controllerLines(account: ControllerExplanation, home: string | undefined): string[] {
  const { controller, replica, at, now, problems, waitingFor, reconciles } = account;
  const { reads, omitted, timer } = waitingFor;
  const isAtWork = !['not started', 'outside the view', 'standing by'].includes(now.state);
  const awaited = [
    ...reads.map((read) => describeRead(read, home)),
    ...(omitted ? [`and ${omitted} more`] : []),
    ...(timer ? [`its timer, in ${between(at, timer)}`] : []),
  ];
  const past = reconciles.flatMap((reconcile) => reconcileLines(reconcile, account, home));
  return [
    '',
    `Controller "${controller}"${replica ? `, on ${replica}` : ''}`,
    ...labelled('Now', stateLines(now, at)),
    ...labelled(
      'Problem',
      problems.map(({ text }) => text),
    ),
    ...labelled(
      'Waiting for',
      awaited.length === 0 && isAtWork ? ['a change to the object or its children'] : awaited,
    ),
    ...labelled('Reconciles', past.length === 0 && isAtWork ? ['none is remembered'] : past),
  ];
}

/** As the command prints it. */
export function formatExplanation({ object, controllers }: Explanation): string {
  return toText([
    describeObject(object),
    ...controllers.flatMap((account) => controllerLines(account, object.namespace)),
  ]);
}

export function formatOverview({ notStarted, keys }: Overview): string {
  const stopped = notStarted.flatMap(({ controller, reasons }) => [
    `  Controller "${controller}"`,
    ...new Set(reasons.map(({ text }) => `    waiting for ${text}`)),
  ]);
  const troubled = Object.entries(HEADINGS).map(([wanted, heading]): [string, string[]] => [
    heading,
    keys
      .filter(({ trouble }) => trouble === wanted)
      .flatMap(({ object, controller, recentRuns, commonestCause, problems }) => [
        `  ${describeObject(object)}, controller "${controller}": ${recentRuns} recent reconcile${recentRuns === 1 ? '' : 's'}`,
        ...problems.map(({ text }) => `    ${text}`),
        `    mostly woken by ${describeCause(commonestCause, object.namespace)}`,
      ]),
  ]);
  const lines = [['Not started', stopped] as const, ...troubled].flatMap(([heading, body]) =>
    body.length > 0 ? ['', heading, ...body] : [],
  );
  return toText(lines.length > 0 ? lines.slice(1) : ['Nothing fails, fights or runs often.']);
}
