import { checkNesting } from '@evenkeel/devfile/internal';
import type { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { externalConfigRef, isSharedWith } from '@evenkeel/devworkspace-api/internal';
import { type Cache, messageOf } from '@evenkeel/runtime';
import { operatorConfigs } from './views';

interface ExternalConfig {
  readonly ref?: { readonly name: string; readonly namespace: string };
  readonly object?: DevWorkspaceOperatorConfig;
  /** Why the one that the workspace names does not apply. */
  readonly problem?: string;
}

/** The configuration that a workspace names. Its values reach the pod, so it must be shared as a template must. */
export function externalConfigOf({ spec, metadata }: DevWorkspace, cache: Cache): ExternalConfig {
  let ref: ExternalConfig['ref'];
  try {
    ref = externalConfigRef(spec?.template);
    if (!ref) return {};
    const object = cache.get(operatorConfigs, ref);
    // A refusal must not reveal that the object exists.
    if (!object || !isSharedWith(object, metadata.namespace ?? '')) {
      const orNotShared =
        ref.namespace === metadata.namespace
          ? ''
          : `, or not shared with namespace ${metadata.namespace ?? ''}`;
      throw new Error(
        `could not fetch external DWOC with name ${ref.name} in namespace ${ref.namespace}: not found${orNotShared}`,
      );
    }
    checkNesting(object.config, `configuration ${ref.name}`);
    return { ref, object };
  } catch (error) {
    return { ref, problem: messageOf(error) };
  }
}
