import { defineController, Deployment, isRolledOut, own, setCondition } from '@evenkeel/runtime';
import { Website } from './website';

export const websiteController = defineController({
  name: 'website',
  for: Website,
  // Without `own`, it would cache every Deployment in the cluster.
  owns: [own(Deployment)],
  async reconcile(site, { client, clock }) {
    const { name, namespace } = site.metadata;
    const { image, replicas, resources } = site.spec;
    const labels = { website: name };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image, resources }] } };
    const deployment = await client.apply(
      Deployment.manifest({
        metadata: { name, namespace },
        spec: { replicas, selector: { matchLabels: labels }, template },
      }),
    );
    const state = isRolledOut(deployment)
      ? { status: 'True', reason: 'Serving' }
      : { status: 'False', reason: 'Starting' };
    return { status: { conditions: setCondition(site, { type: 'Ready', ...state }, clock.now()) } };
  },
});
