import type { ManagerOptions } from '@evenkeel/runtime';
import {
  createEnvironment,
  type DefinedController,
  type Engine,
  ManagerProcess,
  type PassReport,
} from '@evenkeel/runtime/internal';
import { instrument, type Probe, type RunningPass } from './instrument';
import type { ManagerLink } from './manager-link';

export type Runner = Engine['runners'][number];
export type Registry = NonNullable<ManagerOptions['registry']>;

export interface IncarnationOptions extends Omit<Probe, 'running'> {
  readonly controllers: readonly DefinedController[];
  readonly manager: Pick<ManagerOptions, 'logger' | 'random' | 'watchNamespaces' | 'leadership'>;
  readonly link: ManagerLink;
  onPass(pass: PassReport, runner: Runner): void;
}

/** One life of the real manager, from its start to its being killed. Its queues start out paused. */
export class Incarnation {
  readonly manager: ManagerProcess;
  readonly registry: Registry;
  readonly running = new Set<RunningPass>();
  isAlive = true;
  private attached: Engine | undefined;

  constructor(private readonly options: IncarnationOptions) {
    const { clock, controllers, link } = options;
    const probe = { ...options, running: this.running };
    this.registry = createEnvironment(options.manager).registry;
    this.manager = new ManagerProcess(
      {
        ...options.manager,
        clock,
        controllers: controllers.map((controller) => instrument(controller, probe)),
        registry: this.registry,
        freezeObjects: true,
        // Watches here never go half open, and the cluster says when a kind arrives, so days pass cheaply.
        timing: { watchIdleTimeout: Infinity, recheckInterval: Infinity },
      },
      link,
    );
  }

  get runners(): readonly Runner[] {
    return this.attached?.runners ?? [];
  }

  /** Resolves long before the caches have synced, and so before any pass could start. */
  async start(): Promise<void> {
    let failure: { error: unknown } | undefined;
    this.manager.start().catch((error: unknown) => (failure = { error }));
    while (!this.manager.engine) {
      await Promise.resolve();
      if (failure) throw failure.error;
    }
    this.attached = this.manager.engine;
    this.setPaused(true);
    for (const runner of this.runners) {
      runner.loop.passes.subscribe((pass) => {
        if (this.isAlive) this.options.onPass(pass, runner);
      });
    }
  }

  setPaused(paused: boolean): void {
    for (const { loop } of this.runners) loop.queue.setPaused(paused);
  }

  reconnect(): void {
    this.attached?.retryNow();
  }

  /** As SIGKILL would: nothing drains and nothing is flushed. */
  kill(): void {
    this.isAlive = false;
    this.options.link.cut();
    void this.attached?.abort();
  }
}
