/** Runs around an operation: it may look at the call or change it, calls `next`, and sees the result. */
export type Hook<Call, Result> = (call: Call, next: (call: Call) => Promise<Result>) => Promise<Result>;

/** The operation inside its hooks. The first is outermost. */
export function withHooks<Call, Result>(
  hooks: readonly Hook<Call, Result>[],
  operation: (call: Call) => Promise<Result>,
): (call: Call) => Promise<Result> {
  return hooks.reduceRight<typeof operation>((next, hook) => (call) => hook(call, next), operation);
}
