import { Label } from '@evenkeel/devworkspace-api';
import { restrictionOf } from '@evenkeel/devworkspace-api/internal';
import { controllerReference, defineView, isOwnedBy, type ObjectName, Secret } from '@evenkeel/runtime';
import { InvalidRoutingError, type RoutingRequest, type SolverContext } from '@evenkeel/workspace-controller';

/** Both in PEM, encoded as a Secret holds them. */
export interface Certificate {
  readonly certificate: string;
  readonly key: string;
}

/** Tells when a Secret changes, without the server sending anybody's data. */
export const secretVersions = defineView(Secret, {
  metadataOnly: true,
  project: ({ metadata }) => ({ version: metadata.resourceVersion }),
});

/** Undefined until the Secret exists with both keys. The routing is reconciled again when it is renewed. */
export async function readCertificate(
  name: ObjectName,
  { cache, client }: SolverContext,
): Promise<Certificate | undefined> {
  const secret = cache.get(secretVersions, name) && (await client.get(Secret, name));
  const { 'tls.crt': certificate, 'tls.key': key } = secret?.data ?? {};
  return certificate && key ? { certificate, key } : undefined;
}

export function copyNameOf({ spec }: RoutingRequest): string {
  return `${spec.devworkspaceId}-endpoints`;
}

/** An Ingress can only name a Secret of its own namespace. Without a certificate, the copy is removed. */
export async function syncCertificateCopy(
  request: RoutingRequest,
  certificate: Certificate | undefined,
  { cache, client }: SolverContext,
): Promise<void> {
  const { routing, spec, namespace } = request;
  const name = copyNameOf(request);
  if (!cache.get(secretVersions, { name, namespace }) && !certificate) return;
  await client.modify(Secret, { name, namespace }, (current) => {
    if (current && !isOwnedBy(current, routing)) {
      if (!certificate) return undefined;
      throw new InvalidRoutingError(`Secret ${name} belongs to something else; delete or rename it`);
    }
    if (!certificate) return null;

    const { labels, annotations } = current?.metadata ?? {};
    return Secret.manifest({
      metadata: {
        ...current?.metadata,
        name,
        namespace,
        labels: { ...labels, [Label.id]: spec.devworkspaceId },
        ...(restrictionOf(routing) && { annotations: { ...annotations, ...restrictionOf(routing) } }),
        ownerReferences: [controllerReference(routing)],
      },
      type: 'kubernetes.io/tls',
      data: { 'tls.crt': certificate.certificate, 'tls.key': certificate.key },
    });
  });
}
