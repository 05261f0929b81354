import { Attribute, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { PersistentVolumeClaim } from '@evenkeel/runtime';
import { createWorld, named, workspace } from '../world.fixture';

/** Makes the change unseen, lets the workspace be reconciled, and only then delivers the change. */
async function whileConfigLags({ cluster }, change, start) {
  await cluster.settle();
  const deliver = cluster.holdWatch(DevWorkspaceOperatorConfig);
  await change();
  await start();
  deliver();
  await cluster.settle();
}

describe('a start just after a change of configuration', () => {
  const config = { workspace: { pvcName: 'files', imagePullPolicy: 'Never' } };

  test('gets the claim that the global one now names', async () => {
    const world = createWorld();
    await whileConfigLags(
      world,
      () => world.configure(config),
      () => world.add(workspace('app')),
    );
    expect(world.names(PersistentVolumeClaim)).toEqual(['files']);
  });

  test('gets the claim that a new external one names', async () => {
    const world = createWorld();
    const own = DevWorkspaceOperatorConfig.manifest({ metadata: named('own'), config });
    const attributes = { [Attribute.externalConfig]: named('own') };
    await whileConfigLags(
      world,
      () => world.add(own),
      () => world.add(workspace('app', { attributes })),
    );
    expect(world.names(PersistentVolumeClaim)).toEqual(['files']);
  });

  test('makes no pod with the former settings', async () => {
    const world = createWorld();
    await world.run('app');
    await world.setStarted('app', false);
    await whileConfigLags(
      world,
      () => world.configure(config),
      async () => {
        await world.edit('app', { spec: { started: true } });
        expect(world.deployment('app').spec.replicas).toBe(0);
      },
    );
    expect(world.deployment('app').spec.replicas).toBe(1);
    expect(world.podSpec('app').containers[0].imagePullPolicy).toBe('Never');
  });
});
