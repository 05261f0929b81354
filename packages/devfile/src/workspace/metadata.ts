import { Attribute, type DevWorkspace, Label, type Template } from '@evenkeel/devworkspace-api';
import { type Component, type ExposedEndpoint, PART_OF } from '@evenkeel/devworkspace-api/internal';
import {
  ConfigMap,
  controllerReference,
  type Manifest,
  toYaml,
  type Volume,
  type VolumeMount,
} from '@evenkeel/runtime';
import { variables } from '../containers/environment';
import { compact } from '../lists';
import { withAttribute } from '../template/attributes';
import { idOf } from '../template/identity';

const DIRECTORY = '/devworkspace-metadata';
const ORIGINAL = 'original.devworkspace.yaml';
export const FLATTENED = 'flattened.devworkspace.yaml';

export const METADATA_MOUNT: VolumeMount = {
  name: 'workspace-metadata',
  mountPath: DIRECTORY,
  readOnly: true,
};

export const METADATA_VARIABLES = variables({
  DEVWORKSPACE_METADATA: DIRECTORY,
  DEVWORKSPACE_FLATTENED_DEVFILE: `${DIRECTORY}/${FLATTENED}`,
  DEVWORKSPACE_ORIGINAL_DEVFILE: `${DIRECTORY}/${ORIGINAL}`,
});

const nameFor = (workspace: DevWorkspace): string => `${idOf(workspace)}-metadata`;

export function metadataVolume(workspace: DevWorkspace): Volume {
  return {
    name: METADATA_MOUNT.name,
    configMap: { name: nameFor(workspace), optional: true, defaultMode: 0o644 },
  };
}

/** The devfile for the editor and the clone container to read: as written, and flattened with its URLs. */
export function metadataConfigMap(
  workspace: DevWorkspace,
  { template }: { readonly template: Template },
  exposedEndpoints: Readonly<Record<string, readonly ExposedEndpoint[]>> = {},
): Manifest<ConfigMap> {
  const exposed = new Map(Object.entries(exposedEndpoints));
  const components = template.components?.map((component) =>
    withUrls(component, exposed.get(component.name)),
  );
  return ConfigMap.manifest({
    metadata: {
      name: nameFor(workspace),
      namespace: workspace.metadata.namespace,
      labels: {
        [Label.id]: idOf(workspace),
        [Label.watchConfigMap]: 'true',
        [Label.partOf]: PART_OF,
        'app.kubernetes.io/name': 'devworkspace-controller',
      },
      ownerReferences: [controllerReference(workspace)],
    },
    data: {
      [ORIGINAL]: toYaml(workspace.spec?.template ?? {}, { sortKeys: true }),
      [FLATTENED]: toYaml(compact({ ...template, components }), { sortKeys: true }),
    },
  });
}

function withUrls(component: Component, exposed: readonly ExposedEndpoint[] = []): Component {
  const { container } = component;
  if (!container?.endpoints) return component;
  const endpoints = container.endpoints.map((endpoint) => {
    const url = exposed.find(({ name }) => name === endpoint.name)?.url;
    return url ? withAttribute(endpoint, Attribute.endpointUrl, url) : endpoint;
  });
  return { ...component, container: { ...container, endpoints } };
}
