import { isRecord, type JsonRecord, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import { isDnsLabel } from '@evenkeel/runtime/internal';
import {
  alwaysPresent,
  atomic,
  atomicTextMap,
  defaulted,
  integer,
  keyedBy,
  omitZero,
  quantities,
  struct,
  text,
  textMap,
} from '../schema/builders';
import type { Schema } from '../schema/schema';
import type { Behaviour } from '../api/resource';
import { each } from '../api/validation';

const PORT_NAME = /^(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/;
const CONTAINER_LISTS = ['initContainers', 'containers'];

export const conditions = keyedBy(['type']);

const httpGet = struct({ path: defaulted('/'), scheme: defaulted('HTTP') });
const probe = struct({
  httpGet,
  initialDelaySeconds: omitZero,
  timeoutSeconds: defaulted(1),
  periodSeconds: defaulted(10),
  successThreshold: defaulted(1),
  failureThreshold: defaulted(3),
});
const fieldRef = { ...struct({ apiVersion: defaulted('v1') }), ...atomic };
const files = struct({ defaultMode: defaulted(0o644) });

const containers = keyedBy(['name'], {
  env: keyedBy(['name'], {
    value: { ...text, ...omitZero },
    valueFrom: struct({ fieldRef, secretKeyRef: atomic, configMapKeyRef: atomic, resourceFieldRef: atomic }),
  }),
  ports: keyedBy(['containerPort', 'protocol'], { containerPort: integer, protocol: defaulted('TCP') }),
  volumeMounts: keyedBy(['mountPath'], { readOnly: omitZero, subPath: omitZero }),
  volumeDevices: keyedBy(['devicePath']),
  resources: alwaysPresent({ limits: quantities, requests: quantities }),
  livenessProbe: probe,
  readinessProbe: probe,
  startupProbe: probe,
  workingDir: omitZero,
  terminationMessagePath: defaulted('/dev/termination-log'),
  terminationMessagePolicy: defaulted('File'),
});

const podSpec = struct({
  containers,
  initContainers: containers,
  volumes: keyedBy(['name'], {
    configMap: files,
    secret: files,
    projected: files,
    downwardAPI: files,
    emptyDir: struct({ sizeLimit: { format: 'quantity' } }),
    persistentVolumeClaim: struct({ readOnly: omitZero }),
  }),
  imagePullSecrets: keyedBy(['name']),
  hostAliases: keyedBy(['ip']),
  schedulingGates: keyedBy(['name']),
  topologySpreadConstraints: keyedBy(['topologyKey', 'whenUnsatisfiable']),
  nodeSelector: atomicTextMap,
  hostNetwork: omitZero,
  securityContext: alwaysPresent(),
  dnsPolicy: defaulted('ClusterFirst'),
  restartPolicy: defaulted('Always'),
  schedulerName: defaulted('default-scheduler'),
  terminationGracePeriodSeconds: defaulted(30),
});

export const podTemplate: Schema = struct({
  metadata: alwaysPresent({ labels: textMap, annotations: textMap }),
  spec: podSpec,
});

function withPullPolicy(container: unknown): unknown {
  const image = stringAt(container, 'image') ?? '';
  const isLatest = /:latest(@|$)/.test(image) || !/[:@][^/]*$/.test(image);
  return isRecord(container)
    ? { imagePullPolicy: isLatest ? 'Always' : 'IfNotPresent', ...container }
    : container;
}

/** As a merge patch of the spec. */
export function completePodSpec(spec: unknown): JsonRecord {
  const present = CONTAINER_LISTS.filter((list) => listAt(spec, list).length > 0);
  return {
    ...Object.fromEntries(present.map((list) => [list, listAt(spec, list).map(withPullPolicy)])),
    serviceAccount: stringAt(spec, 'serviceAccountName'),
  };
}

export function portProblems(ports: readonly unknown[], field: string, path: string): string[] {
  const isPort = (port: unknown): boolean => typeof port === 'number' && port >= 1 && port <= 65535;
  const numbers = ports.map((port) => valueAt(port, field));
  return each(numbers, isPort, path, 'must be between 1 and 65535');
}

export function repeated(values: readonly unknown[], path: string): string[] {
  return values
    .filter((value, i) => values.indexOf(value) < i)
    .map((value) => `${path}: Duplicate value: ${JSON.stringify(value)}`);
}

function namesIn(list: readonly unknown[]): string[] {
  return list.map((item) => stringAt(item, 'name') ?? '');
}

function containerProblems(container: unknown, volumes: readonly string[], path: string): string[] {
  const [mounts, ports] = [listAt(container, 'volumeMounts'), listAt(container, 'ports')];
  return [
    ...each(namesIn([container]), isDnsLabel, `${path}.name`, 'must be a DNS label'),
    ...(stringAt(container, 'image') ? [] : [`${path}.image: Required value`]),
    ...each(namesIn(mounts), (name) => volumes.includes(name), `${path}.volumeMounts`, 'names no volume'),
    ...repeated(
      mounts.map((mount) => valueAt(mount, 'mountPath')),
      `${path}.volumeMounts`,
    ),
    ...portProblems(ports, 'containerPort', `${path}.ports`),
    ...each(
      namesIn(ports).filter(Boolean),
      (name) => PORT_NAME.test(name),
      `${path}.ports`,
      'must be a port name of at most 15 characters',
    ),
  ];
}

export function podSpecProblems(spec: unknown, path: string): string[] {
  const volumes = namesIn(listAt(spec, 'volumes'));
  return [
    ...(listAt(spec, 'containers').length > 0 ? [] : [`${path}.containers: Required value`]),
    ...repeated(namesIn(CONTAINER_LISTS.flatMap((list) => listAt(spec, list))), `${path}.containers`),
    ...repeated(volumes, `${path}.volumes`),
    ...each(volumes, isDnsLabel, `${path}.volumes`, 'must be a DNS label'),
    ...CONTAINER_LISTS.flatMap((list) =>
      listAt(spec, list).flatMap((container, i) =>
        containerProblems(container, volumes, `${path}.${list}[${i}]`),
      ),
    ),
  ];
}

export const pod: Behaviour = {
  schema: struct({ spec: podSpec, status: struct({ conditions }) }),
  generationOf: (object) => valueAt(object, 'spec'),
  complete: (object) => ({ spec: completePodSpec(valueAt(object, 'spec')) }),
  initialStatus: () => ({ phase: 'Pending' }),
  validate: (object) => podSpecProblems(valueAt(object, 'spec'), 'spec'),
  immutable: () => [
    'spec.nodeName',
    'spec.volumes',
    'spec.restartPolicy',
    'spec.serviceAccountName',
    'spec.securityContext',
  ],
  selectableFields: [
    ...['nodeName', 'restartPolicy', 'schedulerName', 'serviceAccountName', 'hostNetwork'].map(
      (name) => `spec.${name}`,
    ),
    ...['phase', 'podIP', 'nominatedNodeName'].map((name) => `status.${name}`),
  ],
};
