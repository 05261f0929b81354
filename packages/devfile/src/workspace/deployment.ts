import {
  Annotation,
  Attribute,
  type DevWorkspace,
  type EffectiveConfig,
  Label,
  type PodAdditions,
  type Template,
} from '@evenkeel/devworkspace-api';
import { namespacePlacement, violatedRestriction } from '@evenkeel/devworkspace-api/internal';
import {
  type Container,
  controllerReference,
  Deployment,
  type Manifest,
  type Namespace,
  type PodSpec,
  type PodTemplateSpec,
} from '@evenkeel/runtime';
import { withoutRepeatedVariables } from '@evenkeel/runtime/internal';
import { type Containers, mapContainers } from '../containers/containers';
import { step } from '../failure';
import { compact, repeated } from '../lists';
import { overridePod } from '../overrides/overrides';
import { textAttribute } from '../template/attributes';
import { containersOf } from '../template/components';
import { identityLabels, idOf } from '../template/identity';
import type { PodPlan } from './pod';
import type { ResolvedWorkspace } from './resolve';

const BUILD_FAILED = 'Error creating DevWorkspace deployment: Error while creating workspace deployment';
const ROLLING_UPDATE = { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } };

/** What `deploymentFor` needs to know of the cluster. */
export interface DeploymentInputs {
  readonly config: EffectiveConfig;
  readonly serviceAccountName: string;
  readonly pullSecrets?: readonly string[];
  /** What the routing's status asks for. */
  readonly routing?: PodAdditions;
  /** Its annotations place the pod. */
  readonly namespace?: Manifest<Namespace>;
}

/** The Deployment of a started workspace, or undefined if it has no containers. */
export function deploymentFor(
  workspace: DevWorkspace,
  resolved: ResolvedWorkspace,
  pod: PodPlan,
  inputs: DeploymentInputs,
): Manifest<Deployment> | undefined {
  if (pod.containers.length + (inputs.routing?.containers?.length ?? 0) === 0) return undefined;
  return step(BUILD_FAILED, 'InfrastructureFailure', () => {
    const { config, routing, namespace } = inputs;
    const { template } = resolved;
    const labels = { ...identityLabels(workspace), [Label.name]: workspace.metadata.name };
    const identity = { name: idOf(workspace), namespace: workspace.metadata.namespace, labels };
    const access = workspace.metadata.annotations?.[Annotation.restrictedAccess];
    const annotated = (
      annotations?: Readonly<Record<string, string>>,
    ): { annotations?: Record<string, string> } => {
      const all = { ...annotations, ...(access !== undefined && { [Annotation.restrictedAccess]: access }) };
      return Object.keys(all).length > 0 ? { annotations: all } : {};
    };

    const plain = podSpec(workspace, resolved, pod, inputs);
    const { metadata, spec } = overridePod(
      {
        metadata: {
          ...identity,
          ...annotated({ ...routing?.annotations, ...config.workspace.podAnnotations }),
        },
        spec: plain,
      },
      template,
      config.workspace.overrides.restrictedPodOverrideFields,
    );
    const runtimeClassName = chosenRuntimeClass(template, config);
    const podTemplate: PodTemplateSpec = {
      // Access control rests on these labels and this annotation, so no override may change them.
      metadata: {
        ...metadata,
        labels: { ...metadata?.labels, ...labels },
        ...annotated(metadata?.annotations),
      },
      spec: {
        ...(spec ?? plain),
        ...namespacePlacement(namespace),
        ...(runtimeClassName && { runtimeClassName }),
      },
    };
    return Deployment.manifest({
      metadata: {
        ...identity,
        ...annotated(deploymentAnnotations(template)),
        ownerReferences: [controllerReference(workspace)],
      },
      spec: {
        replicas: 1,
        selector: { matchLabels: { [Label.id]: identity.name } },
        strategy:
          config.workspace.deploymentStrategy === 'RollingUpdate' ? ROLLING_UPDATE : { type: 'Recreate' },
        progressDeadlineSeconds: Math.min(Math.floor(config.progressTimeoutMs / 1000), 2 ** 31 - 1),
        template: podTemplate,
      },
    });
  });
}

/** The attribute is an override by another name, so the same restrictions hold. */
function chosenRuntimeClass(template: Template, { workspace }: EffectiveConfig): string | undefined {
  const runtimeClassName = textAttribute(template, Attribute.runtimeClass);
  if (!runtimeClassName) return undefined;
  const banned = violatedRestriction({ runtimeClassName }, workspace.overrides.restrictedPodOverrideFields);
  if (banned) throw new Error(`cannot use attribute ${Attribute.runtimeClass} to override pod ${banned}`);
  return runtimeClassName;
}

function podSpec(
  workspace: DevWorkspace,
  { storageType }: ResolvedWorkspace,
  pod: PodPlan,
  inputs: DeploymentInputs,
): PodSpec {
  const { config, routing = {}, serviceAccountName, pullSecrets = [] } = inputs;
  const settings = config.workspace;
  const secured = (container: Container): Container => ({
    securityContext: settings.containerSecurityContext,
    ...container,
  });
  const all = mapContainers(
    {
      containers: [...pod.containers, ...(routing.containers ?? []).map(secured)],
      initContainers: [...pod.initContainers, ...(routing.initContainers ?? []).map(secured)],
    },
    (container) => ({
      ...withoutRepeatedVariables(container),
      volumeMounts: [...(container.volumeMounts ?? []), ...pod.commonMounts, ...(routing.volumeMounts ?? [])],
    }),
  );
  const volumes = [...pod.volumes, ...(routing.volumes ?? [])];
  const lists = { containers: all.containers, 'init containers': all.initContainers, volumes };
  for (const [what, list] of Object.entries(lists)) {
    const [name] = repeated(list.map((item) => item.name));
    if (name !== undefined) throw new Error(`duplicate ${what} in the workspace definition: ${name}`);
  }
  const sharedClaim = storageType === 'per-user' ? pod.claim?.metadata.name : undefined;
  const secrets = new Set([
    ...(routing.pullSecrets ?? []).flatMap(({ name }) => (name ? [name] : [])),
    ...pullSecrets,
  ]);
  return compact({
    ...(sharedClaim ? withLeadingMount(all, sharedClaim, idOf(workspace)) : all),
    volumes,
    imagePullSecrets: [...secrets].map((name) => ({ name })),
    serviceAccountName,
    restartPolicy: 'Always',
    terminationGracePeriodSeconds: 10,
    securityContext: settings.podSecurityContext,
    schedulerName: settings.schedulerName,
    ...(settings.runtimeClassName && { runtimeClassName: settings.runtimeClassName }),
    hostUsers: settings.hostUsers,
  });
}

/** Mounted first, the workspace's own directory is created with permissions that let it be removed later. */
function withLeadingMount(pod: Containers, claim: string, directory: string): Containers {
  const mount = { name: claim, mountPath: '/tmp/workspace-storage', subPath: directory };
  const first = pod.initContainers[0] ?? pod.containers[0];
  return mapContainers(pod, (container) =>
    container === first
      ? { ...container, volumeMounts: [mount, ...(container.volumeMounts ?? [])] }
      : container,
  );
}

function deploymentAnnotations(template: Template): Record<string, string> {
  const annotations = new Map<string, string>();
  for (const [key, value] of containersOf(template).flatMap(({ container }) =>
    Object.entries(container.annotation?.deployment ?? {}),
  )) {
    if ((annotations.get(key) ?? value) !== value)
      throw new Error(`conflicting annotations found on container components for key ${key}`);
    annotations.set(key, value);
  }
  return Object.fromEntries(annotations);
}
