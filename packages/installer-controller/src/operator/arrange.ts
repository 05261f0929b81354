import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { Namespace } from '@evenkeel/runtime';
import { type Bundle, type BundleObject, generatedObject, nameOf, patched } from '../bundle/bundle';
import { isA } from '../install/known-kinds';
import { Certificate, Issuer, OPERATOR_CONFIG_CRD } from './kinds';

const OTHER = '*';
/** A kind stands for those of its objects that are not named before it. */
const ORDER = [
  'Namespace',
  ...['Service manager-service', 'Service', 'ServiceAccount'],
  ...['role', 'proxy-role', 'edit-workspaces', 'view-workspaces'].map((name) => `ClusterRole ${name}`),
  ...['ClusterRole', 'Role', 'RoleBinding', 'ClusterRoleBinding rolebinding', 'ClusterRoleBinding'],
  ...['Issuer', 'Certificate'],
  // The configuration comes first, so that no workspace can start without it.
  ...[`CustomResourceDefinition ${OPERATOR_CONFIG_CRD}`, DevWorkspaceOperatorConfig.kind],
  'CustomResourceDefinition devworkspaces.workspace.devfile.io',
  'CustomResourceDefinition devworkspacetemplates.workspace.devfile.io',
  ...['CustomResourceDefinition', 'ConfigMap', OTHER, 'Deployment'],
];

function rankOf({ manifest }: BundleObject): number {
  const name = nameOf(manifest).name.replace(/^devworkspace-controller-/, '');
  const entries = [`${manifest.kind} ${name}`, manifest.kind, OTHER];
  return entries.map((entry) => ORDER.indexOf(entry)).find((rank) => rank >= 0) ?? ORDER.length;
}

export function inOrder(bundle: Bundle): Bundle {
  return bundle.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Puts the objects in the operator's namespace, which it adds, and marks those that are only ever created. */
export function placed(
  bundle: Bundle,
  namespace: string,
  isKubernetes: boolean,
  keepNamespaces = false,
): Bundle {
  const hasNamespace = bundle.some(
    ({ manifest }) => isA(Namespace, manifest) && manifest.metadata.name === namespace,
  );
  const added = hasNamespace ? [] : [generatedObject(Namespace.manifest({ metadata: { name: namespace } }))];
  return [...added, ...bundle].flatMap((object): BundleObject | [] => {
    const { manifest } = object;
    if (isA(Namespace, manifest)) return { ...object, mode: 'create-only' };
    const into = (target: string): BundleObject => patched(object, { metadata: { namespace: target } });
    const own = manifest.metadata.namespace ?? namespace;
    if (!isA(Issuer, manifest) && !isA(Certificate, manifest)) return into(keepNamespaces ? own : namespace);
    return isKubernetes ? { ...into(own), mode: 'create-only' } : [];
  });
}
