import { defineKind, type ObjectOf, Type } from '@evenkeel/runtime';
import { choice, field, integer, listOf, required, text } from '../fields';
import { settings, type OperatorSettings } from './operator-settings';

const condition = Type.Object({
  type: Type.String(),
  status: required(choice(['True', 'False', 'Unknown'], 'Whether it holds.')),
  reason: Type.String(),
  message: Type.String(),
  lastTransitionTime: Type.String({ format: 'date-time' }),
  observedGeneration: integer('The generation that it describes.'),
});

/** Settings for the operator. They are under `config`, not `spec`. */
export const DevWorkspaceOperatorConfig = defineKind({
  group: 'controller.devfile.io',
  version: 'v1alpha1',
  kind: 'DevWorkspaceOperatorConfig',
  shortNames: ['dwoc'],
  schema: Type.Object(
    {
      config: field<OperatorSettings>(settings),
      status: Type.Object({
        conditions: listOf(condition, 'Observations about the configuration.'),
        lastBackupTime: text('Not written: each workspace records its own backup.', { format: 'date-time' }),
      }),
    },
    { description: 'Settings for all workspaces, or for those that refer to this object.' },
  ),
});
export type DevWorkspaceOperatorConfig = ObjectOf<typeof DevWorkspaceOperatorConfig>;
