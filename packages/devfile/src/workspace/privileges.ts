import { Attribute, type DevWorkspace, type Template } from '@evenkeel/devworkspace-api';
import {
  type Container,
  jsonEqual,
  type Labels,
  listAt,
  type PodSpec,
  stringAt,
  valueAt,
  type Volume,
} from '@evenkeel/runtime';
import { overridesEnvFrom } from '../overrides/overrides';
import { attribute } from '../template/attributes';
import { idOf } from '../template/identity';
import { deploymentFor, type DeploymentInputs } from './deployment';
import type { PodPlan } from './pod';
import type { ResolvedWorkspace } from './resolve';

/** Something in a pod that the configuration does not give every workspace. */
export interface PodPrivilege {
  readonly field: string;
  /** The claim that it mounts. */
  readonly claim?: string;
  /** It only reads a Secret or a ConfigMap, as the workspace role allows too. */
  readonly isInRole?: boolean;
}

type Widens = (given: unknown, taken: unknown) => boolean;

const differs: Widens = (given, taken) => !jsonEqual(given, taken);
const sets: Widens = (given, taken) => taken !== undefined && differs(given, taken);
const gains: Widens = (given, taken) => taken === true && given !== true;
const loses: Widens = (given, taken) => gains(taken, given);
const stopsRefusing: Widens = (given, taken) => given === false && taken !== false;
const unconfines: Widens = (given, taken) =>
  differs(given, taken) && stringAt(taken, 'type') !== 'RuntimeDefault';
const exceeds = (some: readonly unknown[], others: readonly unknown[]): boolean =>
  some.some((item) => !others.includes(item));

/** One without a key tolerates every taint. */
const toleratesControlPlane = (toleration: unknown): boolean =>
  /^(node-role\.kubernetes\.io\/(control-plane|master))?$/.test(stringAt(toleration, 'key') ?? '');

const POD_FIELDS: Readonly<Record<string, Widens>> = {
  serviceAccountName: differs,
  hostNetwork: gains,
  hostPID: gains,
  hostIPC: gains,
  hostUsers: stopsRefusing,
  // Leaving the administrator's sandbox, as opposed to asking for a runtime where there is none.
  runtimeClassName: (given, taken) => given !== undefined && differs(given, taken),
  nodeName: sets,
  tolerations: (_, taken) => listAt(taken).some(toleratesControlPlane),
  priority: sets,
  priorityClassName: sets,
  resourceClaims: sets,
};

const SECURITY_FIELDS: Readonly<Record<string, Widens>> = {
  privileged: gains,
  runAsNonRoot: loses,
  runAsUser: (given, taken) => given !== 0 && (taken === 0 || (taken === undefined && given !== undefined)),
  allowPrivilegeEscalation: (given, taken) => stopsRefusing(given, taken) || gains(given, taken),
  readOnlyRootFilesystem: loses,
  capabilities: (given, taken) =>
    exceeds(listAt(taken, 'add'), listAt(given, 'add')) ||
    (exceeds(listAt(given, 'drop'), listAt(taken, 'drop')) && !listAt(taken, 'drop').includes('ALL')),
  procMount: (given, taken) => taken !== 'Default' && sets(given, taken),
  seccompProfile: unconfines,
  appArmorProfile: unconfines,
  seLinuxOptions: differs,
  windowsOptions: sets,
  sysctls: sets,
};

const ORDINARY_VOLUMES = ['name', 'emptyDir', 'downwardAPI'];
const READING_VOLUMES = ['configMap', 'secret', 'projected'];
/** With these, a new claim is a copy of another, or binds a volume that exists. */
const CLAIM_ORIGINS = ['dataSource', 'dataSourceRef', 'volumeName', 'selector'];
/** Runtimes, networks, meshes and injectors grant by annotation. These only describe the pod, or belong to none of them. */
const HARMLESS_ANNOTATIONS = [
  /^[\w-]+$|^(example\.(com|org)|prometheus\.io|kubectl\.kubernetes\.io|che\.eclipse\.org)\//,
  /^(kubernetes\.io\/description|cluster-autoscaler\.kubernetes\.io\/safe-to-evict|karpenter\.sh\/do-not-disrupt)$/,
];

function widened(fields: Readonly<Record<string, Widens>>, given: unknown, taken: unknown): string[] {
  return Object.entries(fields)
    .filter(([field, widens]) => widens(valueAt(given, field), valueAt(taken, field)))
    .map(([field]) => field);
}

/** What the overrides of a devfile add to its pod, however they spell it. It compares results, not patches. */
export function podPrivileges(
  workspace: DevWorkspace,
  resolved: ResolvedWorkspace,
  pod: PodPlan,
  inputs: DeploymentInputs,
): PodPrivilege[] {
  if (!hasOverrides(resolved.template)) return [];
  const [plain, merged] = [{ ...resolved, template: {} }, resolved].map(
    (devfile) => deploymentFor(workspace, devfile, pod, inputs)?.spec?.template,
  );
  if (!plain?.spec || !merged?.spec) return [];
  const [given, taken] = [plain.spec, merged.spec];
  // The API server honours the old name of this field when the new one is empty.
  const serviceAccountName = [taken.serviceAccountName, taken.serviceAccount].find(Boolean);
  const overridden = new Set(
    resolved.template.components
      ?.filter((component) => attribute(component, Attribute.containerOverrides) !== undefined)
      .map(({ name }) => name),
  );
  const containers = [...taken.containers, ...(taken.initContainers ?? [])];
  const { containerSecurityContext } = inputs.config.workspace;
  const security = [
    ...widened(SECURITY_FIELDS, given.securityContext, taken.securityContext),
    ...containers
      .filter(({ name }) => overridden.has(name))
      .flatMap(({ securityContext }) =>
        widened(
          SECURITY_FIELDS,
          { ...given.securityContext, ...containerSecurityContext },
          { ...taken.securityContext, ...securityContext },
        ),
      ),
  ];
  const sharedClaim = resolved.storageType === 'per-user' ? pod.claim?.metadata.name : undefined;
  const fields = [
    ...widened(POD_FIELDS, given, { ...taken, serviceAccountName }),
    ...[...new Set(security)].map((field) => `securityContext.${field}`),
    ...changedAnnotations(plain.metadata?.annotations, merged.metadata?.annotations),
    ...(containers.some((it) => overridden.has(it.name) && leavesDirectory(it, sharedClaim, idOf(workspace)))
      ? ["a mount of other workspaces' files"]
      : []),
    ...(containers.some((it) => overridden.has(it.name) && callsOtherHost(it)) ? ['probe or hook host'] : []),
  ];
  return [
    ...fields.map((field) => ({ field })),
    ...addedVolumes(given, taken),
    ...(overridesEnvFrom(resolved.template) ? [{ field: 'envFrom', isInRole: true }] : []),
  ];
}

function hasOverrides(template: Template): boolean {
  const keys = [Attribute.podOverrides, Attribute.containerOverrides, Attribute.runtimeClass];
  return [template, ...(template.components ?? [])].some((it) =>
    keys.some((key) => attribute(it, key) !== undefined),
  );
}

/** One that an administrator has set may be neither changed nor removed. */
function changedAnnotations(given: Labels = {}, taken: Labels = {}): string[] {
  return Object.keys({ ...given, ...taken })
    .filter((key) => given[key] !== taken[key])
    .filter((key) => Object.hasOwn(given, key) || !HARMLESS_ANNOTATIONS.some((pattern) => pattern.test(key)))
    .map((key) => `annotation ${key}`);
}

/** The kubelet makes these requests, from the node's network. */
function callsOtherHost({ livenessProbe, readinessProbe, startupProbe, lifecycle }: Container): boolean {
  return [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop].some(
    (handler) => ['httpGet', 'tcpSocket'].some((action) => stringAt(handler, action, 'host')),
  );
}

function isOrdinary(volume: Volume, source: string): boolean {
  if (source !== 'ephemeral') return ORDINARY_VOLUMES.includes(source);
  return !CLAIM_ORIGINS.some((field) => valueAt(volume, source, 'volumeClaimTemplate', 'spec', field));
}

function leavesDirectory({ volumeMounts = [] }: Container, claim: string | undefined, id: string): boolean {
  return volumeMounts.some(({ name, subPath = '' }) => name === claim && subPath.split('/')[0] !== id);
}

function addedVolumes(given: PodSpec, { volumes = [] }: PodSpec): PodPrivilege[] {
  const standard = new Map(given.volumes?.map((volume) => [volume.name, volume]));
  return volumes
    .filter((volume) => !jsonEqual(volume, standard.get(volume.name)))
    .flatMap((volume) =>
      Object.keys(volume)
        .filter((source) => !isOrdinary(volume, source))
        .map((source) => ({
          field: `${source} volume ${volume.name}`,
          claim: source === 'persistentVolumeClaim' ? volume.persistentVolumeClaim?.claimName : undefined,
          isInRole: READING_VOLUMES.includes(source),
        })),
    );
}
