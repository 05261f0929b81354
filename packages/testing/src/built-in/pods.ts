import { type JsonRecord, jsonEqual, Quantity } from '@evenkeel/runtime';
import {
  among,
  between,
  compareQuantities,
  dnsLabel,
  entries,
  ip,
  labels,
  matching,
  nonNegativeQuantity,
  qualifiedName,
  subdomain,
} from '../rules/checks';
import { checked, eachOf, forbidden, noneOf, repeated, required, within, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';
import { containerResourceName, userId } from './containers';

type Spec = Sent<'PodSpec'>;
type Container = Sent<'Container'>;

const containersOf = ({ containers = [], initContainers = [] }: Spec = {}): Container[] => [
  ...containers,
  ...initContainers,
];

function eachContainer(spec: Spec, judge: (container: Container) => Problems): Problems {
  return [eachOf('containers', spec.containers, judge), eachOf('initContainers', spec.initContainers, judge)];
}

const notFound = (path: string, name = ''): string => `${path}: Not found: ${JSON.stringify(name)}`;

/** What a container may say depends on the rest of its pod. */
function fitProblems(container: Container, spec: Spec): Problems {
  const { volumeMounts, volumeDevices, ports, lifecycle, resources, resizePolicy, securityContext } =
    container;
  const volume = (name?: string): Sent<'Volume'> | undefined =>
    spec.volumes?.find((its) => its.name === name);
  const sleep = between(0, spec.terminationGracePeriodSeconds ?? 30);
  return [
    eachOf('volumeMounts', volumeMounts, ({ name }) => !volume(name) && notFound('name', name)),
    eachOf(
      'volumeDevices',
      volumeDevices,
      ({ name }) =>
        !(volume(name)?.persistentVolumeClaim ?? volume(name)?.ephemeral) &&
        wrong('name', name, 'must name the volume of a claim'),
    ),
    eachOf(
      'resources.claims',
      resources?.claims,
      ({ name }) => !spec.resourceClaims?.some((claim) => claim.name === name) && notFound('name', name),
    ),
    (['postStart', 'preStop'] as const).map((hook) =>
      checked(`lifecycle.${hook}.sleep.seconds`, lifecycle?.[hook]?.sleep?.seconds, sleep),
    ),
    spec.restartPolicy === 'Never' &&
      eachOf('resizePolicy', resizePolicy, ({ restartPolicy }) =>
        checked('restartPolicy', restartPolicy, among('NotRequired')),
      ),
    securityContext?.procMount === 'Unmasked' &&
      spec.hostUsers !== false &&
      forbidden('securityContext.procMount', 'Unmasked needs hostUsers: false'),
    spec.hostUsers === false && noneOf(container, ['volumeDevices'], 'hostUsers is false'),
    spec.hostNetwork &&
      spec.containers?.includes(container) &&
      eachOf(
        'ports',
        ports,
        ({ hostPort, containerPort }) =>
          hostPort &&
          hostPort !== containerPort &&
          wrong('hostPort', hostPort, 'must equal containerPort on the host network'),
      ),
  ];
}

function hostPortsOf(containers: readonly Container[] = []): unknown[] {
  return containers
    .flatMap(({ ports = [] }) => ports)
    .map(({ hostPort, protocol = '', hostIP = '' }) => hostPort && `${protocol}/${hostIP}/${hostPort}`);
}

function osProblems(spec: Spec): Problems {
  const why = `the pod's os is ${spec.os?.name ?? ''}`;
  const linuxOnly = [
    'appArmorProfile',
    'seLinuxOptions',
    'seccompProfile',
    'runAsUser',
    'runAsGroup',
  ] as const;
  const inContexts = (
    ofPod: readonly (keyof Sent<'PodSecurityContext'>)[],
    ofContainer: readonly (keyof Sent<'SecurityContext'>)[],
  ): Problems => [
    within('securityContext', noneOf(spec.securityContext, ofPod, why)),
    eachContainer(spec, ({ securityContext }) =>
      within('securityContext', noneOf(securityContext, ofContainer, why)),
    ),
  ];
  if (spec.os?.name === 'linux') return inContexts(['windowsOptions'], ['windowsOptions']);
  return (
    spec.os?.name === 'windows' && [
      noneOf(spec, ['hostUsers', 'hostPID', 'hostIPC', 'shareProcessNamespace', 'resources'], why),
      inContexts(
        [
          ...linuxOnly,
          'fsGroup',
          'fsGroupChangePolicy',
          'sysctls',
          'supplementalGroups',
          'supplementalGroupsPolicy',
          'seLinuxChangePolicy',
        ],
        [
          ...linuxOnly,
          'capabilities',
          'readOnlyRootFilesystem',
          'privileged',
          'allowPrivilegeEscalation',
          'procMount',
        ],
      ),
    ]
  );
}

/** The pod's own `resources` cover those of its containers. */
function budgetProblems({ resources, containers = [] }: Spec): Problems {
  const { requests = {}, limits = {} } = resources ?? {};
  const names = entries(matching(/^(cpu|memory|hugepages-.*)$/, 'must be cpu, memory or hugepages-<size>'));
  const amounts = (side: 'limits' | 'requests', name: string): string[] =>
    containers.map((its) => its.resources?.[side]?.[name] ?? '0');
  const sum = (name: string): string =>
    amounts('requests', name)
      .reduce((total, next) => total.add(Quantity.parse(next)), Quantity.parse(0))
      .toString();
  return within('resources', [
    checked('requests', requests, names),
    checked('limits', limits, names),
    noneOf(resources, ['claims'], 'only containers have claims'),
    Object.entries(requests).map(
      ([name, amount]) =>
        compareQuantities(sum(name), amount) > 0 &&
        wrong('requests', amount, `the containers request more ${name}`),
    ),
    Object.entries(limits).map(
      ([name, amount]) =>
        amounts('limits', name).some((its) => compareQuantities(its, amount) > 0) &&
        wrong('limits', amount, `a container has a higher ${name} limit`),
    ),
  ]);
}

function specProblems(spec: Spec): Problems {
  return [
    repeated(
      'containers',
      containersOf(spec).map(({ name }) => name),
      'name',
    ),
    repeated('containers.ports', hostPortsOf(spec.containers), 'hostPort'),
    repeated(
      'topologySpreadConstraints',
      spec.topologySpreadConstraints?.map((its) => [its.topologyKey, its.whenUnsatisfiable].join()),
    ),
    eachContainer(spec, (container) => fitProblems(container, spec)),
    eachOf(
      'initContainers',
      spec.initContainers,
      (container) =>
        !container.restartPolicy &&
        noneOf(
          container,
          ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'],
          'needs restartPolicy: Always',
        ),
    ),
    noneOf(spec, ['ephemeralContainers'], 'they are added through their subresource'),
    spec.dnsPolicy === 'None' &&
      !spec.dnsConfig?.nameservers &&
      required('dnsConfig.nameservers', 'dnsPolicy is None'),
    spec.shareProcessNamespace && noneOf(spec, ['hostPID'], 'shareProcessNamespace is set'),
    spec.hostUsers === false && noneOf(spec, ['hostNetwork', 'hostPID', 'hostIPC'], 'hostUsers is false'),
    eachOf('securityContext.sysctls', spec.securityContext?.sysctls, ({ name = '' }) => [
      spec.hostNetwork && /^net[./]/.test(name) && wrong('name', name, "would change the host's network"),
      spec.hostIPC &&
        /^(kernel[./](shm|msg|sem)|fs[./]mqueue[./])/.test(name) &&
        wrong('name', name, "would change the host's IPC"),
    ]),
    spec.os && osProblems(spec),
    spec.resources && budgetProblems(spec),
  ];
}

/** Until its feature gate is on, the server drops a volume of an image, and its mounts. */
function withoutImageVolumes(spec: Spec): Spec {
  const names = spec.volumes?.filter(({ image }) => image).map(({ name }) => name);
  if (!names?.length) return spec;
  const kept = <T extends { readonly name?: string }>(items: readonly T[] = []): T[] | undefined => {
    const rest = items.filter(({ name }) => !names.includes(name));
    return rest.length > 0 ? rest : undefined;
  };
  const unmounted = ({ volumeMounts, ...container }: Container): Container =>
    kept(volumeMounts) ? { ...container, volumeMounts: kept(volumeMounts) } : container;
  const [containers, initContainers] = [spec.containers?.map(unmounted), spec.initContainers?.map(unmounted)];
  return { ...spec, containers, initContainers, volumes: kept(spec.volumes) };
}

/** Until a feature gate is on, only a sidecar keeps its `restartPolicy`. */
function completeSpec(spec: Spec): JsonRecord {
  const {
    serviceAccount,
    serviceAccountName = serviceAccount,
    containers,
    initContainers,
    volumes,
  } = withoutImageVolumes(spec);
  const withoutPolicy = ({ restartPolicy, ...container }: Container): Container => container;
  return {
    ...{ serviceAccountName, serviceAccount: serviceAccountName, volumes: volumes ?? null },
    containers: containers?.map(withoutPolicy),
    initContainers: initContainers?.map((its) => (its.restartPolicy === 'Always' ? its : withoutPolicy(its))),
  };
}

/** Unlike a template, a pod has its requests and host ports filled in. */
function completePod({ spec = {} }: Sent<'Pod'>): JsonRecord {
  const completed = ({ resources = {}, ports, ...rest }: Container): Container => ({
    ...rest,
    resources: resources.limits
      ? { ...resources, requests: { ...resources.limits, ...resources.requests } }
      : resources,
    ...(ports && {
      ports: spec.hostNetwork ? ports.map((port) => ({ hostPort: port.containerPort, ...port })) : ports,
    }),
  });
  const [containers, initContainers] = [spec.containers?.map(completed), spec.initContainers?.map(completed)];
  return { spec: { containers, initContainers, enableServiceLinks: spec.enableServiceLinks ?? true } };
}

/** A gated pod may only narrow its choice of nodes. */
function isNarrowed(spec: Spec, old: Spec): boolean {
  const [terms = [], before] = [spec, old].map(
    ({ affinity }) =>
      affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms,
  );
  const isKept = (term: Sent<'NodeSelectorTerm'>, i: number): boolean =>
    (['matchExpressions', 'matchFields'] as const).every((name) =>
      (term[name] ?? []).every((its, j) => jsonEqual(its, terms[i]?.[name]?.[j])),
    );
  return (
    Object.entries(old.nodeSelector ?? {}).every(([key, value]) => spec.nodeSelector?.[key] === value) &&
    (!before || (before.length === terms.length && before.every(isKept)))
  );
}

function updateProblems({ spec = {} }: Sent<'Pod'>, { spec: old = {} }: Sent<'Pod'>): Problems {
  const fixedPart = ({ containers, initContainers, ...rest }: Spec): object => ({
    ...rest,
    containers: [containers, initContainers].map((list) => list?.map(({ image, ...container }) => container)),
    ...{ priority: rest.priority ?? 0, preemptionPolicy: rest.preemptionPolicy ?? 'PreemptLowerPriority' },
    ...{ activeDeadlineSeconds: undefined, tolerations: undefined, schedulingGates: undefined },
    ...(old.schedulingGates && {
      nodeSelector: undefined,
      affinity: { ...rest.affinity, nodeAffinity: undefined },
    }),
    ...(Number(old.terminationGracePeriodSeconds) < 0 && { terminationGracePeriodSeconds: undefined }),
  });
  const isKept = ({ tolerationSeconds, ...kept }: Sent<'Toleration'>): boolean =>
    (spec.tolerations ?? []).some(({ tolerationSeconds: seconds, ...other }) => jsonEqual(other, kept));
  const isNew = ({ name }: Sent<'PodSchedulingGate'>): boolean =>
    !old.schedulingGates?.some((gate) => gate.name === name);
  const counts = (its: Spec): unknown => [its.containers?.length, its.initContainers?.length];
  if (!jsonEqual(counts(spec), counts(old)))
    return forbidden('spec.containers', 'a pod cannot gain or lose containers');
  return [
    !jsonEqual(fixedPart(spec), fixedPart(old)) &&
      forbidden(
        'spec',
        'pod updates may not change more than images, activeDeadlineSeconds, tolerations and gates',
      ),
    (spec.activeDeadlineSeconds ?? Infinity) > (old.activeDeadlineSeconds ?? Infinity) &&
      forbidden('spec.activeDeadlineSeconds', 'can only be lowered'),
    old.tolerations &&
      !old.tolerations.every(isKept) &&
      forbidden('spec.tolerations', 'can only be added to'),
    spec.schedulingGates?.some(isNew) && forbidden('spec.schedulingGates', 'can only be removed'),
    !isNarrowed(spec, old) &&
      forbidden('spec', 'its nodeSelector and required nodeAffinity can only be added to'),
  ];
}

export function qosClassOf({ spec }: Sent<'Pod'>): string {
  const amounts = (spec?.resources ? [spec] : containersOf(spec)).flatMap(({ resources }) =>
    ['cpu', 'memory'].map(
      (name) => [resources?.requests?.[name] ?? '0', resources?.limits?.[name] ?? '0'] as const,
    ),
  );
  if (amounts.flat().every((amount) => amount === '0')) return 'BestEffort';
  const isFixed = amounts.every(
    ([request, limit]) => limit !== '0' && compareQuantities(request, limit) === 0,
  );
  return isFixed ? 'Guaranteed' : 'Burstable';
}

export const PODS: Rulebook = {
  Pod: {
    complete: completePod,
    check: ({ spec = {} }) =>
      within('spec', [
        eachContainer(spec, ({ image }) =>
          checked('image', image, matching(/^\S(.*\S)?$/s, 'must not start or end with white space')),
        ),
        spec.schedulingGates && noneOf(spec, ['nodeName'], 'the pod has scheduling gates'),
      ]),
    checkUpdate: updateProblems,
    checkStatus: ({ status }) => [
      checked('podIP', status?.podIP, ip),
      eachOf('conditions', status?.conditions, ({ type }) => checked('type', type, qualifiedName)),
    ],
  },
  PodSpec: {
    defaults: {
      ...{ dnsPolicy: 'ClusterFirst', restartPolicy: 'Always', schedulerName: 'default-scheduler' },
      ...{ securityContext: {}, terminationGracePeriodSeconds: 30 },
    },
    complete: completeSpec,
    dropped: ['hostnameOverride'],
    fields: {
      ...{
        serviceAccountName: subdomain,
        nodeName: subdomain,
        priorityClassName: subdomain,
        runtimeClassName: subdomain,
      },
      ...{
        hostname: dnsLabel,
        subdomain: dnsLabel,
        nodeSelector: labels,
        activeDeadlineSeconds: between(1, 2 ** 31 - 1),
      },
      overhead: entries(containerResourceName, nonNegativeQuantity),
    },
    unique: { volumes: 'name', schedulingGates: 'name', resourceClaims: 'name' },
    check: specProblems,
  },
  PodSecurityContext: {
    fields: {
      ...{ runAsUser: userId, runAsGroup: userId, fsGroup: userId, supplementalGroups: userId },
      seLinuxChangePolicy: among('Recursive'),
    },
    unique: { sysctls: 'name' },
  },
  Sysctl: {
    optional: ['value'],
    fields: {
      name: matching(
        /^(?=.{1,253}$)[a-z\d]([-\w]*[a-z\d])?([./][a-z\d]([-\w]*[a-z\d])?)*$/,
        'must be such as net.core.somaxconn',
      ),
    },
  },
  PodDNSConfig: {
    fields: {
      nameservers: ip,
      searches: (name) =>
        name === '.' ? undefined : subdomain(String(name).replace(/\.$/, '').replaceAll('_', 'a')),
    },
    check: ({ nameservers = [] }) =>
      nameservers.length > 3 && wrong('nameservers', nameservers, 'may be at most 3'),
  },
  PodDNSConfigOption: { required: ['name'] },
  HostAlias: { fields: { ip, hostnames: subdomain } },
  PodOS: { fields: { name: among('linux', 'windows') } },
  PodResourceClaim: {
    oneOf: ['resourceClaimName', 'resourceClaimTemplateName'],
    fields: { name: dnsLabel, resourceClaimName: subdomain, resourceClaimTemplateName: subdomain },
  },
};
