import type { CustomResourceDefinition, Manifest } from '@evenkeel/runtime';
import { DevWorkspace, DevWorkspaceTemplate } from './devworkspace';
import { DevWorkspaceOperatorConfig } from './operator-config';
import { DevWorkspaceRouting } from './routing';

/** The CRDs of the four kinds, ready to apply. */
export function devWorkspaceCrds(): Manifest<CustomResourceDefinition>[] {
  return [DevWorkspace, DevWorkspaceTemplate, DevWorkspaceRouting, DevWorkspaceOperatorConfig].map((kind) =>
    kind.crd(),
  );
}
