import type { LocalCluster } from '@evenkeel/local-cluster';
import { addDevCommand, type Demo, ExplainedManager, type Host } from '@evenkeel/operator/internal';
import { type Controllers, createManager } from '@evenkeel/runtime';
import type { Command } from 'commander';
import { CONTROLLER_NAMES, crdsOf } from '../controllers/catalog';
import { SAMPLES_FOLDER } from '../controllers/samples';
import { type FullWiring, operator, wiringOf } from '../settings/operator';
import { managerAccess } from './manager-account';

/** Each controller brings its samples, and tells how they are meant to end. */
function demoOf(cluster: LocalCluster, wiring: FullWiring, controllers: Controllers): Demo {
  const demos = wiring.controllers.map(({ demo }) => demo);
  return {
    controllers: wiring.controllers.map(({ name }) => name),
    samplesFolder: SAMPLES_FOLDER,
    suggestions: demos.flatMap(({ suggestions }) => suggestions),
    async start(stage) {
      const { logger, signal, keep, report } = stage;
      await cluster.installCrds(crdsOf(wiring.controllers));
      const account = { namespace: wiring.namespace, name: wiring.managerAccount };
      const { kubeConfig } = await managerAccess(cluster, account, signal);
      const observers = demos.map((demo) => demo.observer(report));
      // Apart, so that `explain` tells only of the real controllers.
      const managers = [
        new ExplainedManager({ operator: operator.name }, { controllers, kubeConfig, logger }),
        createManager({ controllers: observers, kubeConfig, logger }),
      ];
      await Promise.all(managers.map((manager) => keep(manager).start()));
      for (const demo of demos) await demo.install?.(cluster, stage);
      for (const demo of demos) await demo.prepare?.(cluster, wiring, stage);
      return (await Promise.all(demos.map((demo) => demo.apply(cluster, wiring)))).flat();
    },
  };
}

export function addDev(program: Command, host: Host): void {
  const demo = operator.withDefaults({ controllers: [...CONTROLLER_NAMES], logLevel: 'error' });
  addDevCommand(program, host, demo, (settings) => {
    const wiring = wiringOf(settings.options, settings);
    const controllers = wiring.controllers.map((entry) => entry.create({ ...wiring, isSimulated: true }));
    return (cluster) => demoOf(cluster, wiring, controllers);
  });
}
