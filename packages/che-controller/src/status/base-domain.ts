import { createHash } from 'node:crypto';
import { Route } from '@evenkeel/devworkspace-api';
import { type CheCluster, CheClusterV1, CheClusterV2 } from '@evenkeel/installer-controller';
import { type Client, type Kind, ownerReference } from '@evenkeel/runtime';
import { isDomainName } from '@evenkeel/runtime/internal';
import { CheAnnotation } from '../che-cluster/keys';

/** The domain under which OpenShift names Routes. It is asked once, and the answer is kept on the CheCluster. */
export async function detectBaseDomain(che: CheCluster, client: Client): Promise<string | undefined> {
  const known = che.metadata.annotations?.[CheAnnotation.detectedDomain];
  if (known && isDomainName(known)) return known;
  const domain = await probe(che, client);
  if (!isDomainName(domain)) return undefined;
  const patch = { metadata: { annotations: { [CheAnnotation.detectedDomain]: domain } } };
  const kind: Kind = CheClusterV1.is(che) ? CheClusterV1 : CheClusterV2;
  await client.patch(kind, che, patch);
  return domain;
}

async function probe(che: CheCluster, client: Client): Promise<string> {
  const { uid, namespace = '' } = che.metadata;
  // The same name each time, so that a probe left by a crash is found again.
  const name = `devworkspace-che-test-${createHash('sha256').update(uid).digest('hex').slice(0, 8)}`;
  const manifest = Route.manifest({
    metadata: { name, namespace, ownerReferences: [ownerReference(che)] },
    spec: { to: { kind: 'Service', name } },
  });
  const route = (await client.get(Route, manifest)) ?? (await client.create(manifest));
  await client.delete(Route, route);
  const { host = '' } = route.spec;
  const prefix = `${name}-${namespace}.`;
  return host.startsWith(prefix) ? host.slice(prefix.length) : '';
}
