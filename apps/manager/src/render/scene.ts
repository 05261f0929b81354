import {
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceTemplate,
  effectiveConfig,
  type Platform,
} from '@evenkeel/devworkspace-api';
import { externalConfigRef, GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  ConfigMap,
  type Kind,
  type KubeObject,
  type Manifest,
  type ObjectName,
  PersistentVolumeClaim,
  Secret,
} from '@evenkeel/runtime';
import type { PreviewOptions } from '@evenkeel/workspace-controller';

/** What only a cluster could supply. The uid gives the id `workspace0000000000000000`. */
const PLACEHOLDERS = {
  name: 'workspace',
  uid: '00000000-0000-0000-0000-000000000000',
  clusterHostSuffix: 'example.test',
  projectCloneImage: 'example.test/project-clone',
};

export interface SceneOptions {
  readonly namespace: string;
  readonly platform: Platform;
  readonly projectCloneImage?: string;
}

/** Takes the objects of some files for a cluster that has one workspace. */
export function sceneOf(
  manifests: readonly Manifest[],
  options: SceneOptions,
): PreviewOptions & { workspace: DevWorkspace } {
  const objects = manifests.map((manifest) => stored(manifest, options.namespace));
  const all = <T extends KubeObject>(kind: Kind<T>): T[] => objects.filter((object) => kind.is(object));
  const find = <T extends KubeObject>(kind: Kind<T>, { name, namespace }: ObjectName): T | undefined =>
    all(kind).find(
      ({ metadata }) => metadata.name === name && (!namespace || metadata.namespace === namespace),
    );

  const [workspace, ...others] = all(DevWorkspace);
  if (!workspace || others.length > 0)
    throw new Error(`expected one devfile or DevWorkspace, found ${all(DevWorkspace).length}`);
  const isLocal = ({ metadata }: KubeObject): boolean => metadata.namespace === workspace.metadata.namespace;

  const externalRef = externalConfigRef(workspace.spec?.template);
  const external = externalRef && find(DevWorkspaceOperatorConfig, externalRef);
  const config = effectiveConfig({
    platform: options.platform,
    clusterHostSuffix: PLACEHOLDERS.clusterHostSuffix,
    projectCloneImage: options.projectCloneImage ?? PLACEHOLDERS.projectCloneImage,
    global: find(DevWorkspaceOperatorConfig, { name: GLOBAL_CONFIG_NAME })?.config,
    external: external?.config,
  });
  const missing =
    externalRef && !external ? [`the external configuration ${externalRef.name} is not among the files`] : [];
  return {
    workspace,
    config: { ...config, problems: [...config.problems, ...missing] },
    template: (ref) => find(DevWorkspaceTemplate, ref),
    configMaps: all(ConfigMap).filter(isLocal),
    secrets: all(Secret).filter(isLocal).map(withEncodedData),
    claims: all(PersistentVolumeClaim).filter(isLocal),
  };
}

function stored(manifest: Manifest, namespace: string): KubeObject {
  const { name, uid } = PLACEHOLDERS;
  return {
    ...manifest,
    metadata: { name, namespace, uid, resourceVersion: '', creationTimestamp: '', ...manifest.metadata },
  };
}

function withEncodedData({ stringData = {}, ...secret }: Secret): Secret {
  const encoded = Object.entries(stringData).map(
    ([key, text]) => [key, Buffer.from(text).toString('base64')] as const,
  );
  return { ...secret, data: { ...secret.data, ...Object.fromEntries(encoded) } };
}
