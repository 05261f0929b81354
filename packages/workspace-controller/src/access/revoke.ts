import { Attribute, type DevWorkspace } from '@evenkeel/devworkspace-api';
import { Role, stringAt } from '@evenkeel/runtime';
import { idOf, ownAccountName } from '../cluster/identity';
import { deployments, roleBindings, roles, SecurityContextConstraints } from '../cluster/views';
import type { Reconcile } from '../workspace/reconcile';
import { readRun } from '../workspace/run';
import { isBound, sccRoleName, unbind } from './roles';

const SCC_PREFIX = sccRoleName('');

/** What a workspace uses: as it is configured, and as it was started, which covers what it inherits. */
function usageOf(reconcile: Reconcile, workspace: DevWorkspace): { accounts: string[]; sccs: string[] } {
  const id = idOf(workspace);
  const deployment = reconcile.cache.get(deployments, reconcile.named(id));
  const accounts = [
    ownAccountName(id),
    reconcile.configOf(workspace).workspace.serviceAccount.serviceAccountName,
    deployment?.spec?.template.spec?.serviceAccountName,
  ];
  const sccs = [stringAt(workspace.spec?.template?.attributes, Attribute.scc), readRun(deployment)?.scc];
  return {
    accounts: accounts.filter((name) => name !== undefined),
    sccs: sccs.filter((name) => name !== undefined),
  };
}

/** Unbinds the accounts that no other workspace needs there, and removes the roles that nobody needs at all. */
export async function revokeRoles(reconcile: Reconcile): Promise<void> {
  const { cache, client, namespace } = reconcile;
  const others = reconcile.neighbours().map((workspace) => usageOf(reconcile, workspace));
  const { accounts } = usageOf(reconcile, reconcile.workspace);

  for (const binding of cache.list(roleBindings, { namespace })) {
    const { name } = binding.metadata;
    const scc = name.startsWith(SCC_PREFIX) ? name.slice(SCC_PREFIX.length) : undefined;
    const users = others.filter(({ sccs }) => scc === undefined || sccs.includes(scc));
    const leaving = accounts.filter((account) => !users.some((user) => user.accounts.includes(account)));
    await unbind(reconcile, name, others.length === 0 ? 'all' : leaving);
  }
  const bound = cache.list(roleBindings, { namespace }).map(({ roleRef }) => roleRef.name);
  for (const role of cache.list(roles, { namespace })) {
    if (!bound.includes(role.metadata.name)) await client.delete(Role, role);
  }
}

/** An import can stop naming an SCC. A shared account is left to the last workspace that uses it. */
export async function revokeFormerSccs(reconcile: Reconcile, current: string | undefined): Promise<void> {
  const [{ cache, namespace }, account] = [reconcile, ownAccountName(reconcile.id)];
  for (const { name } of cache.list(roleBindings, { namespace }).map(({ metadata }) => metadata)) {
    const isFormer = name.startsWith(SCC_PREFIX) && name !== sccRoleName(current ?? '');
    if (isFormer && isBound(reconcile, name, account)) await unbind(reconcile, name, [account]);
  }
}

/** Early operators added the account to the SCC itself. */
export async function revokeLegacyScc({ client, workspace, namespace, id }: Reconcile): Promise<void> {
  const name = stringAt(workspace.spec?.template?.attributes, Attribute.scc);
  if (!name) return;
  const user = `system:serviceaccount:${namespace}:${ownAccountName(id)}`;
  await client.modify(
    SecurityContextConstraints,
    { name },
    (scc) => scc && { ...scc, users: scc.users?.filter((other) => other !== user) },
  );
}
