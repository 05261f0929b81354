import { type CheCluster, CheClusterV1 } from './kinds';

const KUBERNETES_PROPERTY = 'CHE_INFRA_KUBERNETES_ENABLE__UNSUPPORTED__K8S';

/** What a CheCluster of either version asks of the installer. An unset field is empty. */
export interface InstallRequest {
  readonly enabled: boolean;
  readonly allowsKubernetes: boolean;
  readonly image: string;
  readonly ingressDomain: string;
  readonly airGap: { readonly hostname: string; readonly organization: string };
}

function fromV1({ spec }: CheClusterV1): InstallRequest {
  const { devWorkspace, server, k8s } = spec ?? {};
  return {
    enabled: devWorkspace?.enable === true,
    allowsKubernetes: server?.customCheProperties?.[KUBERNETES_PROPERTY] === 'true',
    image: devWorkspace?.controllerImage ?? '',
    ingressDomain: k8s?.ingressDomain ?? '',
    airGap: {
      hostname: server?.airGapContainerRegistryHostname ?? '',
      organization: server?.airGapContainerRegistryOrganization ?? '',
    },
  };
}

export function requestOf(che: CheCluster): InstallRequest {
  if (CheClusterV1.is(che)) return fromV1(che);
  const { components, networking, containerRegistry } = che.spec ?? {};
  return {
    enabled: true,
    allowsKubernetes: components?.cheServer?.extraProperties?.[KUBERNETES_PROPERTY] === 'true',
    image: components?.devWorkspace?.deployment?.containers?.[0]?.image ?? '',
    ingressDomain: networking?.domain ?? '',
    airGap: {
      hostname: containerRegistry?.hostname ?? '',
      organization: containerRegistry?.organization ?? '',
    },
  };
}
