import type { Clock, Task } from '@evenkeel/runtime';
import { DefinedController, keyOf } from '@evenkeel/runtime/internal';
import { ObservedClock } from '../time/observed-clock';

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
}

/** The same controller, but the probe sees which passes run, whether they sleep, and what its tasks throw. */
export function instrument(controller: DefinedController, probe: Probe): DefinedController {
  const { name, declarations, settings } = controller;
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
    probe.running.add(pass);
    try {
      return await controller.run(object, { ...tools, context: { ...tools.context, clock: pass.clock } });
    } finally {
      probe.running.delete(pass);
    }
  });
}
