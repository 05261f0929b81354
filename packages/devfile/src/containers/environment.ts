import {
  Attribute,
  type DevWorkspace,
  type EffectiveConfig,
  Label,
  type Template,
} from '@evenkeel/devworkspace-api';
import { type Container, type EnvVar, isList, stringAt, valueAt } from '@evenkeel/runtime';
import { ASKPASS_PATH } from '../automount/ssh';
import { attribute, type HasAttributes, textAttribute } from '../template/attributes';
import { idOf } from '../template/identity';

/** Variables in the given order, without those that are undefined. */
export function variables(values: Readonly<Record<string, string | undefined>>): EnvVar[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : { name, ...(value && { value }) },
  );
}

export function withVariables(container: Container, added: readonly EnvVar[]): Container {
  return { ...container, env: [...(container.env ?? []), ...added] };
}

/** What every devfile container and the clone container learn about their workspace. */
export function commonVariables(
  workspace: DevWorkspace,
  config: EffectiveConfig,
  apiServerHost?: string,
): EnvVar[] {
  const { name, namespace, labels } = workspace.metadata;
  return variables({
    DEVWORKSPACE_NAMESPACE: namespace,
    DEVWORKSPACE_NAME: name,
    DEVWORKSPACE_ID: idOf(workspace),
    DEVWORKSPACE_CREATOR: labels?.[Label.creator] ?? '',
    DEVWORKSPACE_IDLE_TIMEOUT: config.workspace.idleTimeout,
    HOST_USERS: config.workspace.hostUsers === false ? 'false' : undefined,
    ...proxyVariables(config, apiServerHost),
    SSH_ASKPASS: ASKPASS_PATH,
    DISPLAY: ':0',
  });
}

function proxyVariables({ routing }: EffectiveConfig, apiServerHost?: string): Record<string, string> {
  const { httpProxy, httpsProxy, noProxy } = routing.proxyConfig ?? {};
  if (!httpProxy && !httpsProxy) return {};
  const direct = [noProxy, apiServerHost].filter(Boolean).join();
  return {
    ...(httpProxy && { http_proxy: httpProxy, HTTP_PROXY: httpProxy }),
    ...(httpsProxy && { https_proxy: httpsProxy, HTTPS_PROXY: httpsProxy }),
    ...(noProxy && { no_proxy: direct, NO_PROXY: direct }),
  };
}

/** The variables of the `workspaceEnv` attributes, in the order in which they are written. */
export function workspaceVariables(template: Template): EnvVar[] {
  const sources: [string, HasAttributes][] = [['DevWorkspace attributes', template]];
  for (const component of template.components ?? []) {
    sources.push([
      `component ${textAttribute(component, Attribute.importedBy) ?? component.name}`,
      component,
    ]);
  }
  const defined = new Map<string, { value: string; source: string }>();
  for (const [source, owner] of sources) {
    for (const { name, value } of declaredOn(owner, source)) {
      const earlier = defined.get(name) ?? { value, source };
      if (earlier.value !== value) {
        const where = owner === template ? source : `${earlier.source} and ${source}`;
        throw new Error(`conflicting definition of environment variable ${name} in ${where}`);
      }
      defined.set(name, earlier);
    }
  }
  return [...defined].map(([name, { value }]) => ({ name, value }));
}

function declaredOn(owner: HasAttributes, source: string): { name: string; value: string }[] {
  const entries = attribute(owner, Attribute.workspaceEnv) ?? [];
  const context = `failed to read attribute ${Attribute.workspaceEnv} on ${source}`;
  if (!isList(entries)) throw new Error(`${context}: expected a list of name and value`);
  return entries.map((entry, index) => {
    const [name, value] = [stringAt(entry, 'name'), valueAt(entry, 'value') ?? ''];
    if (!name) throw new Error(`${context}: entry ${index} has no name`);
    if (typeof value !== 'string')
      throw new Error(`${context}: the value of ${name} must be text; put it in quotes`);
    return { name, value };
  });
}
