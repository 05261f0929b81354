import { kubernetesComponents } from '@evenkeel/devfile';
import { Attribute, Label, type Template } from '@evenkeel/devworkspace-api';
import { componentKind } from '@evenkeel/devworkspace-api/internal';
import {
  InvalidError,
  isOwnedBy,
  type Kind,
  type KubeObject,
  type Manifest,
  valueAt,
} from '@evenkeel/runtime';
import { type Occasion, refusalOfComponent } from '../access/authorization';
import type { Pass } from '../lifecycle/pass';
import { failingAs, Failure, Waiting } from '../status/outcome';

const FAILED = 'Error provisioning workspace Kubernetes components';
const PENDING = 'Waiting for DevWorkspace Kubernetes components to be created on cluster';

/** Most of their spec cannot be changed. */
const REPLACEABLE = ['Pod', 'Job'];

/** Applies the objects that the devfile inlines. Returns whether there are any. */
export async function provisionComponents(
  pass: Pass,
  template: Template,
  occasion: Occasion = 'start',
): Promise<boolean> {
  const components = kubernetesComponents(pass.workspace, template);
  for (const { component, object } of components) {
    const prefix = `${FAILED}: could not process component ${component}`;
    const refuse = (cause: string): Failure => new Failure(`${prefix}: ${cause}`, 'BadRequest');
    const { attributes } = template.components?.find(({ name }) => name === component) ?? {};
    const isImported = valueAt(attributes, Attribute.importedBy) !== undefined;

    await failingAs(prefix, async () => {
      const kind = await componentKind(pass.client, object);
      if (!kind)
        throw refuse(`no kind "${object.kind}" is registered for version "${object.apiVersion}" in scheme`);
      const authorize = async (): Promise<void> => {
        const refusal = await refusalOfComponent(pass, { component, kind, isImported });
        if (refusal) throw refuse(refusal);
      };
      if (occasion === 'start') await authorize();
      const current = await pass.client.get(kind, object);
      if (occasion === 'repair' && !current) await authorize();
      if (current && !belongsTo(pass, current)) {
        throw refuse(`object ${current.metadata.name} exists and is not owned by this workspace`);
      }
      await applyComponent(pass, kind, object, current);
    });
  }
  if (components.length > 0) pass.progress.pass('KubernetesComponentsProvisioned');
  return components.length > 0;
}

function belongsTo({ id, workspace }: Pass, object: KubeObject): boolean {
  return object.metadata.labels?.[Label.id] === id && isOwnedBy(object, workspace);
}

async function applyComponent(
  { client }: Pass,
  kind: Kind,
  object: Manifest,
  current?: KubeObject,
): Promise<void> {
  // Objects of any kind are not cached, so nothing will say when the old one has gone.
  const replacing = new Waiting('KubernetesComponentsProvisioned', PENDING, { retryAfter: '2s' });
  if (current?.metadata.deletionTimestamp) throw replacing;
  try {
    await client.apply(object, { current, takeOver: current && true });
  } catch (error) {
    if (!current || !(error instanceof InvalidError) || !REPLACEABLE.includes(kind.kind)) throw error;
    await client.delete(kind, current);
    throw replacing;
  }
}
