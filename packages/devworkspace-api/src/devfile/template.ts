import { type DeepReadonly, type Static, Type } from '@evenkeel/runtime';
import { attributes, discriminator, exactlyOneOf, identifier, listOf, text, textMap, texts } from '../fields';
import { type Command, command } from './command';
import { COMPONENT_MEMBERS, componentFields, type ManifestComponent } from './component';
import { overrideOf } from './override';
import { type Project, project, type StarterProject, starterProject } from './project';

const referenceFields = {
  kubernetes: Type.Optional(
    Type.Object(
      { name: Type.String(), namespace: text("Default: the workspace's.") },
      { description: 'A DevWorkspaceTemplate.' },
    ),
  ),
  uri: text('The http or https URL of a devfile, DevWorkspace or DevWorkspaceTemplate.'),
  id: text('A devfile in the registry at registryUrl.'),
  registryUrl: text('The registry that id refers to.'),
  version: text('Has no effect.'),
  importReferenceType: discriminator('Uri', 'Id', 'Kubernetes'),
};
const oneReference = exactlyOneOf('uri', 'id', 'kubernetes');

const pluginFields = {
  ...referenceFields,
  components: listOf(
    overrideOf(Type.Object(componentFields, exactlyOneOf(...COMPONENT_MEMBERS))),
    'Changes to the imported components.',
  ),
  commands: listOf(overrideOf(command), 'Changes to the imported commands.'),
};
const plugin = Type.Object(pluginFields, oneReference);
/** A reference to another devfile, with changes to it. */
export type Plugin = DeepReadonly<Static<typeof plugin>>;

export const contribution = Type.Object(
  { name: identifier('Names the import in messages and attributes.'), attributes, ...pluginFields },
  oneReference,
);
/** One entry of a DevWorkspace's `spec.contributions`, such as its editor. */
export type Contribution = DeepReadonly<Static<typeof contribution>>;

const component = Type.Object(
  { ...componentFields, plugin: Type.Optional(Type.Unsafe<Plugin>(plugin)) },
  exactlyOneOf(...COMPONENT_MEMBERS, 'plugin'),
);
/** One entry of a devfile's `components`. */
export type Component = DeepReadonly<Static<typeof component>>;

const parent = Type.Object(
  {
    ...pluginFields,
    components: listOf(overrideOf(component), 'Changes to the inherited components.'),
    projects: listOf(overrideOf(project), 'Changes to the inherited projects.'),
    dependentProjects: listOf(overrideOf(project), 'Changes to the inherited dependent projects.'),
    starterProjects: listOf(overrideOf(starterProject), 'Changes to the inherited starter projects.'),
    variables: textMap('New values for inherited variables.'),
    attributes,
  },
  { ...oneReference, description: 'A devfile to inherit from.' },
);
/** The devfile that a devfile inherits from, with its overrides. */
export type Parent = DeepReadonly<Static<typeof parent>>;

export const contentFields = {
  attributes,
  variables: textMap('Values for {{name}} in the other fields.'),
  components: listOf(Type.Unsafe<Component>(component), 'Containers, volumes and imports.'),
  commands: listOf(Type.Unsafe<Command>(command), 'What editors and events can run.'),
  events: Type.Optional(
    Type.Object({
      preStart: texts('Apply commands, whose containers become init containers.'),
      postStart: texts('Exec commands to run once their container has started.'),
      preStop: texts('Exec commands to run before their container stops.'),
      postStop: texts('Has no effect.'),
    }),
  ),
  projects: listOf(Type.Unsafe<Project>(project), 'Sources to fetch into the workspace.'),
  dependentProjects: listOf(Type.Unsafe<Project>(project), 'Further sources that the projects need.'),
  starterProjects: listOf(
    Type.Unsafe<StarterProject>(starterProject),
    'Sources to begin a new project from.',
  ),
};

export const template = Type.Object({ ...contentFields, parent: Type.Optional(Type.Unsafe<Parent>(parent)) });
/** The content of a devfile: a DevWorkspace's `spec.template`, a DevWorkspaceTemplate's `spec`. */
export type Template = DeepReadonly<Static<typeof template>>;

/** The components, of either kind that holds a manifest, which are to be created with the workspace. */
export function deployedManifests(template: Template | undefined): (ManifestComponent & { name: string })[] {
  return (template?.components ?? []).flatMap(({ name, kubernetes, openshift }) => {
    const manifest = kubernetes ?? openshift;
    return manifest?.deployByDefault ? { ...manifest, name } : [];
  });
}
