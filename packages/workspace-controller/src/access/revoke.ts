import { Attribute, type DevWorkspace } from '@evenkeel/devworkspace-api';
import { Role, RoleBinding, stringAt } from '@evenkeel/runtime';
import { SecurityContextConstraints } from '../cluster/openshift';
import { deployments, roleBindings, roles } from '../cluster/views';
import { idOf } from '../cluster/identity';
import type { Pass } from '../workspace/scope';
import { readRun } from '../provisioning/fingerprints';
import { isAccount, sccRoleName, unbind } from './roles';
import { ownAccountName } from './service-account';

const SCC_PREFIX = sccRoleName('');

/** What a workspace uses: as it is configured, and as it was started, which covers what it inherits. */
function usageOf(pass: Pass, workspace: DevWorkspace): { accounts: string[]; sccs: string[] } {
  const id = idOf(workspace);
  const deployment = pass.cache.get(deployments, pass.named(id));
  const accounts = [
    ownAccountName(id),
    pass.configOf(workspace).workspace.serviceAccount.serviceAccountName,
    deployment?.spec?.template.spec?.serviceAccountName,
  ];
  const sccs = [stringAt(workspace.spec?.template?.attributes, Attribute.scc), readRun(deployment)?.scc];
  return {
    accounts: accounts.filter((name) => name !== undefined),
    sccs: sccs.filter((name) => name !== undefined),
  };
}

/** Unbinds the accounts that no other workspace needs there, and removes the roles that nobody needs at all. */
export async function revokeRoles(pass: Pass): Promise<void> {
  const { cache, client, namespace } = pass;
  const others = pass.neighbours().map((workspace) => usageOf(pass, workspace));
  const { accounts } = usageOf(pass, pass.workspace);

  for (const binding of cache.list(roleBindings, { namespace })) {
    const { name } = binding.metadata;
    const scc = name.startsWith(SCC_PREFIX) ? name.slice(SCC_PREFIX.length) : undefined;
    const users = others.filter(({ sccs }) => scc === undefined || sccs.includes(scc));
    const leaving = accounts.filter((account) => !users.some((user) => user.accounts.includes(account)));
    await client.modify(RoleBinding, binding, (current) => {
      if (!current) return undefined;
      const subjects = current.subjects?.filter(
        (subject) => !leaving.some((account) => isAccount(subject, pass.named(account))),
      );
      return others.length === 0 || !subjects?.length ? null : { ...current, subjects };
    });
  }
  const bound = cache.list(roleBindings, { namespace }).map(({ roleRef }) => roleRef.name);
  for (const role of cache.list(roles, { namespace })) {
    if (!bound.includes(role.metadata.name)) await client.delete(Role, role);
  }
}

/** An import can stop naming an SCC. A shared account is left to the last workspace that uses it. */
export async function revokeFormerSccs(pass: Pass, current: string | undefined): Promise<void> {
  const account = pass.named(ownAccountName(pass.id));
  for (const { metadata, subjects } of pass.cache.list(roleBindings, { namespace: pass.namespace })) {
    const isFormer = metadata.name.startsWith(SCC_PREFIX) && metadata.name !== sccRoleName(current ?? '');
    if (isFormer && subjects?.some((subject) => isAccount(subject, account)))
      await unbind(pass, metadata.name, account.name);
  }
}

/** Early operators added the account to the SCC itself. */
export async function revokeLegacyScc({ client, workspace, namespace, id }: Pass): Promise<void> {
  const name = stringAt(workspace.spec?.template?.attributes, Attribute.scc);
  if (!name) return;
  const user = `system:serviceaccount:${namespace}:${ownAccountName(id)}`;
  await client.modify(
    SecurityContextConstraints,
    { name },
    (scc) => scc && { ...scc, users: scc.users?.filter((other) => other !== user) },
  );
}
