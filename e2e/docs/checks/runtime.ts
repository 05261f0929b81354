import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { ConfigMap, defineController, Namespace, Node, Pod } from '@evenkeel/runtime';
import { checkConversion, createTestCluster } from '@evenkeel/testing';
import { Registry } from 'prom-client';
import { createLogger, transports } from 'winston';
import { eventually } from '../../support';
import type { Checks } from './check';

const namespace = 'default';
const configMap = (name: string) => ConfigMap.manifest({ metadata: { namespace, name } });

export const runtimeChecks: Checks = {
  async 'docs/kinds/1.ts'({ load, cluster }) {
    const { Site, deploymentOf } = load();
    await cluster.installCrds([Site]);
    const spec = { image: 'web:1', resources: { limits: { cpu: 0.5 } } };
    const create = (manifest) => cluster.client.create(manifest, { dryRun: true });
    const site = await create(Site.manifest({ metadata: { namespace, name: 'home' }, spec }));
    expect((await create(deploymentOf(site))).spec).toMatchObject({
      replicas: 1,
      template: { spec: { containers: [{ resources: { limits: { cpu: '500m' } } }] } },
    });
  },

  async 'docs/kinds/2.ts'({ load }) {
    const { Site, heading } = load();
    expect(heading).toBe('Hello');
    checkConversion(Site);
  },

  async 'docs/runtime/1.ts'({ load }) {
    const cluster = createTestCluster({ controllers: [load().teams] });
    for (const teams of [['blue', 'red'], ['red']]) {
      const annotations = { 'example.dev/teams': teams.join() };
      await cluster.patch(Namespace, { name: namespace }, { metadata: { annotations } });
      await cluster.settle();
      expect(cluster.list(ConfigMap).map(({ metadata }) => metadata.name)).toEqual(teams);
    }
  },

  async 'docs/runtime/2.ts'({ load }) {
    const cluster = createTestCluster({ controllers: [load().occupancy] });
    cluster.seed(Node.manifest({ metadata: { name: 'one' } }));
    await cluster.settle();
    const spec = { nodeName: 'one', containers: [{ name: 'web', image: 'web:1' }] };
    const pod = await cluster.create(Pod.manifest({ metadata: { namespace, name: 'web' }, spec }));
    await cluster.settle();
    expect(cluster).toHaveLogged({ message: 'Counted', fields: { pods: 1 } });

    cluster.clearHistory();
    cluster.markReady(Pod, pod);
    await cluster.settle();
    expect(cluster.passes).toEqual([]);
  },

  async 'docs/runtime/3.ts'({ load }) {
    const cluster = createTestCluster({ controllers: [load().census] });
    await cluster.create(configMap('one'));
    await cluster.create(configMap('two'));
    await cluster.settle();
    expect(cluster).toHaveLogged({ message: 'Counted', fields: { neighbours: 2 } });
  },

  async 'docs/installing/1.ts'({ load, cluster: { kubeConfig } }) {
    const stream = new PassThrough();
    const logger = createLogger({ transports: [new transports.Stream({ stream })] });
    const registry = new Registry();
    const manager = await load().startNodeChecks({ kubeConfig, logger, registry });
    try {
      await eventually(() => expect(manager.readiness().ok).toBe(true));
      expect(Object.values(manager.ports).filter(Boolean)).toEqual([]);
      expect(await registry.metrics()).toContain('controller="inflight-check"');
    } finally {
      await manager.stop();
    }
    expect(String(stream.read())).toContain('inflight-check');
  },

  async 'docs/installing/2.ts'({ load }) {
    const election = Object.assign(new EventEmitter(), { validUntil: 0 });
    const reconcile = jest.fn();
    const cluster = createTestCluster({
      controllers: [defineController({ name: 'follower', for: ConfigMap, reconcile })],
      leadership: load().leadershipOf(election),
    });
    await cluster.create(configMap('one'));
    await cluster.settle();
    expect(reconcile).not.toHaveBeenCalled();

    election.validUntil = Infinity;
    election.emit('change');
    await cluster.settle();
    expect(reconcile).toHaveBeenCalledTimes(1);
  },
};
