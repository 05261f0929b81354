import {
  type ConfigMap,
  isList,
  isRecord,
  type Manifest,
  messageOf,
  type Namespace,
  Quantity,
  type Toleration,
  valueAt,
} from '@evenkeel/runtime';
import type { Template } from '../devfile/template';
import { Annotation, Attribute } from '../keys';

// Configuration for one workspace or one namespace. A bad value throws, and so affects that scope alone.

/** The DevWorkspaceOperatorConfig that a workspace's unflattened template refers to. */
export function externalConfigRef(
  template: Template | undefined,
): { name: string; namespace: string } | undefined {
  const ref = valueAt(template?.attributes, Attribute.externalConfig);
  if (ref === undefined) return undefined;
  const where = `attribute ${Attribute.externalConfig} in DevWorkspace attributes`;
  if (!isRecord(ref)) throw new Error(`failed to read ${where}: expected an object with name and namespace`);
  const part = (key: string): string => {
    const value = ref[key];
    if (typeof value !== 'string' || !value) throw new Error(`'${key}' must be set for ${where}`);
    return value;
  };
  return { name: part('name'), namespace: part('namespace') };
}

/** Whether that namespace's workspaces may use a template or a configuration, and so learn what is in it. */
export function isSharedWith({ metadata }: Manifest, namespace: string): boolean {
  const allowed = (metadata.annotations?.[Annotation.allowImportFrom] ?? '')
    .split(',')
    .map((it) => it.trim());
  return metadata.namespace === namespace || allowed.includes('*') || allowed.includes(namespace);
}

const unparsable = (what: string, cause: unknown): Error =>
  new Error(`failed to parse ${what}: ${messageOf(cause)}`, { cause });

/** What a namespace's own ConfigMap may override. */
export interface NamespaceSettings {
  readonly commonPVCSize?: string;
  readonly perWorkspacePVCSize?: string;
  /** In addition to the configuration's. */
  readonly ignoredUnrecoverableEvents: readonly string[];
}

/** Reads the one ConfigMap of a namespace that is labelled `Label.namespacedConfig`. */
export function namespaceSettings(configMaps: readonly Manifest<ConfigMap>[]): NamespaceSettings {
  if (configMaps.length > 1) {
    throw new Error(
      `multiple per-namespace configs found: ${configMaps.map(({ metadata }) => metadata.name).join(', ')}`,
    );
  }
  const [configMap] = configMaps;
  const size = (key: string): string | undefined => {
    const value = configMap?.data?.[key]?.trim();
    try {
      return value ? Quantity.parse(value).toString() : undefined;
    } catch (cause) {
      throw unparsable(`${key} in ConfigMap ${configMap?.metadata.name ?? ''}`, cause);
    }
  };
  return {
    commonPVCSize: size('commonPVCSize'),
    perWorkspacePVCSize: size('perWorkspacePVCSize'),
    ignoredUnrecoverableEvents: configMap?.data?.ignoredUnrecoverableEvents?.match(/\w+/g) ?? [],
  };
}

export interface Placement {
  readonly tolerations?: readonly Toleration[];
  readonly nodeSelector?: Readonly<Record<string, string>>;
}

const isTolerations = (value: unknown): value is Toleration[] => isList(value) && value.every(isRecord);
const isSelector = (value: unknown): value is Record<string, string> =>
  isRecord(value) && Object.values(value).every((label) => typeof label === 'string');

/** Where a namespace's annotations put its pods. Only the fields that it sets are present. */
export function namespacePlacement(namespace: Manifest<Namespace> | undefined): Placement {
  function read<T>(key: string, isValid: (value: unknown) => value is T, expected: string): T | undefined {
    const text = namespace?.metadata.annotations?.[key];
    if (!text) return undefined;
    try {
      const value: unknown = JSON.parse(text);
      if (isValid(value)) return value;
      throw new TypeError(`expected ${expected}`);
    } catch (cause) {
      throw unparsable(`${key} annotation`, cause);
    }
  }
  const tolerations = read(Annotation.podTolerations, isTolerations, 'a JSON array of tolerations') ?? [];
  const nodeSelector = read(Annotation.nodeSelector, isSelector, 'a JSON object of strings') ?? {};
  return {
    ...(tolerations.length > 0 && { tolerations }),
    ...(Object.keys(nodeSelector).length > 0 && { nodeSelector }),
  };
}
