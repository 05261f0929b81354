import {
  type AccessRule,
  ClusterRole,
  ClusterRoleBinding,
  defineView,
  type Kind,
  type KindAccess,
  type Manifest,
  Role,
  RoleBinding,
  stringAt,
  type View,
} from '@evenkeel/runtime';
import { type BundleObject, nameOf } from '../bundle/bundle';
import { isA } from './known-kinds';
import { isReplaceable } from './write';

function namespacesOf({ metadata: { namespace } }: Manifest): string[] | undefined {
  return namespace === undefined ? undefined : [namespace];
}

/** Follows one object by name, and so also one that somebody else made. It only tells when to look again. */
export function watchOf(manifest: Manifest, kind: Kind): View {
  return defineView(kind, {
    namespaces: namespacesOf(manifest),
    fields: { 'metadata.name': nameOf(manifest).name },
    metadataOnly: true,
    optional: !kind.builtIn,
  });
}

export function writeAccessOf({ manifest, mode }: BundleObject, kind: Kind): KindAccess[] {
  const place = { kind, namespaces: namespacesOf(manifest) };
  const create: KindAccess = { ...place, verbs: ['create'] };
  if (mode === 'create-only') return [create];
  const verbs: KindAccess['verbs'] = isReplaceable(kind) ? ['patch', 'delete'] : ['patch'];
  return [create, { ...place, verbs, names: [nameOf(manifest).name] }];
}

/** Kubernetes lets nobody grant what they lack, unless they may `escalate` that role and `bind` it. */
export function escalationOf(manifest: Manifest): AccessRule[] {
  const rule = (verb: string, kind: string | undefined, name = ''): AccessRule => ({
    apiGroups: [Role.group],
    resources: [kind === Role.kind ? Role.plural : ClusterRole.plural],
    resourceNames: [name],
    verbs: [verb],
    clusterWide: true,
  });
  if (isA(Role, manifest) || isA(ClusterRole, manifest))
    return [rule('escalate', manifest.kind, manifest.metadata.name)];
  if (isA(RoleBinding, manifest) || isA(ClusterRoleBinding, manifest))
    return [rule('bind', stringAt(manifest, 'roleRef', 'kind'), stringAt(manifest, 'roleRef', 'name'))];
  return [];
}
