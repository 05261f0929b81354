import { AsyncLocalStorage } from 'node:async_hooks';
import type { LogFields, Logger } from '@evenkeel/runtime';
import type { ReconcileHook } from '@evenkeel/runtime/internal';

/** Node would end the process for a promise that nobody awaits. This logs it, and names the reconcile that made it. */
export class RejectionLog {
  private readonly origin = new AsyncLocalStorage<LogFields>();

  constructor(private readonly log: Logger) {}

  readonly hook: ReconcileHook = (call, next) =>
    this.origin.run({ controller: call.controller, key: call.key }, next, call);

  async during<T>(work: () => Promise<T>): Promise<T> {
    const report = (error: unknown): void =>
      this.log.error('Unhandled rejection; await what you start', {
        ...this.origin.getStore(),
        error,
        stack: error instanceof Error ? error.stack : undefined,
      });
    process.on('unhandledRejection', report);
    try {
      return await work();
    } finally {
      process.off('unhandledRejection', report);
    }
  }
}
