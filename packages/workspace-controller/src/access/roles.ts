import { Label } from '@evenkeel/devworkspace-api';
import { mayAct, mayRunPods, PART_OF } from '@evenkeel/devworkspace-api/internal';
import {
  defineIndex,
  type ManifestMeta,
  type ObjectName,
  type PolicyRule,
  Role,
  RoleBinding,
} from '@evenkeel/runtime';
import { ownAccountName } from '../cluster/identity';
import { roleBindings, roles } from '../cluster/views';
import { failingAs, Failure } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import type { Review } from './authorization';
import { EDIT_WORKSPACES, IMAGE_PULLER, USE_SCC, WORKSPACE_RULES } from './rules';

const FAILED = 'Error provisioning rbac';
export const DEFAULT_ROLE = {
  role: 'devworkspace-default-role',
  binding: 'devworkspace-default-rolebinding',
  rules: WORKSPACE_RULES,
};
const LIMITED_ROLE = {
  role: 'devworkspace-limited-role',
  binding: 'devworkspace-limited-rolebinding',
  rules: [EDIT_WORKSPACES],
};

/** What the default role gives over the namespace's pods, Secrets and ConfigMaps. */
const CORE_RIGHTS = WORKSPACE_RULES.filter(({ apiGroups }) => apiGroups?.includes('')).flatMap(
  ({ resources = [], verbs }) => resources.flatMap((path) => verbs.map((verb) => ({ verb, path }))),
);

type Subject = NonNullable<RoleBinding['subjects']>[number];

export function sccRoleName(scc: string): string {
  return `devworkspace-use-${scc}`;
}

function isAccount({ kind, name, namespace }: Subject, account: ObjectName): boolean {
  return (
    kind === 'ServiceAccount' &&
    name === account.name &&
    (namespace ?? account.namespace) === account.namespace
  );
}

/** A binding changes with each new workspace of its namespace. Reading it whole would wake them all. */
export const bindingsByAccount = defineIndex(roleBindings, ({ metadata, subjects = [] }) =>
  subjects
    .filter((subject) => isAccount(subject, { name: subject.name, namespace: metadata.namespace ?? '' }))
    .map(({ name }) => `${metadata.namespace ?? ''}/${metadata.name}/${name}`),
);

export function isBound(
  { cache, namespace }: Pick<Reconcile, 'cache' | 'namespace'>,
  binding: string,
  account: string,
): boolean {
  return cache.has(bindingsByAccount, `${namespace}/${binding}/${account}`, { namespace });
}

/**
 * Why the account may not have the default role, if it may not. Whoever may create pods could run one as an account
 * that has it, and an account that the configuration names is the administrator's choice.
 */
export async function defaultRoleRefusal(
  reconcile: Reconcile,
  account: string,
  review: Review,
): Promise<string | undefined> {
  if (account !== ownAccountName(reconcile.id)) return undefined;
  return review.ofAccount(isBound(reconcile, DEFAULT_ROLE.binding, account), async (author) => {
    if (await mayRunPods(author)) return undefined;
    for (const { verb, path } of CORE_RIGHTS) {
      const [plural = '', subresource] = path.split('/');
      if (!(await mayAct(author, verb, { group: '', plural }, { subresource })))
        return `user ${author.user.username} may neither create pods nor ${verb} ${path} in this namespace`;
    }
    return undefined;
  });
}

export function hasLimitedRole(reconcile: Reconcile): boolean {
  return isBound(reconcile, LIMITED_ROLE.binding, ownAccountName(reconcile.id));
}

/** A running workspace keeps the role that it has. */
async function grantWorkspaceRole(reconcile: Reconcile, account: string, review: Review): Promise<void> {
  const held = [LIMITED_ROLE, DEFAULT_ROLE].filter(({ binding }) => isBound(reconcile, binding, account));
  const kept = review.isRepair ? held[0] : undefined;
  const { role, binding, rules } =
    kept ?? ((await defaultRoleRefusal(reconcile, account, review)) ? LIMITED_ROLE : DEFAULT_ROLE);
  for (const former of held)
    if (former.binding !== binding) await unbind(reconcile, former.binding, [account]);
  if (!reconcile.cache.get(roles, reconcile.named(role))) await removeLegacyRole(reconcile);
  await defineRole(reconcile, role, rules);
  await bind(reconcile, binding, role, account);
}

/** Binds the account to the roles that all workspaces of the namespace share. */
export function grantRoles(
  reconcile: Reconcile,
  account: string,
  scc: string | undefined,
  review: Review,
): Promise<void> {
  const isOpenShift = reconcile.config.platform === 'openshift';
  return failingAs(FAILED, async () => {
    await grantWorkspaceRole(reconcile, account, review);
    if (scc) {
      const name = sccRoleName(scc);
      const refusal = await review.ofScc(scc, isBound(reconcile, name, account));
      if (refusal) throw new Failure(`${FAILED}: ${refusal}`, 'BadRequest');
      await defineRole(reconcile, name, [{ ...USE_SCC, resourceNames: [scc] }]);
      await bind(reconcile, name, name, account);
    }
    if (isOpenShift) {
      const name = `devworkspace-registry-image-puller-${reconcile.namespace}-binding`;
      await bind(reconcile, name, IMAGE_PULLER, account);
    }
  });
}

function labelled(metadata: ManifestMeta = {}): ManifestMeta {
  const ours = {
    [Label.workspaceRbac]: 'true',
    [Label.partOf]: PART_OF,
    'app.kubernetes.io/name': 'devworkspace-workspaces',
  };
  return { ...metadata, labels: { ...metadata.labels, ...ours } };
}

async function defineRole(reconcile: Reconcile, name: string, rules: readonly PolicyRule[]): Promise<void> {
  await reconcile.client.modify(Role, reconcile.named(name), (role) =>
    Role.manifest({ metadata: labelled(role?.metadata), rules }),
  );
}

async function bind(reconcile: Reconcile, name: string, role: string, account: string): Promise<void> {
  if (isBound(reconcile, name, account)) return;
  const kind = role === IMAGE_PULLER ? 'ClusterRole' : 'Role';
  const subject = { kind: 'ServiceAccount', ...reconcile.named(account) };
  await reconcile.client.modify(RoleBinding, reconcile.named(name), (binding) => {
    const subjects = binding?.subjects ?? [];
    return RoleBinding.manifest({
      metadata: labelled(binding?.metadata),
      roleRef: { apiGroup: Role.group, kind, name: role },
      subjects: subjects.some((other) => isAccount(other, subject)) ? subjects : [...subjects, subject],
    });
  });
}

/** The binding goes with its last subject. */
export async function unbind(
  reconcile: Reconcile,
  name: string,
  leaving: readonly string[] | 'all',
): Promise<void> {
  const stays = (subject: Subject): boolean =>
    leaving !== 'all' && !leaving.some((account) => isAccount(subject, reconcile.named(account)));
  await reconcile.client.modify(RoleBinding, reconcile.named(name), (live) => {
    const subjects = live?.subjects?.filter(stays);
    return live && (subjects?.length ? { ...live, subjects } : null);
  });
}

/** Early operators gave every account in the namespace these rights. The Role goes only if their binding proves it theirs. */
async function removeLegacyRole(reconcile: Reconcile): Promise<void> {
  const binding = await reconcile.client.get(RoleBinding, reconcile.named('devworkspacedw'));
  if (binding?.roleRef.name !== 'workspace') return;
  await reconcile.client.delete(Role, reconcile.named('workspace'));
  await reconcile.client.delete(RoleBinding, binding);
}
