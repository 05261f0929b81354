import { checkNesting } from '@evenkeel/devfile/internal';
import { Annotation, type DevWorkspace, type DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { externalConfigRef, isSharedWith } from '@evenkeel/devworkspace-api/internal';
import { type Cache, messageOf } from '@evenkeel/runtime';
import { isTrusted } from './administrators';
import { type Configuration } from './configuration';
import { operatorConfigs } from './views';

export interface ExternalConfig {
  readonly ref?: { readonly name: string; readonly namespace: string };
  readonly object?: DevWorkspaceOperatorConfig;
  /** Whether it is an administrator's, and so may loosen the global policy. */
  readonly isTrusted?: boolean;
  /** Why the one that the workspace names does not apply. */
  readonly problem?: string;
}

/**
 * The configuration that a workspace names. Its values reach the pod, so it must be shared as a template
 * must. An administrator's is shared with all, unless it says with whom.
 */
export function externalConfigOf(
  { spec, metadata }: DevWorkspace,
  cache: Cache,
  { global }: Configuration,
): ExternalConfig {
  let ref: ExternalConfig['ref'];
  try {
    ref = externalConfigRef(spec?.template);
    if (!ref) return {};
    const object = cache.get(operatorConfigs, ref);
    const trusted = object !== undefined && isTrusted(object, metadata.namespace, cache, global);
    const isForAll = trusted && object.metadata.annotations?.[Annotation.allowImportFrom] === undefined;
    // A refusal must not reveal that the object exists.
    if (!object || !(isForAll || isSharedWith(object, metadata.namespace ?? ''))) {
      const orNotShared =
        ref.namespace === metadata.namespace
          ? ''
          : `, or not shared with namespace ${metadata.namespace ?? ''}`;
      throw new Error(
        `could not fetch external DWOC with name ${ref.name} in namespace ${ref.namespace}: not found${orNotShared}`,
      );
    }
    checkNesting(object.config, `configuration ${ref.name}`);
    return { ref, object, isTrusted: trusted };
  } catch (error) {
    return { ref, problem: messageOf(error) };
  }
}
