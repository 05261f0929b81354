import { kubernetesComponents } from '@evenkeel/devfile';
import { Attribute, DevWorkspace, Label, type Template } from '@evenkeel/devworkspace-api';
import { InvalidError, isOwnedBy, type Kind, type Manifest, Role, valueAt } from '@evenkeel/runtime';
import type { Pass } from '../lifecycle/pass';
import { failingAs, Failure, Waiting } from '../status/outcome';

const FAILED = 'Error provisioning workspace Kubernetes components';
const PENDING = 'Waiting for DevWorkspace Kubernetes components to be created on cluster';

/** Most of their spec cannot be changed. */
const REPLACEABLE = ['Pod', 'Job'];

/** Applies the objects that the devfile inlines. Returns whether there are any. */
export async function provisionComponents(pass: Pass, template: Template): Promise<boolean> {
  const components = kubernetesComponents(pass.workspace, template);
  for (const { component, object } of components) {
    const prefix = `${FAILED}: could not process component ${component}`;
    const kind = await failingAs(prefix, () => findKind(pass, object));
    const { attributes } = template.components?.find(({ name }) => name === component) ?? {};
    const refusal = valueAt(attributes, Attribute.importedBy)
      ? 'imported Kubernetes components are not supported, because nothing checks that the user may create them'
      : kind && refusalOf(kind);
    if (!kind)
      throw new Failure(
        `${prefix}: no kind "${object.kind}" is registered for version "${object.apiVersion}" in scheme or served by the cluster`,
      );
    if (refusal) throw new Failure(`${prefix}: ${refusal}`, 'BadRequest');
    await failingAs(prefix, () => applyComponent(pass, kind, object, prefix));
  }
  if (components.length > 0) pass.progress.pass('KubernetesComponentsProvisioned');
  return components.length > 0;
}

async function findKind({ client }: Pass, { apiVersion, kind }: Manifest): Promise<Kind | undefined> {
  if (!/^([a-z0-9][-a-z0-9.]*\/)?v[a-z0-9]+$/.test(apiVersion)) return undefined;
  return (await client.discover(apiVersion)).find((served) => served.kind === kind);
}

/** The manager creates these with its own rights, which a devfile must not borrow. */
function refusalOf({ group, scope }: Kind): string | undefined {
  if (group === Role.group) return 'kubernetes RBAC objects are not permitted within DevWorkspace components';
  if (group === DevWorkspace.group)
    return 'DevWorkspace objects are not permitted within DevWorkspace components';
  return scope === 'Cluster'
    ? 'cluster-scoped objects are not permitted within DevWorkspace components'
    : undefined;
}

async function applyComponent(pass: Pass, kind: Kind, object: Manifest, prefix: string): Promise<void> {
  const { client, workspace, id } = pass;
  // Objects of any kind are not cached, so nothing will say when the old one has gone.
  const replacing = new Waiting('KubernetesComponentsProvisioned', PENDING, { retryAfter: '2s' });
  const current = await client.get(kind, object);
  if (current && (current.metadata.labels?.[Label.id] !== id || !isOwnedBy(current, workspace))) {
    throw new Failure(`${prefix}: object ${current.metadata.name} exists and is not owned by this workspace`);
  }
  if (current?.metadata.deletionTimestamp) throw replacing;
  try {
    await client.apply(object, { current, takeOver: current && true });
  } catch (error) {
    if (!current || !(error instanceof InvalidError) || !REPLACEABLE.includes(kind.kind)) throw error;
    await client.delete(kind, current);
    throw replacing;
  }
}
