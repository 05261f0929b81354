import type { FailureReason } from '@evenkeel/devworkspace-api';
import { messageOf } from '@evenkeel/runtime';

/** Why a workspace cannot start. The message is ready for its status. */
export class DevfileError extends Error {
  override readonly name = 'DevfileError';

  constructor(
    message: string,
    readonly reason: FailureReason,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Adds `context: ` to the message of an error. */
export function explained(context: string, cause: unknown): Error {
  return new Error(`${context}: ${messageOf(cause)}`, { cause });
}

export function within<T>(context: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw explained(context, cause);
  }
}

/** Runs one step of provisioning, whose errors fail the workspace. */
export function step<T>(prefix: string, reason: FailureReason, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new DevfileError(prefix ? `${prefix}: ${messageOf(cause)}` : messageOf(cause), reason, { cause });
  }
}

/** In the layout that the DevWorkspace Operator's users know. */
export function listProblems(problems: readonly string[]): string {
  const count = problems.length === 1 ? '1 error' : `${problems.length} errors`;
  return `${count} occurred:${problems.map((problem) => `\n\t* ${problem}`).join('')}\n\n`;
}

export function throwIfAny(problems: readonly string[]): void {
  if (problems.length > 0) throw new Error(listProblems(problems));
}

/** For what is reported elsewhere, or may be done without. */
export function unlessThrowing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
