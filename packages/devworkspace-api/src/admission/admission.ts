import {
  type AdmissionUser,
  type Client,
  DeniedError,
  Deployment,
  type Kind,
  type KindAccess,
  type Manifest,
  matchesLabels,
  messageOf,
  Pod,
  Role,
  SubjectAccessReview,
  type ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { DevWorkspace } from '../kinds/devworkspace';

// What admission and the workspace controller must agree on.

/** The name of both webhook configurations. */
export const WEBHOOK_CONFIGURATION_NAME = 'controller.devfile.io';
export const REGISTRATION = { name: WEBHOOK_CONFIGURATION_NAME };
/** The webhook that guards exec, attach, port-forward and ephemeral containers. */
export const EXEC_WEBHOOK_NAME = 'validate-exec.devworkspace-controller.svc';

/** Annotations that admission writes or guards. */
export const AdmissionAnnotation = {
  /** On a workspace: who made it, for users who have no uid. */
  creatorName: 'evenkeel.dev/creator-name',
  /** On a workspace: who wrote its devfile, as JSON. */
  editor: 'evenkeel.dev/editor',
  /** On a workspace, by the manager: digests of what it takes from elsewhere, as that was named or approved. */
  seen: 'evenkeel.dev/seen',
  /** On a workspace, by a user who answers for all of it from now on. The manager removes it. */
  approve: 'evenkeel.dev/approve',
  /** On the mutating configuration: since when those are guarded. Empty means since it was created. */
  protectedSince: 'evenkeel.dev/protected-since',
} as const;

/** What the access checks below need. */
export const REVIEW_ACCESS: KindAccess = { kind: SubjectAccessReview, verbs: ['create'] };

/** Whether admission sees `kubectl exec` in this namespace. A restricted workspace must not start before it does. */
export function guardsExecIn(
  admission: ValidatingWebhookConfiguration | undefined,
  namespace: string,
): boolean {
  const webhook = admission?.webhooks?.find(({ name }) => name === EXEC_WEBHOOK_NAME);
  const { matchLabels = {}, matchExpressions } = webhook?.namespaceSelector ?? {};
  return (
    webhook !== undefined &&
    matchesLabels({ matchLabels, matchExpressions }, { 'kubernetes.io/metadata.name': namespace })
  );
}

/** Asks the API server whether a user may do something. The answer is undefined if so, else its reason, which may be empty. */
export async function refusalToAct(
  client: Client,
  { username: user, uid, groups, extra }: AdmissionUser,
  resourceAttributes: NonNullable<SubjectAccessReview['spec']>['resourceAttributes'],
): Promise<string | undefined> {
  try {
    const { status } = await client.create(
      SubjectAccessReview.manifest({ metadata: {}, spec: { user, uid, groups, extra, resourceAttributes } }),
    );
    return status?.allowed ? undefined : (status?.reason ?? '');
  } catch (cause) {
    // Admission shows this to the user. To a controller it is an error like any other, and is retried.
    throw new DeniedError(`failed to create subjectaccessreview for request: ${messageOf(cause)}`);
  }
}

/** A user, and the namespace in which their rights are asked about. Without one, that is the whole cluster. */
export interface Actor {
  readonly client: Client;
  readonly user: AdmissionUser;
  readonly namespace?: string;
}

/** The same, for a caller that needs no reason. */
export async function mayAct(
  { client, user, namespace }: Actor,
  verb: string,
  { group, plural: resource }: Pick<Kind, 'group' | 'plural'>,
  part?: { name?: string; subresource?: string },
): Promise<boolean> {
  return (await refusalToAct(client, user, { verb, group, resource, namespace, ...part })) === undefined;
}

/** Whether they could run a pod of their own choosing. */
export async function mayRunPods(actor: Actor): Promise<boolean> {
  return (await mayAct(actor, 'create', Pod)) || mayAct(actor, 'create', Deployment);
}

/**
 * The kind of an inlined object, or why no devfile may inline it: the manager would create it with its own rights.
 * Undefined if the cluster does not serve it.
 */
export async function componentKind(
  client: Client,
  { apiVersion, kind }: Pick<Manifest, 'apiVersion' | 'kind'>,
): Promise<Kind | string | undefined> {
  if (kind === 'List') return 'lists are not supported in Kubernetes or OpenShift components';
  // It is a user's text, and goes into a URL.
  if (!/^([a-z0-9][-a-z0-9.]*\/)?v[a-z0-9]+$/.test(apiVersion)) return undefined;
  const found = (await client.discover(apiVersion)).find((served) => served.kind === kind);
  const refusal = (what: string): string =>
    `${what} objects are not permitted within DevWorkspace components`;
  if (found?.group === Role.group) return refusal('kubernetes RBAC');
  if (found?.group === DevWorkspace.group) return refusal('DevWorkspace');
  return found?.scope === 'Cluster' ? refusal('cluster-scoped') : found;
}

/** Why this user may not have the manager keep an object of this kind for them, if they may not. */
export async function componentRefusal(actor: Actor, name: string, kind: Kind): Promise<string | undefined> {
  const { user } = actor;
  for (const verb of ['get', 'create', 'update', 'delete']) {
    if (await mayAct(actor, verb, kind)) continue;
    return `user ${user.username || user.uid} does not have permissions to '${verb}' objects of kind ${kind.apiVersion}, Kind=${kind.kind} defined in component ${name}`;
  }
  return undefined;
}

/** Why this user may not use a SecurityContextConstraints object, if they may not. */
export async function sccRefusal(
  { client, user, namespace }: Actor,
  scc: string,
): Promise<string | undefined> {
  const sccs = { group: 'security.openshift.io', resource: 'securitycontextconstraints' };
  const reason = await refusalToAct(client, user, { verb: 'use', ...sccs, name: scc, namespace });
  return reason === undefined
    ? undefined
    : `user is not permitted to use the ${scc} SCC${reason && `: ${reason}`}`;
}
