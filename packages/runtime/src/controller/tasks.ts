import type { Task } from '../definition/controller';
import type { Election } from '../election/election';
import type { Environment } from '../environment';
import { InterruptedError } from '../errors';
import type { Logger } from '../log/logger';
import type { ContextFactory } from '../reconcile/context-factory';
import { Backoff } from '../time/backoff';
import { sleep } from '../time/clock';
import { AbortScope, untilAborted } from '../time/scope';

/** Keeps one controller's background tasks running. */
export class Tasks {
  private everywhere: AbortSignal | undefined;
  private leading: AbortSignal | undefined;
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly tasks: readonly Task[],
    private readonly leader: Election,
    private readonly contexts: ContextFactory,
    private readonly env: Environment,
    private readonly log: Logger,
  ) {}

  /** Starts those that may run and do not. They end with the signal, or with the leader's hold. */
  ensure(signal: AbortSignal): void {
    const [hold] = this.leader.holds;
    if (this.everywhere?.aborted !== false) this.everywhere = this.start(false, signal);
    if (hold && this.leading?.aborted !== false)
      this.leading = this.start(true, new AbortScope(signal, hold.signal).signal);
  }

  async ended(): Promise<void> {
    await Promise.all(this.running);
  }

  private start(leaderOnly: boolean, signal: AbortSignal): AbortSignal {
    for (const task of this.tasks.filter((one) => (one.leaderOnly ?? true) === leaderOnly)) {
      // Not within this call, which may be in the middle of a cache update.
      const run = Promise.resolve().then(() => this.supervise(task, signal));
      this.running.add(run);
      void run.finally(() => this.running.delete(run));
    }
    return signal;
  }

  /** Runs a task until the signal aborts, and again whenever it or one of its subscriptions fails. */
  private async supervise(task: Task, signal: AbortSignal): Promise<void> {
    const log = this.log.child({ task: task.name });
    const backoff = new Backoff(this.env);
    const isStopped = (): boolean => signal.aborted;
    while (!isStopped()) {
      const attempt = new AbortScope(signal);
      try {
        let fail: (error: unknown) => void = () => undefined;
        const failure = new Promise<never>((_, reject) => (fail = reject));
        const run = async (): Promise<void> =>
          task.run(this.contexts.forTask(this.leader, attempt, log, fail));
        await Promise.race([run(), failure]);
        // Its subscriptions outlive its return.
        await untilAborted(signal, failure);
      } catch (error) {
        // What it subscribed to or started must not go on beside the next attempt.
        attempt.abort(new InterruptedError('the task has failed'));
        if (!isStopped()) log.error('Task failed; restarting it', { error });
        await sleep(this.env.clock, backoff.next(), signal);
      }
    }
  }
}
