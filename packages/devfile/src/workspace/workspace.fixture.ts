import {
  DevWorkspace,
  DevWorkspaceTemplate,
  effectiveConfig,
  type OperatorSettings,
  type Template,
} from '@evenkeel/devworkspace-api';
import type { Component, ContainerComponent } from '@evenkeel/devworkspace-api/internal';
import { type Container, toYaml } from '@evenkeel/runtime';
import { type AutomountInputs, planAutomounts } from '../automount/automounts';
import type { Importer } from '../flatten/import-loader';
import { deploymentFor, type DeploymentInputs } from './deployment';
import { planPod, type PodInputs } from './pod';
import { resolveWorkspace } from './resolve';

export const container = (
  name: string,
  fields: Partial<ContainerComponent> = {},
  attributes?: Component['attributes'],
): Component => ({
  name,
  ...(attributes && { attributes }),
  container: { image: `${name}-image`, ...fields },
});

export const project = (name: string, clonePath?: string) => ({
  name,
  clonePath,
  git: { remotes: { origin: `https://git.test/${name}` } },
});

export function workspaceOf(
  template: Template = {},
  metadata: Partial<DevWorkspace['metadata']> = {},
): DevWorkspace {
  return {
    apiVersion: DevWorkspace.apiVersion,
    kind: DevWorkspace.kind,
    metadata: {
      name: 'demo',
      namespace: 'alice',
      uid: 'uid',
      resourceVersion: '1',
      creationTimestamp: '',
      ...metadata,
    },
    spec: { started: true, template },
    status: { devworkspaceId: 'ws1' },
  };
}

/** Serves each content as a devfile at that URL, and as a template of that name. */
export function importerOf(contents: Record<string, Template> = {}, annotations = {}): Importer {
  return {
    fetch: async (url) =>
      contents[url]
        ? toYaml({ schemaVersion: '2.2.0', ...contents[url] })
        : Promise.reject(new Error(`no ${url}`)),
    template: ({ name, namespace }) =>
      contents[name] &&
      DevWorkspaceTemplate.manifest({ metadata: { name, namespace, annotations }, spec: contents[name] }),
  };
}

interface Circumstances extends AutomountInputs, Partial<Omit<PodInputs & DeploymentInputs, 'config'>> {
  readonly settings?: OperatorSettings['workspace'];
  readonly global?: OperatorSettings;
  readonly metadata?: Partial<DevWorkspace['metadata']>;
}

/** Takes a template through every step, as the controller does. */
export async function render(template: Template, circumstances: Circumstances = {}) {
  const { settings, global = { workspace: settings }, metadata } = circumstances;
  const workspace = workspaceOf(template, metadata);
  const config = effectiveConfig({ global, projectCloneImage: 'clone-image' });
  const resolved = await resolveWorkspace(workspace, config, importerOf());
  const plan = planPod(workspace, resolved, {
    ...circumstances,
    config,
    automounts: planAutomounts(workspace, circumstances),
  });
  const deployment = deploymentFor(workspace, resolved, plan, {
    ...circumstances,
    config,
    serviceAccountName: 'account',
  });
  const pod = deployment?.spec?.template.spec;
  return { resolved, claim: plan.claim, deployment, pod, main: pod?.containers[0] };
}

export const names = (items: readonly { name: string }[] = []) => items.map(({ name }) => name);
export const envOf = (of?: Container) =>
  Object.fromEntries((of?.env ?? []).map(({ name, value }) => [name, value]));
export const mountAt = (of: Container | undefined, path: string) =>
  of?.volumeMounts?.find(({ mountPath }) => mountPath === path);
