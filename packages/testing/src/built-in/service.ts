import { jsonHash, keyOf, type KubeObject, Service } from '@evenkeel/runtime';
import { isDnsLabel } from '@evenkeel/runtime/internal';
import {
  alwaysPresent,
  atomicTextMap,
  defaulted,
  integer,
  keyedBy,
  omitZero,
  struct,
} from '../schema/builders';
import type { Behaviour } from '../api/resource';
import { each } from '../api/validation';
import { conditions, portProblems, repeated } from './pods';

function specOf(object: KubeObject | undefined): NonNullable<Service['spec']> {
  return (object && Service.is(object) ? object.spec : undefined) ?? {};
}

function addressFor(service: KubeObject): string {
  return `10.96.${Buffer.from(jsonHash(keyOf(service)), 'hex')
    .subarray(0, 2)
    .join('.')}`;
}

export const service: Behaviour = {
  schema: struct({
    spec: alwaysPresent({
      ports: keyedBy(['port', 'protocol'], { port: integer, protocol: defaulted('TCP') }),
      selector: atomicTextMap,
      clusterIP: omitZero,
      type: defaulted('ClusterIP'),
      sessionAffinity: defaulted('None'),
    }),
    status: struct({ conditions }),
  }),
  namePattern: /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/,
  initialStatus: () => ({ loadBalancer: {} }),
  complete(object, old) {
    const { type, ports, clusterIP = specOf(old).clusterIP ?? addressFor(object) } = specOf(object);
    const defaults = {
      ipFamilies: ['IPv4'],
      ipFamilyPolicy: 'SingleStack',
      internalTrafficPolicy: 'Cluster',
    };
    const addressing =
      type === 'ExternalName' ? {} : { ...defaults, ...specOf(object), clusterIP, clusterIPs: [clusterIP] };
    return { spec: { ...addressing, ports: ports?.map((port) => ({ targetPort: port.port, ...port })) } };
  },
  validate(object) {
    const { type, clusterIP, ports = [] } = specOf(object);
    const names = ports.map(({ name = '' }) => name);
    const needsPorts = type !== 'ExternalName' && clusterIP !== 'None';
    return [
      ...(needsPorts && ports.length === 0 ? ['spec.ports: Required value'] : []),
      ...portProblems(ports, 'port', 'spec.ports'),
      ...each(
        names,
        (name) => isDnsLabel(name) || (name === '' && ports.length === 1),
        'spec.ports',
        'needs a name that is a DNS label',
      ),
      ...repeated(names, 'spec.ports'),
      ...repeated(
        ports.map(({ port, protocol = '' }) => `${port}/${protocol}`),
        'spec.ports',
      ),
    ];
  },
  immutable: (old) => (specOf(old).clusterIP ? ['spec.clusterIP'] : []),
  selectableFields: ['spec.clusterIP', 'spec.type'],
};
