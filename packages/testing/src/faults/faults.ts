import { STATUS_CODES } from 'node:http';
import { type Duration, Event, parseDuration } from '@evenkeel/runtime';
import { kindId } from '@evenkeel/runtime/internal';
import { matchesRequest, type RequestPattern, type RequestSummary } from '../history/request-pattern';
import { StatusError } from '../api/status-error';

/** What a refused request is told, and how many are refused. */
export interface FaultOptions {
  /** How many requests fail. `Infinity` lasts until `cancel`. Default: 1. */
  readonly times?: number;
  readonly message?: string;
  /** The `reason` of the Status, such as `AlreadyExists`. Default: the name of the HTTP status. */
  readonly reason?: string;
  /** Sends `Retry-After`. The client then waits for `advance`, and tries again by itself. */
  readonly retryAfter?: Duration;
}

/** A fault that has been set up. */
export interface Fault {
  /** How many requests it has hit. */
  readonly hits: number;
  cancel(): void;
}

interface PlannedFault {
  readonly pattern: RequestPattern;
  /** Without it, the request is served and its response is lost. */
  readonly refusal?: StatusError;
  hits: number;
  times: number;
}

export function connectionReset(): Error {
  return Object.assign(new Error('connection reset (a fault that the test set up)'), { code: 'ECONNRESET' });
}

/** What the runtime does in the background is hit only by a pattern that names it. */
function isAimedAt(pattern: RequestPattern, request: RequestSummary): boolean {
  if (kindId(request.kind) === kindId(Event) && !pattern.kind) return false;
  if (request.verb === 'watch' && !pattern.verb) return false;
  return matchesRequest(pattern, request);
}

/** The faults that wait for a request of the controllers. */
export class Faults {
  private readonly planned: PlannedFault[] = [];

  fail(pattern: RequestPattern, code: number, options: FaultOptions): Fault {
    if (!Number.isInteger(code) || code < 400 || code > 599)
      throw new RangeError(`A request fails with a status from 400 to 599, not ${code}`);
    const name = STATUS_CODES[code] ?? 'Failure';
    const { times = 1, retryAfter, reason = name.replaceAll(' ', '') } = options;
    const refusal = new StatusError(
      code,
      reason,
      options.message ?? `${name} (a fault that the test set up)`,
    );
    if (retryAfter !== undefined) refusal.retryAfterSeconds = Math.ceil(parseDuration(retryAfter) / 1000);
    return this.plan({ pattern, refusal, times, hits: 0 });
  }

  loseResponse(pattern: RequestPattern): Fault {
    return this.plan({ pattern, times: 1, hits: 0 });
  }

  /** Uses up the first fault that is aimed at the request. */
  take(request: RequestSummary, isWrite: boolean): Pick<PlannedFault, 'refusal'> | undefined {
    const fault = this.planned.find(
      ({ pattern, refusal, hits, times }) =>
        hits < times && (isWrite || refusal !== undefined) && isAimedAt(pattern, request),
    );
    if (fault) fault.hits++;
    if (fault?.refusal) fault.refusal.subject = { kind: request.kind, name: request.name };
    return fault;
  }

  private plan(fault: PlannedFault): Fault {
    this.planned.push(fault);
    return {
      get hits() {
        return fault.hits;
      },
      cancel: () => void (fault.times = 0),
    };
  }
}
