import {
  allOf,
  among,
  cidr,
  dnsLabel,
  ip,
  ipFamilyOf,
  labelValue,
  letterLabel,
  matching,
  pathSegment,
  port,
  portName,
  portOrName,
  qualifiedName,
  routableIp,
  satisfying,
  subdomain,
} from '../rules/checks';
import { cidrHolds } from '../rules/network';
import { checked, eachOf, forbidden, required, wrong } from '../rules/problems';
import type { Check, Problems, Rulebook } from '../rules/rules';

const host: Check = (name) => subdomain(String(name).replace(/^\*\./, 'a.'));
const notAnIp = satisfying((name) => !ipFamilyOf(name), 'must be a name, not an IP address');
const plainPath = matching(
  /^(?=\/)(?!.*(\/\/|\/\.\.?(\/|$)|%2f))/is,
  "must be an absolute path without '//', '/./', '/../' or '%2F'",
);
const domain = allOf(
  (name) => subdomain(String(name).replace(/\.$/, '')),
  matching(/\../, 'must have at least two labels'),
);
const bitsOf = (range = ''): string | undefined => range.split('/')[1];

/** In the status of an Ingress or a Service. */
export function addressProblems(
  addresses: readonly { ip?: string; hostname?: string }[] | undefined,
): Problems {
  return eachOf('loadBalancer.ingress', addresses, (address) => [
    checked('ip', address.ip, ip),
    checked('hostname', address.hostname, allOf(subdomain, notAnIp)),
  ]);
}

export const NETWORKING: Rulebook = {
  Ingress: {
    checkStatus: ({ status }) => addressProblems(status?.loadBalancer?.ingress),
    check: ({ metadata, spec }) => {
      const named = metadata?.annotations?.['kubernetes.io/ingress.class'];
      return (
        metadata?.generation === 1 &&
        named !== undefined &&
        checked('spec.ingressClassName', spec?.ingressClassName, among(named))
      );
    },
  },
  IngressSpec: {
    fields: { ingressClassName: subdomain },
    check: ({ rules, defaultBackend }) =>
      !rules && !defaultBackend && required('', 'needs rules or a defaultBackend'),
  },
  IngressRule: {
    fields: { host: allOf(host, notAnIp) },
  },
  IngressTLS: { fields: { hosts: host, secretName: subdomain } },
  HTTPIngressPath: {
    check: ({ pathType, path }) =>
      pathType === 'ImplementationSpecific'
        ? checked('path', path, matching(/^\//, 'must be an absolute path'))
        : checked('path', path ?? '', plainPath),
  },
  IngressBackend: {
    oneOf: ['service', 'resource'],
    check: ({ resource }) => [
      checked('resource.apiGroup', resource?.apiGroup, subdomain),
      checked('resource.kind', resource?.kind, pathSegment),
      checked('resource.name', resource?.name, pathSegment),
    ],
  },
  IngressServiceBackend: { fields: { name: letterLabel } },
  ServiceBackendPort: { oneOf: ['name', 'number'], fields: { name: portName, number: port } },

  NetworkPolicySpec: {
    complete: ({ policyTypes, egress }) =>
      !policyTypes && { policyTypes: egress ? ['Ingress', 'Egress'] : ['Ingress'] },
    check: ({ policyTypes = [] }) =>
      policyTypes.length > 2 && wrong('policyTypes', policyTypes, 'may be at most two'),
  },
  NetworkPolicyPort: {
    defaults: { protocol: 'TCP' },
    fields: { port: portOrName, endPort: port },
    check: ({ port: first, endPort }) =>
      endPort !== undefined &&
      (typeof first !== 'number' || endPort < first) &&
      wrong('endPort', endPort, 'needs a port that is a number, and no greater'),
  },
  NetworkPolicyPeer: {
    check: ({ ipBlock, podSelector, namespaceSelector }) =>
      ipBlock
        ? (podSelector ?? namespaceSelector) &&
          forbidden('ipBlock', 'may not be set together with a selector')
        : !podSelector && !namespaceSelector && required('', 'needs a selector or an ipBlock'),
  },
  IPBlock: {
    fields: { cidr, except: cidr },
    check: ({ cidr: block = '', except }) =>
      checked(
        'except',
        except,
        satisfying(
          (part) => cidrHolds(block, part) && bitsOf(part) !== bitsOf(block),
          'must be a smaller part of cidr',
        ),
      ),
  },

  EndpointSlice: {
    optional: ['endpoints'],
    immutable: ['addressType'],
    unique: { ports: 'name' },
    check: ({ addressType, endpoints }) => {
      const ofFamily = satisfying(
        (text) => ipFamilyOf(text) === addressType,
        `must be an ${addressType ?? 'IP'} address`,
      );
      const address = addressType === 'FQDN' ? domain : allOf(ofFamily, routableIp);
      return eachOf('endpoints', endpoints, ({ addresses }) => checked('addresses', addresses, address));
    },
  },
  Endpoint: { dropped: ['deprecatedTopology'], fields: { hostname: dnsLabel, nodeName: subdomain } },
  EndpointPort: { defaults: { protocol: 'TCP' }, fields: { name: dnsLabel, appProtocol: qualifiedName } },
  EndpointHints: { unique: { forZones: 'name', forNodes: 'name' } },
  ForZone: { optional: ['name'], fields: { name: labelValue } },
  ForNode: { fields: { name: subdomain } },
};
