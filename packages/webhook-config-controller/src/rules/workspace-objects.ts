import { Annotation, DevWorkspaceRouting, Label } from '@evenkeel/devworkspace-api';
import { isRestricted } from '@evenkeel/devworkspace-api/internal';
import {
  type AdmissionRequest,
  type AdmissionUser,
  type Client,
  type Container,
  DeniedError,
  Deployment,
  jsonEqual,
  type KubeObject,
  type Manifest,
  type ManifestMeta,
  Pod,
  type ReplicaSet,
  Service,
  valueAt,
} from '@evenkeel/runtime';
import { CREATOR_IS_IMMUTABLE, withEntries } from './identity';
import { isCreatorOf } from './pod-access';

/** It annotates the Services that ask it for a certificate. */
const OPENSHIFT_SERVICE_CA = 'system:serviceaccount:openshift-service-ca:service-ca';
const OBJECT = '.metadata validation failed: ';
const TEMPLATE = '.spec.template.metadata validation failed: ';

function requireLabels({ labels = {} }: ManifestMeta, prefix: string, code?: number): void {
  const missing = (labels[Label.id] ? [Label.creator] : [Label.id]).find((key) => labels[key] === undefined);
  if (missing) throw new DeniedError(`${prefix}'${missing}' label is missing`, code);
}

function checkCreate({ kind, object }: AdmissionRequest, isManager: boolean): void {
  if (kind === Pod) {
    requireLabels(object.metadata, '', 400);
  } else if (isDeployment(object)) {
    requireLabels(object.metadata, OBJECT);
    if (isManager && !makesWorkspacePods(object)) return;
    requireLabels(object.spec?.template.metadata ?? {}, TEMPLATE);
  } else if (isRestricted(object.metadata) && !isManager) {
    throw new DeniedError('Only the workspace controller can create workspace objects.');
  }
}

function isDeployment(object: Manifest): object is Manifest<Deployment> {
  return object.kind === Deployment.kind;
}

/** A Deployment that a devfile inlines belongs to the workspace, but its pods carry only their own labels. */
function makesWorkspacePods({ spec }: Manifest<Deployment>): boolean {
  return spec?.template.metadata?.labels?.[Label.id] !== undefined;
}

function checkProtectedKeys(before: ManifestMeta, after: ManifestMeta): void {
  if (before.labels?.[Label.creator] !== after.labels?.[Label.creator]) {
    throw new DeniedError(`Label '${Label.creator}' is set by the controller and cannot be updated`);
  }
  if (isRestricted(before) && !isRestricted(after)) {
    throw new DeniedError(
      `Cannot change annotation '${Annotation.restrictedAccess}' after it is set to 'true'`,
    );
  }
}

/**
 * Without its id an object is out of admission's sight, and its name label says where to look its creator up.
 * The id of a Pod or a Deployment is left to `withIdentity`.
 */
function checkStaysGuarded(before: ManifestMeta, after: ManifestMeta, runsCode: boolean): void {
  const changed = (runsCode ? [Label.name] : [Label.id, Label.name]).find(
    (label) => before.labels?.[label] !== after.labels?.[label],
  );
  if (changed) throw new DeniedError(`Label '${changed}' is set by the controller and cannot be updated`);
}

/** Changing what runs is as good as exec, and changing where a routing leads is as good as port-forward. */
function intrusion(before: KubeObject, after: KubeObject): string | undefined {
  if (Pod.is(before) && Pod.is(after)) {
    const images = (containers: readonly Container[] = []): unknown =>
      containers.map(({ name, image }) => [name, image]);
    const differ = (list: 'containers' | 'initContainers'): boolean =>
      !jsonEqual(images(before.spec?.[list]), images(after.spec?.[list]));
    const changed = differ('containers')
      ? 'container'
      : differ('initContainers')
        ? 'init container'
        : undefined;
    return changed && `Not permitted to update ${changed} images for restricted-access pod`;
  }
  if (!Deployment.is(before) && !DevWorkspaceRouting.is(before)) return undefined;
  const path = Deployment.is(before) ? ['spec', 'template'] : ['spec'];
  if (jsonEqual(valueAt(before, ...path), valueAt(after, ...path))) return undefined;
  return `Not permitted to update ${path.join('.')} of restricted-access ${before.kind}`;
}

/** Puts back a removed id or creator, and refuses a changed one. The manager passes on a workspace's new creator. */
function withIdentity(
  before: ManifestMeta = {},
  after: ManifestMeta = {},
  prefix: string,
  isManager: boolean,
): ManifestMeta {
  const required = (label: string): DeniedError =>
    new DeniedError(`${prefix}'${label}' label is required. Update Controller and restart your DevWorkspace`);
  const [oldId, oldCreator] = [before.labels?.[Label.id], before.labels?.[Label.creator]];
  const [id = oldId, creator = oldCreator] = [after.labels?.[Label.id], after.labels?.[Label.creator]];
  if (id === undefined) throw required(Label.id);
  if (id !== oldId)
    throw new DeniedError(
      `${prefix}the '${Label.id}' label is assigned when a devworkspace is created and is immutable`,
    );
  if (!isManager && id !== '' && oldCreator === undefined) throw required(Label.creator);
  if (!isManager && creator !== oldCreator) throw new DeniedError(prefix + CREATOR_IS_IMMUTABLE);
  return withEntries(after, 'labels', { [Label.id]: id, [Label.creator]: creator });
}

/** The rules for a workspace's Deployment, pods, routing and network objects. */
export async function guardWorkspaceObject(
  request: AdmissionRequest,
  manager: AdmissionUser,
  client: Client,
): Promise<Manifest | undefined> {
  const { kind, user } = request;
  const isManager = user.username === manager.username;
  if (request.operation === 'CREATE') {
    checkCreate(request, isManager);
    return undefined;
  }

  const { oldObject: before, object: after } = request;
  const runsCode = kind === Pod || kind === Deployment;
  const isTrusted = isManager || (kind === Service && user.username === OPENSHIFT_SERVICE_CA);
  if (!isTrusted && (runsCode || isRestricted(before.metadata)))
    checkProtectedKeys(before.metadata, after.metadata);
  if (!isTrusted && isRestricted(before.metadata)) {
    checkStaysGuarded(before.metadata, after.metadata, runsCode);
    const refusal = intrusion(before, after);
    if (refusal && !(await isCreatorOf(client, user, before.metadata))) throw new DeniedError(refusal);
  }
  if (!runsCode) return undefined;

  const metadata = withIdentity(before.metadata, after.metadata, OBJECT, isManager);
  if (!Deployment.is(before) || !Deployment.is(after) || !after.spec) return { ...after, metadata };
  if (!makesWorkspacePods(before) && !makesWorkspacePods(after)) return { ...after, metadata };
  const { template } = after.spec;
  const restored = {
    ...template,
    metadata: withIdentity(before.spec?.template.metadata, template.metadata, TEMPLATE, isManager),
  };
  return Deployment.manifest({ ...after, metadata, spec: { ...after.spec, template: restored } });
}

/** It makes the next pod. Its own annotations follow the Deployment's, so its template says whether it is restricted. */
export async function guardReplicaSet(
  { oldObject: before, object: after, user }: AdmissionRequest<ReplicaSet, 'UPDATE'>,
  client: Client,
): Promise<void> {
  const [was, is] = [before.spec?.template, after.spec?.template];
  if (!isRestricted(was?.metadata)) return;
  checkStaysGuarded(before.metadata, after.metadata, false);
  const pod = { ...was?.metadata, namespace: before.metadata.namespace };
  if (!jsonEqual(was, is) && !(await isCreatorOf(client, user, pod)))
    throw new DeniedError('Not permitted to update spec.template of restricted-access ReplicaSet');
}
