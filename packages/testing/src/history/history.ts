import type { LogFields, Logger, LogLevel } from '@evenkeel/runtime';
import type { RequestSummary } from './request-pattern';

/** A write that a controller sent, whether or not it changed anything. */
export interface Write extends RequestSummary {
  readonly body: unknown;
  /** The HTTP status, if the server refused it. */
  readonly refusedWith?: number;
}

/** A line that the manager or a controller has logged. */
export interface LogEntry {
  readonly level: LogLevel;
  readonly message: string;
  /** With those of the child logger, such as `controller` and `name`. */
  readonly fields: LogFields;
}

/** How one reconcile went. */
export interface ReconcileRecord {
  readonly controller: string;
  /** `namespace/name`, or the name alone. */
  readonly key: string;
  /** What woke it. */
  readonly trigger: string;
  /** `requeue` is a conflict or an interruption: it is retried, but is no error. */
  readonly outcome: 'success' | 'requeue_after' | 'requeue' | 'error';
  readonly requeueAfterMs?: number;
  /** Each as `verb Kind namespace/name [subresource]`. */
  readonly writes: readonly string[];
  readonly error?: unknown;
}

/** What the controllers have done, oldest first. */
export class History {
  readonly writes: Write[] = [];
  readonly reconciles: ReconcileRecord[] = [];
  readonly logs: LogEntry[] = [];

  clear(): void {
    for (const list of [this.writes, this.reconciles, this.logs]) list.length = 0;
  }

  logger(inherited: LogFields = {}): Logger {
    const at =
      (level: LogLevel) =>
      (message: string, fields?: LogFields): void => {
        this.logs.push({ level, message, fields: { ...inherited, ...fields } });
      };
    return {
      ...{ debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') },
      child: (fields) => this.logger({ ...inherited, ...fields }),
    };
  }
}
