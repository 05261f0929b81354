import type { DevWorkspace, EffectiveConfig, RoutingEndpoint, Template } from '@evenkeel/devworkspace-api';
import { messageOf } from '@evenkeel/runtime';
import { DevfileError, step } from '../failure';
import { flatten } from '../flatten/flatten';
import type { Importer } from '../flatten/import-loader';
import type { Origins } from '../flatten/origins';
import { compact } from '../lists';
import { overrideWarnings } from '../overrides/overrides';
import { type StorageType, storageTypeOf } from '../storage/storage-type';
import { withPersistentHome } from '../storage/home';
import { containersOf } from '../template/components';
import { validateComponents } from '../template/validate';
import { componentWarnings } from './kubernetes-components';

export const DEVFILE_FAILED = 'Error processing devfile';

/** A workspace with its imports and variables resolved: what `planPod` and `deploymentFor` start from. */
export interface ResolvedWorkspace {
  /** Flattened and valid, with the persistent home if there is one. */
  readonly template: Template;
  readonly warnings: readonly string[];
  /** What the imports held, for deciding whose rights the template needs. */
  readonly origins: Origins;
  readonly storageType: StorageType;

  /** The `spec.endpoints` of its routing. */
  readonly endpoints: Readonly<Record<string, readonly RoutingEndpoint[]>>;
}

/** Flattens and checks a workspace's devfile. This is the only step that waits for anything. */
export async function resolveWorkspace(
  { metadata, spec }: DevWorkspace,
  config: EffectiveConfig,
  importer: Importer,
): Promise<ResolvedWorkspace> {
  const flat = await flatten(spec?.template ?? {}, {
    namespace: metadata.namespace ?? '',
    importer,
    contributions: spec?.contributions,
    defaultTemplate: config.workspace.defaultTemplate,
    defaultResources: config.workspace.defaultContainerResources,
  }).catch((cause: unknown) => {
    throw new DevfileError(`${DEVFILE_FAILED}: ${messageOf(cause)}`, 'BadRequest', { cause });
  });
  step('', 'BadRequest', () => validateComponents(flat.template));
  const storageType = storageTypeOf(flat.template);
  const warnings = [
    ...flat.warnings,
    ...componentWarnings(flat.template),
    ...step(DEVFILE_FAILED, 'BadRequest', () => overrideWarnings(flat.template)),
  ];

  let { template } = flat;
  try {
    template = withPersistentHome(template, config.workspace);
  } catch (error) {
    warnings.push(`Info: unable to setup home persistence: ${messageOf(error)}`);
  }
  return {
    template,
    warnings,
    origins: flat.origins,
    storageType,

    endpoints: endpointsOf(template),
  };
}

function endpointsOf(template: Template): Record<string, RoutingEndpoint[]> {
  return Object.fromEntries(
    containersOf(template)
      .filter(({ container }) => container.endpoints?.length)
      .map(({ name, container: { endpoints = [] } }) => [
        name,
        endpoints.map(({ annotation, exposure = 'public', protocol = 'http', ...rest }) =>
          compact({ ...rest, exposure, protocol, annotations: annotation }),
        ),
      ]),
  );
}
