import { ConfigMap, defineController, defineKind, Deployment, Type, withCondition } from '@evenkeel/runtime';
import { createTestCluster } from './index';

export const Website = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Website',
  schema: Type.Object({
    spec: Type.Object({
      image: Type.String(),
      replicas: Type.Optional(Type.Integer({ minimum: 0, default: 1 })),
    }),
    status: Type.Object({
      note: Type.Optional(Type.String()),
      conditions: Type.Optional(
        Type.Array(
          Type.Object({
            type: Type.String(),
            status: Type.String(),
            reason: Type.String(),
            lastTransitionTime: Type.String(),
          }),
        ),
      ),
    }),
  }),
});

export const site = Website.manifest({
  metadata: { name: 'blog', namespace: 'web' },
  spec: { image: 'nginx:1' },
});

const PATIENCE_MS = 600_000;

/** Runs a Deployment, reports whether it is ready, and warns when it still is not after ten minutes. */
export const websiteController = () =>
  defineController({
    name: 'website',
    for: Website,
    owns: [Deployment],
    async reconcile(website, { client, clock, events }) {
      const { name, namespace, creationTimestamp } = website.metadata;
      const deployment = await client.apply(
        Deployment.manifest({
          metadata: { name, namespace },
          spec: {
            replicas: website.spec.replicas,
            selector: { matchLabels: { site: name } },
            template: {
              metadata: { labels: { site: name } },
              spec: { containers: [{ name: 'web', image: website.spec.image }] },
            },
          },
        }),
      );
      const isReady = Boolean(deployment.status?.readyReplicas);
      const remaining = Date.parse(creationTimestamp) + PATIENCE_MS - clock.now();
      const reason = isReady ? 'Serving' : remaining > 0 ? 'Starting' : 'TooSlow';
      if (reason === 'TooSlow') events.warning(website, reason, 'Not ready after 10m');
      const ready = { type: 'Ready', status: isReady ? 'True' : 'False', reason };
      return {
        status: { conditions: withCondition(website.status?.conditions, ready, clock.now()) },
        requeueAfter: reason === 'Starting' ? remaining : undefined,
      };
    },
  });

/** A cluster that holds `site`, and one controller of it with this reconcile. */
export function clusterWith(reconcile, declarations = {}, options = {}) {
  const controller = defineController({ name: 'website', for: Website, reconcile, ...declarations });
  const cluster = createTestCluster({ controllers: [controller], ...options });
  cluster.seed(site);
  return cluster;
}

export function websiteCluster() {
  const cluster = createTestCluster({ controllers: [websiteController()] });
  cluster.seed(site);
  return cluster;
}

export const settings = (data = {}, metadata = {}) =>
  ConfigMap.manifest({ metadata: { name: 'settings', namespace: 'web', ...metadata }, data });
