import { Deployment, type Labels, type Manifest, Service } from '@evenkeel/runtime';
import type { Website } from './website';

function labelsFor(site: Website): Labels {
  return { 'example.dev/website': site.metadata.name };
}

export function deploymentFor(site: Website): Manifest<Deployment> {
  const { name, namespace } = site.metadata;
  const labels = labelsFor(site);
  return Deployment.manifest({
    metadata: { name, namespace, labels },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: site.spec.image }] } },
    },
  });
}

export function serviceFor(site: Website): Manifest<Service> {
  const { name, namespace } = site.metadata;
  const labels = labelsFor(site);
  return Service.manifest({
    metadata: { name, namespace, labels },
    spec: { type: 'LoadBalancer', selector: labels, ports: [{ port: 80, targetPort: 8080 }] },
  });
}
