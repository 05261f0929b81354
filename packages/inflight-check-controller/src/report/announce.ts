import { keyOf, type KubeObject, type ReconcileContext } from '@evenkeel/runtime';
import type { Finding } from '../check/check';
import { labelOf } from '../check/subject';
import type { Announcements } from './ledger';

const FAILED = 'FailedInflightCheck';
const PASSED = 'PassedInflightCheck';
/** Leaves room for the count and the command within the 1024 bytes of an Event's message. */
const DIGEST_BYTES = 650;

function inFull({ message, detail, advice }: Finding): string {
  return `${message}${detail ? ` (${detail})` : ''}. ${advice}`;
}

function moreOf(count: number): string {
  return `${count} more ${count === 1 ? 'finding' : 'findings'}`;
}

/**
 * Repeats share one Event. An object is allowed only two Events in ten minutes in the long run, so
 * one for each would soon leave none for a new finding.
 */
function digest(findings: readonly Finding[], howToSeeAll: string): string {
  const [first] = findings;
  if (first && findings.length === 1) return inFull(first);
  let bytes = 0;
  const shown = findings
    .map(({ message }) => message)
    .filter((message) => (bytes += Buffer.byteLength(message) + 2) <= DIGEST_BYTES);
  const rest = findings.length - shown.length;
  return `${[...shown, ...(rest > 0 ? [moreOf(rest)] : [])].join('; ')}. ${howToSeeAll}`;
}

/** Logs every finding that is due, and records the Events. */
export function announce(
  object: KubeObject,
  { fresh, overflow, countsOverflow, repeated, hasRecovered }: Announcements,
  { events, log }: Pick<ReconcileContext, 'events' | 'log'>,
): void {
  const name = `${object.kind.toLowerCase()} ${keyOf(object)}`;
  const howToSeeAll = `For each with its cure, run: evenkeel check nodes ${labelOf(object)}`;
  for (const { message, check, reason, detail, advice } of [...fresh, ...overflow, ...repeated])
    log.info(`Inflight check failed for ${name}, ${message}`, { check, reason, detail, advice });

  for (const finding of fresh) events.warning(object, FAILED, inFull(finding));
  if (countsOverflow)
    events.warning(object, FAILED, `${object.kind} has ${moreOf(overflow.length)}. ${howToSeeAll}`);
  if (repeated.length > 0) events.warning(object, FAILED, digest(repeated, howToSeeAll));
  if (hasRecovered) {
    log.info(`Inflight checks pass again for ${name}`);
    events.normal(object, PASSED, 'Inflight checks pass again');
  }
}
