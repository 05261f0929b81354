import {
  type DeepReadonly,
  defineKind,
  type ObjectOf,
  type PrinterColumn,
  type Static,
  Type,
} from '@evenkeel/runtime';
import { type Contribution, contribution, type Template, template } from '../devfile/template';
import { field, flag, listOf, required, text } from '../fields';

/** The values of a DevWorkspace's `status.phase`. */
export type WorkspacePhase =
  'Starting' | 'Running' | 'Stopping' | 'Stopped' | 'Failing' | 'Failed' | 'Terminating' | 'Error';

/** The reason of the `FailedStart` condition: whose fault it was. */
export type FailureReason = 'BadRequest' | 'InfrastructureFailure' | 'WorkspaceEngineFailure' | 'Unknown';

const condition = Type.Object({
  type: Type.String(),
  status: Type.Unsafe<'True' | 'False' | 'Unknown'>({ type: 'string' }),
  reason: text('One word, for programs.'),
  message: text('A sentence, for people.'),
  lastTransitionTime: text('When the status, reason or message last changed.', { format: 'date-time' }),
});
/** One entry of a DevWorkspace's `status.conditions`. */
export type WorkspaceCondition = DeepReadonly<Static<typeof condition>>;

const status = Type.Object({
  devworkspaceId: required(text('Names the objects of the workspace. It never changes.')),
  phase: field<WorkspacePhase>({ type: 'string' }, 'Where the workspace is in its life.'),
  message: text('What it is waiting for, why it failed, or its URL.'),
  mainUrl: text('The URL of the editor.'),
  conditions: listOf(condition, 'The steps of starting, and any warnings.'),
});
/** The `status` of a DevWorkspace. */
export type WorkspaceStatus = DeepReadonly<Static<typeof status>>;

export const columnsWithId = (idPath: string): PrinterColumn[] => [
  { name: 'DevWorkspace ID', type: 'string', jsonPath: idPath },
  { name: 'Phase', type: 'string', jsonPath: '.status.phase' },
  { name: 'Info', type: 'string', jsonPath: '.status.message' },
];

const api = { group: 'workspace.devfile.io', version: 'v1alpha2' };

/** A development environment, described by a devfile. */
export const DevWorkspace = defineKind({
  ...api,
  kind: 'DevWorkspace',
  shortNames: ['dw'],
  columns: columnsWithId('.status.devworkspaceId'),
  schema: Type.Object(
    {
      spec: Type.Optional(
        Type.Object({
          started: required(flag('Whether the workspace should run. Stopping keeps its files.')),
          routingClass: text('How its endpoints are exposed. Default: from the operator configuration.'),
          template: field<Template>(template, 'The content of its devfile.'),
          contributions: listOf(Type.Unsafe<Contribution>(contribution), 'Imports, such as an editor.'),
        }),
      ),
      status,
    },
    { description: 'A development environment, described by a devfile.' },
  ),
});
export type DevWorkspace = ObjectOf<typeof DevWorkspace>;

/** Devfile content that workspaces import as a parent, plugin or contribution. */
export const DevWorkspaceTemplate = defineKind({
  ...api,
  kind: 'DevWorkspaceTemplate',
  shortNames: ['dwt'],
  schema: Type.Object(
    { spec: field<Template>(template) },
    { description: 'Devfile content for workspaces to import.' },
  ),
});
export type DevWorkspaceTemplate = ObjectOf<typeof DevWorkspaceTemplate>;
