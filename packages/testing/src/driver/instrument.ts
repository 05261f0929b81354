import { type Clock, keyOf, type Task } from '@evenkeel/runtime';
import { DefinedController } from '@evenkeel/runtime/internal';
import { ObservedClock } from '../time/observed-clock';
import { PassAudit } from './pass-audit';
import { ReadOnlyCopies } from './read-only';

/** A reconcile that has started and not ended. */
export interface RunningPass {
  readonly controller: string;
  readonly key: string;
  readonly clock: ObservedClock;
}

export interface Probe {
  readonly clock: Clock;
  readonly running: Set<RunningPass>;
  onTaskError(source: string, error: unknown): void;
  /** The reconciler has returned or thrown; its report follows. */
  onAudit(pass: RunningPass, audit: PassAudit): void;
}

/** The same controller, but the probe sees which passes run, whether they sleep, their mistakes, and what tasks throw. */
export function instrument(controller: DefinedController, probe: Probe): DefinedController {
  const { name, declarations, settings } = controller;
  const copies = new ReadOnlyCopies();
  const tasks = settings.tasks?.map((task): Task => ({
    ...task,
    async run(context) {
      try {
        await task.run(context);
      } catch (error) {
        if (!context.signal.aborted)
          probe.onTaskError(`Task "${task.name}" of controller "${name}" failed`, error);
        throw error;
      }
    },
  }));
  return new DefinedController(name, declarations, { ...settings, tasks }, async (object, tools) => {
    const pass = { controller: name, key: keyOf(object), clock: new ObservedClock(probe.clock) };
    const audit = new PassAudit(copies);
    const { cache, client } = tools.context;
    probe.running.add(pass);
    try {
      return await controller.run(audit.lend(object), {
        ...tools,
        context: {
          ...tools.context,
          clock: pass.clock,
          cache: audit.watch(cache),
          client: audit.watch(client),
        },
        current: () => audit.lend(tools.current()),
        ownersOf: (version) => tools.ownersOf(copies.originalOf(version)),
      });
    } finally {
      probe.running.delete(pass);
      probe.onAudit(pass, audit);
    }
  });
}
