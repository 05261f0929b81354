import { type CheCluster, CheClusterV1, type CheClusterV2 } from '@evenkeel/installer-controller';
import { isLabelValue, type Labels } from '@evenkeel/runtime';
import { isDomainName } from '@evenkeel/runtime/internal';
import { readExtraSpec } from './extra-spec';

const DOMAIN_PROPERTY = 'CHE_INFRA_OPENSHIFT_ROUTE_HOST_DOMAIN__SUFFIX';
const INGRESS_CLASS = 'kubernetes.io/ingress.class';

const DEFAULT_GATEWAY_LABELS = { app: 'che', component: 'che-gateway-config' };
const DEFAULT_INGRESS_ANNOTATIONS = {
  [INGRESS_CLASS]: 'nginx',
  'nginx.ingress.kubernetes.io/proxy-read-timeout': '3600',
  'nginx.ingress.kubernetes.io/proxy-connect-timeout': '3600',
  'nginx.ingress.kubernetes.io/ssl-redirect': 'true',
};

/** What a CheCluster of either version asks for, on one platform. An empty text is an unset one. */
export interface Settings {
  readonly name: string;
  readonly namespace: string;
  readonly isOpenShift: boolean;
  readonly hasGateway: boolean;
  readonly flavor: string;
  readonly host: string;
  readonly baseDomain: string;
  readonly tlsSecretName: string;
  readonly ingressAnnotations: Readonly<Record<string, string>>;
  readonly gatewayLabels: Labels;
  /** Why these settings cannot be used. */
  readonly problems: readonly string[];
}

export interface Surroundings {
  readonly isOpenShift: boolean;
  readonly defaultFlavor: string;
}

type VersionSettings = Omit<Settings, 'name' | 'namespace' | 'isOpenShift'>;

export function isEnabled(che: CheCluster): boolean {
  return !CheClusterV1.is(che) || che.spec?.devWorkspace?.enable === true;
}

/** The settings of an enabled CheCluster. */
export function settingsOf(che: CheCluster, surroundings: Surroundings): Settings {
  const { name, namespace = '' } = che.metadata;
  const { isOpenShift } = surroundings;
  const isV1 = CheClusterV1.is(che);
  const given = isV1 ? fromV1(che, surroundings) : fromV2(che, surroundings);
  const domainField = isV1 ? 'spec.k8s.ingressDomain' : 'spec.networking.domain';
  const problems = [...given.problems];
  if (!given.baseDomain && !isOpenShift) problems.push(`${domainField} must be specified`);
  if (given.baseDomain && !isDomainName(given.baseDomain))
    problems.push(`${isOpenShift ? DOMAIN_PROPERTY : domainField} must be a lower-case DNS name`);
  if (given.host && !isDomainName(given.host.toLowerCase().replace(/:\d{1,5}$/, '')))
    problems.push(`${isV1 ? 'spec.server.cheHost' : 'spec.networking.hostname'} must be a host name`);
  if (!isLabelValue(name))
    problems.push('metadata.name must have at most 63 characters, as it becomes a label');
  return {
    ...given,
    name,
    namespace,
    isOpenShift,
    ingressAnnotations: unlessEmpty(given.ingressAnnotations) ?? DEFAULT_INGRESS_ANNOTATIONS,
    gatewayLabels: unlessEmpty(given.gatewayLabels) ?? DEFAULT_GATEWAY_LABELS,
    problems,
  };
}

function fromV1(che: CheClusterV1, { isOpenShift, defaultFlavor }: Surroundings): VersionSettings {
  const { server = {}, k8s = {} } = che.spec ?? {};
  const extra = readExtraSpec(che.metadata);
  const strategy = [server.serverExposureStrategy, !isOpenShift && k8s.ingressStrategy].find(Boolean);
  const { ingressClass = '' } = k8s;
  return {
    hasGateway: !strategy || strategy === 'single-host' || strategy === 'default-host',
    flavor: [server.cheFlavor].find(Boolean) ?? defaultFlavor,
    host: server.cheHost ?? '',
    baseDomain: (isOpenShift ? server.customCheProperties?.[DOMAIN_PROPERTY] : k8s.ingressDomain) ?? '',
    tlsSecretName: (isOpenShift ? extra.tlsSecretName : k8s.tlsSecretName) ?? '',
    ingressAnnotations: {
      ...extra.ingressAnnotations,
      ...(!['', 'nginx'].includes(ingressClass) && { [INGRESS_CLASS]: ingressClass }),
    },
    gatewayLabels: server.singleHostGatewayConfigMapLabels ?? {},
    problems: extra.problem === undefined ? [] : [extra.problem],
  };
}

function fromV2({ spec }: CheClusterV2, { isOpenShift, defaultFlavor }: Surroundings): VersionSettings {
  const { domain, hostname = '', tlsSecretName = '', annotations = {}, auth } = spec?.networking ?? {};
  return {
    hasGateway: true,
    flavor: defaultFlavor,
    host: hostname,
    baseDomain:
      (isOpenShift ? spec?.components?.cheServer?.extraProperties?.[DOMAIN_PROPERTY] : domain) ?? '',
    tlsSecretName: isOpenShift ? '' : tlsSecretName,
    ingressAnnotations: annotations,
    gatewayLabels: auth?.gateway?.configLabels ?? {},
    problems: [],
  };
}

function unlessEmpty<T extends object>(map: T): T | undefined {
  return Object.keys(map).length > 0 ? map : undefined;
}
