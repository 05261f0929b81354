import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { ConfigMap, type Kind, Service } from '@evenkeel/runtime';
import { checkCrashSafety } from '@evenkeel/testing';
import { routingController } from '@evenkeel/workspace-controller';
import { CHE, cheCluster, ROUTING, routing, subPath } from './che.fixture';
import { cheController } from './index';

test('a routing is served and finalized beside the built-in classes, wherever the manager crashes', async () => {
  const { crashPoints } = await checkCrashSafety(async ({ createCluster }) => {
    const cluster = createCluster({
      controllers: () => [routingController(), cheController({ publishSecureEndpoints: true })],
      kinds: [CheClusterV1],
    });
    await cluster.create(cheCluster());
    await cluster.create(routing({ m1: [subPath('ide', 9999)] }));
    await cluster.settle();
    expect(cluster.list(ConfigMap)).toHaveLength(1);
    await cluster.delete(CheClusterV1, CHE);
    await cluster.delete(DevWorkspaceRouting, ROUTING);
    await cluster.settle();
    expect([CheClusterV1, ConfigMap, Service].flatMap((kind: Kind) => cluster.list(kind))).toEqual([]);
  });
  expect(crashPoints.length).toBeGreaterThan(6);
});
