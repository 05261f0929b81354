import { type DevWorkspace, Label, type Template } from '@evenkeel/devworkspace-api';
import { deployedManifests } from '@evenkeel/devworkspace-api/internal';
import { type Manifest, ownerReference } from '@evenkeel/runtime';
import { manifestReader } from '../document/read';
import { step, within } from '../failure';
import { repeated } from '../lists';
import { identityLabels } from '../template/identity';

const WATCH_LABELS = new Map([
  ['ConfigMap', Label.watchConfigMap],
  ['Secret', Label.watchSecret],
]);

export function componentWarnings(template: Template): string[] {
  const items = deployedManifests(template)
    .filter(({ inlined }) => !inlined)
    .map(({ name }) => `component ${name} defines a Kubernetes/OpenShift component via URI`);
  return items.length > 0 ? [`Ignored components that use unsupported features: ${items.join(', ')}`] : [];
}

/** The inlined objects to create with a workspace, placed in its namespace and owned by it. */
export function kubernetesComponents(
  workspace: DevWorkspace,
  template: Template,
): { component: string; object: Manifest }[] {
  return step('Error provisioning workspace Kubernetes components', 'InfrastructureFailure', () => {
    const read = manifestReader();
    const components = deployedManifests(template).flatMap(({ name, inlined }) =>
      inlined
        ? {
            component: name,
            object: within(`could not process component ${name}`, () => adopt(read(inlined), workspace)),
          }
        : [],
    );
    // Each would undo the other, for ever.
    const [twice] = repeated(components.map(({ object }) => `${object.kind} ${object.metadata.name ?? ''}`));
    if (twice) throw new Error(`more than one component defines ${twice}`);
    return components;
  });
}

function adopt(object: Manifest, workspace: DevWorkspace): Manifest {
  if (object.kind === 'List') throw new Error("objects of kind 'List' are unsupported");
  // An exported object carries fields of its old life, such as its uid, that a new one must not have.
  const { name, labels, annotations, finalizers } = object.metadata;
  if (!name) throw new Error(`the ${object.kind} has no metadata.name`);
  const watchLabel = WATCH_LABELS.get(object.kind);
  return {
    ...object,
    metadata: {
      name,
      namespace: workspace.metadata.namespace,
      labels: { ...labels, ...identityLabels(workspace), ...(watchLabel && { [watchLabel]: 'true' }) },
      ...(annotations && { annotations }),
      ...(finalizers && { finalizers }),
      ownerReferences: [ownerReference(workspace)],
    },
  };
}
