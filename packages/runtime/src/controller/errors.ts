/** Throw it when trying again cannot help. It is logged, and the object waits for its next change. */
export class TerminalError extends Error {
  override readonly name: string = 'TerminalError';
}

/** Why a reconcile's signal aborted, unless it was the deadline: a stop, a lost lease, or a kind that went away. */
export class InterruptedError extends Error {
  override readonly name = 'InterruptedError';
}

/** A reconcile ran past its controller's `timeout`. */
export class DeadlineError extends Error {
  override readonly name = 'DeadlineError';
}
