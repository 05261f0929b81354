import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { ConfigMap, defineController } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { Registry } from 'prom-client';
import { createLogger, transports } from 'winston';
import { eventually } from '../../support';
import type { Checks } from './check';

const namespace = 'default';
const configMap = (name: string, data = {}) => ConfigMap.manifest({ metadata: { namespace, name }, data });

export const runtimeChecks: Checks = {
  async 'docs/runtime/1.ts'({ load }) {
    const { Website, websiteController } = load();
    const cluster = createTestCluster({ controllers: [websiteController()] });
    const site = await cluster.create(
      Website.manifest({ metadata: { namespace, name: 'blog' }, spec: { title: 'Hi', theme: 'dark' } }),
    );
    await cluster.settle();
    expect(cluster.get(Website, site)).toHaveCondition('Ready', 'False');

    await cluster.create(configMap('dark', { css: 'body {}' }));
    await cluster.settle();
    expect(cluster.get(Website, site)).toHaveCondition('Ready', 'True');
    const page = cluster.get(ConfigMap, { namespace, name: 'blog-page' });
    expect(page.data).toEqual({ title: 'Hi', css: 'body {}' });
  },

  async 'docs/sharding/1.ts'({ load }) {
    const cluster = createTestCluster({ controllers: [load().census] });
    await cluster.create(configMap('one'));
    await cluster.create(configMap('two'));
    await cluster.settle();
    expect(cluster).toHaveLogged({ message: 'Counted', fields: { neighbours: 2 } });
  },

  async 'docs/local-cluster/1.mts'({ start }) {
    const program = start();
    expect(await program.exited).toMatchObject({ code: 0 });
    expect(program.stdout()).toBe('ClusterIP\n');
  },

  async 'docs/importing/1.ts'({ load, cluster: { kubeConfig } }) {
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

  async 'docs/importing/2.ts'({ load }) {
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

  async 'docs/importing/3.ts'({ load }) {
    const resources = expect.arrayContaining(['nodes']);
    expect(load().cluster).toContainEqual(
      expect.objectContaining({ resources, verbs: ['get', 'list', 'watch'] }),
    );
  },
};
