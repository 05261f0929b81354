import { jsonEqual, Quantity } from '@evenkeel/runtime';
import { isLabelKey } from '@evenkeel/runtime/internal';
import {
  allOf,
  among,
  asPrefix,
  between,
  compareQuantities,
  dataKey,
  dnsLabel,
  entries,
  matching,
  noBackstep,
  nonNegative,
  nonNegativeQuantity,
  port,
  portName,
  portOrName,
  positive,
  qualifiedName,
  relativePath,
  satisfying,
  subdomain,
} from '../rules/checks';
import { checked, eachOf, forbidden, required, wrong } from '../rules/problems';
import type { Check, Problems, Rulebook, Rules, Sent } from '../rules/rules';

export const userId = between(0, 2 ** 31 - 1);
const variableName = matching(/^[ -<>-~]+$/, "must be printable ASCII without '='");
const namePrefix = asPrefix(subdomain);

export const containerResourceName = allOf(
  qualifiedName,
  matching(
    /^(cpu|memory|ephemeral-storage|hugepages-.*|(?!requests\.).*\/.*)$/,
    'must be cpu, memory, ephemeral-storage, hugepages-<size>, or have a domain',
  ),
);
const resourceList = entries(containerResourceName, nonNegativeQuantity);
const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');
export const isExact = (name: string): boolean => isExtended(name) || name.startsWith('hugepages-');

/** A field of the pod that the downward API offers: one of these, or one label or annotation. */
export function podField(...paths: readonly string[]): Check {
  const plain = among('metadata.name', 'metadata.namespace', 'metadata.uid', ...paths);
  return (path) => {
    const [, map, key] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(String(path)) ?? [];
    return key !== undefined && isLabelKey(map === 'labels' ? key : key.toLowerCase())
      ? undefined
      : plain(path);
  };
}

const variableField = podField(
  ...['spec.nodeName', 'spec.host', 'spec.serviceAccountName'],
  ...['status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'],
);

function resourceProblems({ limits = {}, requests = {} }: Sent<'ResourceRequirements'>): Problems {
  const amounts = Object.entries({ ...requests, ...limits });
  const has = (pattern: RegExp): boolean => amounts.some(([name]) => pattern.test(name));
  return [
    Object.entries(requests).map(([name, request]) => {
      const limit = limits[name];
      if (limit === undefined) return isExact(name) && required('limits', `${name} cannot be overcommitted`);
      const order = compareQuantities(request, limit);
      if (isExact(name))
        return order !== 0 && wrong('requests', request, `must equal the ${name} limit of ${limit}`);
      return (
        order > 0 && wrong('requests', request, `must be less than or equal to ${name} limit of ${limit}`)
      );
    }),
    amounts.map(([name, amount]) => {
      const unit = isExtended(name) ? 1 : Quantity.tryParse(name.replace(/^hugepages-/, ''))?.toNumber();
      const isWhole = unit !== undefined && Quantity.parse(amount).toNumber() % unit === 0;
      return isExact(name) && !isWhole && wrong(`limits[${name}]`, amount, 'must be a whole number of units');
    }),
    has(/^hugepages-/) && !has(/^(cpu|memory)$/) && forbidden('', 'huge pages need cpu or memory too'),
  ];
}

function profile(name: Check): Rules<Sent<'SeccompProfile'>> {
  return {
    fields: { localhostProfile: name },
    check: ({ type, localhostProfile }) =>
      type === 'Localhost'
        ? localhostProfile === undefined && required('localhostProfile', 'the type is Localhost')
        : localhostProfile !== undefined && forbidden('localhostProfile', 'the type is not Localhost'),
  };
}

function pullPolicyFor(image = ''): string {
  const isValid = /^([\w.:-]+\/)?[a-z\d]+([._/-]+[a-z\d]+)*(:\w[\w.-]*)?(@\w+:[\da-f]{32,})?$/.test(image);
  return isValid && (/:latest(@|$)/.test(image) || !/[:@][^/]*$/.test(image)) ? 'Always' : 'IfNotPresent';
}

export const CONTAINERS: Rulebook = {
  Container: {
    defaults: { terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' },
    complete: ({ image, imagePullPolicy = pullPolicyFor(image), lifecycle }) => ({
      imagePullPolicy,
      // It goes together with a `stopSignal` that is dropped.
      ...(jsonEqual(lifecycle, {}) && { lifecycle: null }),
    }),
    dropped: ['restartPolicyRules'],
    required: ['image'],
    fields: { name: dnsLabel },
    unique: {
      ports: 'name',
      volumeMounts: 'mountPath',
      volumeDevices: 'devicePath',
      resizePolicy: 'resourceName',
    },
    check: (container) => [
      (['livenessProbe', 'startupProbe'] as const).map((probe) =>
        checked(`${probe}.successThreshold`, container[probe]?.successThreshold, between(1, 1)),
      ),
      container.readinessProbe?.terminationGracePeriodSeconds !== undefined &&
        forbidden('readinessProbe.terminationGracePeriodSeconds', 'a readiness probe ends no container'),
      eachOf('volumeMounts', container.volumeMounts, ({ name, mountPath, mountPropagation }) => [
        mountPropagation === 'Bidirectional' &&
          !container.securityContext?.privileged &&
          forbidden('mountPropagation', 'Bidirectional is for privileged containers'),
        container.volumeDevices?.some((device) => device.name === name || device.devicePath === mountPath) &&
          wrong('name', name, 'a device has the same volume or path'),
      ]),
    ],
  },
  ContainerPort: { fields: { name: portName, containerPort: port, hostPort: port } },
  ContainerResizePolicy: {
    fields: { resourceName: among('cpu', 'memory'), restartPolicy: among('NotRequired', 'RestartContainer') },
  },
  EnvVar: {
    fields: { name: variableName },
    check: ({ value, valueFrom }) =>
      value && valueFrom && wrong('valueFrom', '', 'may not be set together with value'),
  },
  EnvVarSource: {
    dropped: ['fileKeyRef'],
    oneOf: ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'],
    check: ({ fieldRef }) => checked('fieldRef.fieldPath', fieldRef?.fieldPath, variableField),
  },
  ObjectFieldSelector: { defaults: { apiVersion: 'v1' }, fields: { apiVersion: among('v1') } },
  ResourceFieldSelector: {
    fields: {
      resource: matching(
        /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)$/,
        'must be such as limits.cpu or requests.memory',
      ),
    },
    check: ({ resource, divisor }) =>
      checked(
        'divisor',
        divisor,
        resource?.endsWith('.cpu')
          ? among('0', '1', '1m')
          : matching(/^(0|1([kMGTPE]|[KMGTPE]i)?)$/, 'must be a unit, such as 1Mi'),
      ),
  },
  ConfigMapKeySelector: { required: ['name'], fields: { name: subdomain, key: dataKey } },
  SecretKeySelector: { required: ['name'], fields: { name: subdomain, key: dataKey } },
  EnvFromSource: { fields: { prefix: variableName }, oneOf: ['configMapRef', 'secretRef'] },
  ConfigMapEnvSource: { required: ['name'], fields: { name: namePrefix } },
  SecretEnvSource: { required: ['name'], fields: { name: namePrefix } },
  ResourceRequirements: { fields: { limits: resourceList, requests: resourceList }, check: resourceProblems },
  VolumeMount: {
    fields: {
      subPath: relativePath,
      subPathExpr: relativePath,
      recursiveReadOnly: among('Disabled', 'IfPossible', 'Enabled'),
    },
    check: ({
      subPath,
      subPathExpr,
      readOnly,
      recursiveReadOnly = 'Disabled',
      mountPropagation = 'None',
    }) => [
      subPath && subPathExpr && wrong('subPathExpr', subPathExpr, 'may not be set together with subPath'),
      recursiveReadOnly !== 'Disabled' &&
        (!readOnly || mountPropagation !== 'None') &&
        forbidden('recursiveReadOnly', 'needs readOnly, and no mountPropagation'),
    ],
  },
  VolumeDevice: { fields: { devicePath: noBackstep } },

  Probe: {
    defaults: { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
    oneOf: ['exec', 'httpGet', 'tcpSocket', 'grpc'],
    fields: {
      ...{ initialDelaySeconds: nonNegative, timeoutSeconds: nonNegative, periodSeconds: nonNegative },
      ...{
        successThreshold: nonNegative,
        failureThreshold: nonNegative,
        terminationGracePeriodSeconds: positive,
      },
    },
  },
  Lifecycle: { dropped: ['stopSignal'] },
  LifecycleHandler: { oneOf: ['exec', 'httpGet', 'tcpSocket', 'sleep'] },
  ExecAction: { required: ['command'] },
  HTTPGetAction: { defaults: { path: '/', scheme: 'HTTP' }, fields: { port: portOrName } },
  HTTPHeader: {
    optional: ['value'],
    fields: { name: matching(/^[-A-Za-z\d]+$/, "must be letters, digits or '-'") },
  },
  TCPSocketAction: { fields: { port: portOrName } },
  GRPCAction: { fields: { port } },

  SecurityContext: {
    fields: { runAsUser: userId, runAsGroup: userId },
    check: ({ allowPrivilegeEscalation, privileged, capabilities }) =>
      allowPrivilegeEscalation === false &&
      (privileged === true || capabilities?.add?.includes('CAP_SYS_ADMIN')) &&
      wrong('allowPrivilegeEscalation', false, 'cannot be false with privileged or CAP_SYS_ADMIN'),
  },
  SeccompProfile: profile(relativePath),
  AppArmorProfile: profile(
    satisfying((name) => name !== '' && name === name.trim(), 'must be a name without padding'),
  ),
  WindowsSecurityContextOptions: {
    fields: {
      gmsaCredentialSpecName: subdomain,
      gmsaCredentialSpec: matching(/./s, 'may not be empty'),
      runAsUserName: matching(
        /^([^\\]+\\)?(?![. ]*$)[^"/\\:;|=,+*?<>@[\]]{1,104}$/,
        'must be USER or DOMAIN\\USER',
      ),
    },
  },
};
