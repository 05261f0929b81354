import { type Client, Deployment, type KubeObject, listAt } from '@evenkeel/runtime';
import { labelsOf, tryParseJson } from '@evenkeel/runtime/internal';
import type { DefinedOperator } from '../definition/defined-operator';
import type { Variables } from '../settings/settings';

/** What one of an operator's Deployments says. */
export interface Installation {
  readonly namespace: string;
  /** Those that are written out in it. */
  readonly env: Variables;
  /** Empty if it serves all. */
  readonly watchNamespaces: readonly unknown[];
  readonly isRunning: boolean;
}

/** In every namespace. */
export async function installationsOf(
  client: Client,
  { name, configVariable }: Pick<DefinedOperator, 'name' | 'configVariable'>,
): Promise<Installation[]> {
  const options = { labels: labelsOf({ name }), fields: { 'metadata.name': name } };
  return (await client.list(Deployment, options)).map(({ metadata, spec }) => {
    const variables = spec?.template.spec?.containers[0]?.env ?? [];
    const env = Object.fromEntries(variables.map((one) => [one.name, one.value?.replaceAll('$$', '$')]));
    return {
      namespace: metadata.namespace ?? '',
      env,
      // Not by the schema, since it may be another release.
      watchNamespaces: listAt(tryParseJson(env[configVariable] ?? ''), 'watchNamespaces'),
      isRunning: spec?.replicas !== 0 && !metadata.deletionTimestamp,
    };
  });
}

export function serves({ watchNamespaces }: Installation, { metadata: { namespace } }: KubeObject): boolean {
  return !namespace || watchNamespaces.length === 0 || watchNamespaces.includes(namespace);
}
