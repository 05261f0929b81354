import { declareKind, defineKind, type ObjectOf, Type } from '@evenkeel/runtime';

const NAMES = { group: 'org.eclipse.che', kind: 'CheCluster' };
/** Che has many more fields than these, and our CRD must not prune them. */
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };

const text = Type.Optional(Type.String());
const textMap = Type.Optional(Type.Record(Type.String(), Type.String()));

const DevWorkspace = Type.Object({ enable: Type.Optional(Type.Boolean()), controllerImage: text }, OPEN);
const Server = Type.Object(
  {
    customCheProperties: textMap,
    airGapContainerRegistryHostname: text,
    airGapContainerRegistryOrganization: text,
    cheHost: text,
    cheHostTLSSecret: text,
    cheFlavor: text,
    serverExposureStrategy: text,
    singleHostGatewayConfigMapLabels: textMap,
  },
  OPEN,
);
const K8s = Type.Object(
  { ingressDomain: text, ingressClass: text, ingressStrategy: text, tlsSecretName: text },
  OPEN,
);
const DevWorkspaceStatus = Type.Object({
  phase: text,
  reason: text,
  message: text,
  gatewayPhase: text,
  gatewayHost: text,
  workspaceBaseDomain: text,
});

/** `org.eclipse.che/v1`, with the fields that evenkeel uses. Its `crd()` is for clusters that have none. */
export const CheClusterV1 = defineKind({
  ...NAMES,
  version: 'v1',
  schema: Type.Object({
    spec: Type.Optional(
      Type.Object(
        { devWorkspace: Type.Optional(DevWorkspace), server: Type.Optional(Server), k8s: Type.Optional(K8s) },
        OPEN,
      ),
    ),
    status: Type.Object({ devworkspaceStatus: Type.Optional(DevWorkspaceStatus) }, OPEN),
  }),
  columns: [
    { name: 'Enabled', type: 'boolean', jsonPath: '.spec.devWorkspace.enable' },
    { name: 'Phase', type: 'string', jsonPath: '.status.devworkspaceStatus.phase' },
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
  ],
});
export type CheClusterV1 = ObjectOf<typeof CheClusterV1>;

/** `org.eclipse.che/v2`, with the fields that evenkeel uses. Che supplies its CRD. */
export const CheClusterV2 = declareKind<{
  spec?: {
    components?: {
      cheServer?: { extraProperties?: Record<string, string> };
      /** Only the first CRDs of v2 have `deployment`. */
      devWorkspace?: { deployment?: { containers?: { image?: string }[] } };
    };
    containerRegistry?: { hostname?: string; organization?: string };
    networking?: {
      domain?: string;
      hostname?: string;
      tlsSecretName?: string;
      annotations?: Record<string, string>;
      auth?: { gateway?: { configLabels?: Record<string, string> } };
    };
  };
  status?: { gatewayPhase?: string; workspaceBaseDomain?: string };
}>({ ...NAMES, version: 'v2' });
export type CheClusterV2 = ObjectOf<typeof CheClusterV2>;

/** Either version. `CheClusterV1.is` tells them apart. */
export type CheCluster = CheClusterV1 | CheClusterV2;
