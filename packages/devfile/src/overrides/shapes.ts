import { isList, isRecord, Quantity } from '@evenkeel/runtime';

/**
 * The outline of what overrides may hold. It catches the usual slips early, with the field's name.
 * The API server judges the inside of each `map`.
 */
export type Shape =
  | 'text'
  | 'integer'
  | 'boolean'
  | 'quantity'
  | 'map'
  | readonly [Shape]
  | { readonly [field: string]: Shape };

const all = (shape: Shape, fields: string): Record<string, Shape> =>
  Object.fromEntries(fields.split(' ').map((field) => [field, shape]));

const TEXT_MAP = { '*': 'text' } as const;
const RESOURCES = { ...all({ '*': 'quantity' }, 'limits requests'), claims: ['map'] } as const;
const SECURITY = {
  ...all('integer', 'runAsUser runAsGroup'),
  ...all('map', 'seLinuxOptions seccompProfile appArmorProfile windowsOptions'),
  runAsNonRoot: 'boolean',
} as const;
const PROBE = {
  ...all('map', 'exec httpGet tcpSocket grpc'),
  ...all(
    'integer',
    'initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold terminationGracePeriodSeconds',
  ),
};

export const CONTAINER: Shape = {
  ...all(
    'text',
    'name image workingDir imagePullPolicy restartPolicy terminationMessagePath terminationMessagePolicy',
  ),
  ...all('boolean', 'stdin stdinOnce tty'),
  ...all(['text'], 'command args'),
  ...all(['map'], 'ports env envFrom volumeDevices resizePolicy restartPolicyRules'),
  ...all(PROBE, 'livenessProbe readinessProbe startupProbe'),
  lifecycle: 'map',
  resources: RESOURCES,
  volumeMounts: [
    {
      ...all('text', 'name mountPath subPath subPathExpr mountPropagation recursiveReadOnly'),
      readOnly: 'boolean',
    },
  ],
  securityContext: {
    ...SECURITY,
    ...all('boolean', 'privileged allowPrivilegeEscalation readOnlyRootFilesystem'),
    capabilities: all(['text'], 'add drop'),
    procMount: 'text',
  },
};

export const POD_TEMPLATE: Shape = {
  metadata: {
    ...all(TEXT_MAP, 'labels annotations'),
    ...all('text', 'name namespace generateName'),
    finalizers: ['text'],
  },
  spec: {
    ...all(
      'text',
      'restartPolicy dnsPolicy serviceAccountName serviceAccount nodeName hostname hostnameOverride subdomain',
    ),
    ...all('text', 'schedulerName priorityClassName runtimeClassName preemptionPolicy'),
    ...all('integer', 'terminationGracePeriodSeconds activeDeadlineSeconds priority'),
    ...all('boolean', 'automountServiceAccountToken hostNetwork hostPID hostIPC hostUsers'),
    ...all('boolean', 'shareProcessNamespace enableServiceLinks setHostnameAsFQDN'),
    ...all('map', 'affinity dnsConfig os'),
    ...all(
      ['map'],
      'containers initContainers ephemeralContainers imagePullSecrets hostAliases readinessGates',
    ),
    ...all(['map'], 'topologySpreadConstraints schedulingGates resourceClaims'),
    volumes: [
      { name: 'text', ...all('map', '* configMap emptyDir hostPath persistentVolumeClaim downwardAPI') },
    ],
    tolerations: [{ ...all('text', 'key operator value effect'), tolerationSeconds: 'integer' }],
    nodeSelector: TEXT_MAP,
    overhead: { '*': 'quantity' },
    resources: RESOURCES,
    securityContext: {
      ...SECURITY,
      ...all('text', 'fsGroupChangePolicy supplementalGroupsPolicy seLinuxChangePolicy'),
      fsGroup: 'integer',
      supplementalGroups: ['integer'],
      sysctls: ['map'],
    },
  },
};

const LEAVES = {
  text: { fits: (value: unknown) => typeof value === 'string', expected: 'text; put it in quotes' },
  integer: { fits: Number.isInteger, expected: 'a whole number' },
  boolean: { fits: (value: unknown) => typeof value === 'boolean', expected: 'true or false' },
  quantity: {
    fits: (value: unknown) => !isList(value) && Quantity.tryParse(String(value)) !== undefined,
    expected: 'a quantity, such as 500m or 1Gi',
  },
  map: { fits: isRecord, expected: 'a map' },
};

/** Throws on a value of the wrong type. Unknown fields are reported and dropped; quantities become text. */
export function fit(value: unknown, shape: Shape, onUnknown: (path: string) => void, path = ''): unknown {
  const mismatch = (expected: string): Error => new Error(`${path || 'it'} must be ${expected}`);
  if (typeof shape === 'string') {
    if (!LEAVES[shape].fits(value)) throw mismatch(LEAVES[shape].expected);
    return shape === 'quantity' ? String(value) : value;
  }
  if (isListShape(shape)) {
    if (!isList(value)) throw mismatch('a list');
    return value.map((item, index) => fit(item, shape[0], onUnknown, `${path}[${index}]`));
  }
  if (!isRecord(value)) throw mismatch('a map');
  const fields = Object.entries(value).flatMap(([written, child]): [string, unknown][] => {
    // Devfiles in use write `subpath` and `configmap`, which a Go decoder accepts.
    const known = Object.keys(shape).find((field) => field.toLowerCase() === written.toLowerCase());
    const name = known ?? written;
    const childPath = path ? `${path}.${name}` : name;
    const childShape = shape[known ?? '*'];
    if (name === '$patch' || (childShape && child === null)) return [[name, child]];
    if (childShape) return [[name, fit(child, childShape, onUnknown, childPath)]];
    onUnknown(childPath);
    return [];
  });
  return Object.fromEntries(fields);
}

const isListShape = (shape: Shape): shape is readonly [Shape] => isList(shape);
