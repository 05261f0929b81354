import { type DeepReadonly, type Static, Type } from '@evenkeel/runtime';
import {
  attributes,
  choice,
  discriminator,
  embeddedResource,
  exactlyOneOf,
  flag,
  identifier,
  integer,
  listOf,
  required,
  text,
  textMap,
  texts,
} from '../fields';
import { gitFields } from './project';

export const variable = Type.Object({ name: Type.String(), value: Type.String() });

export const endpointFields = {
  name: identifier('Unique in the workspace. It becomes part of host names.'),
  targetPort: required(integer('The port that the container listens on.')),
  exposure: choice(['public', 'internal', 'none'], 'Who can reach it: anyone, the cluster, or the pod.', {
    default: 'public',
  }),
  protocol: choice(['http', 'https', 'ws', 'wss', 'tcp', 'udp'], "The scheme of the endpoint's URL.", {
    default: 'http',
  }),
  secure: flag('Asks the routing class for TLS and authentication.'),
  path: text('Appended to the URL.'),
  attributes,
};

const endpoint = Type.Object({
  ...endpointFields,
  annotation: textMap('Annotations for its Ingress or Route.'),
});
/** A port that a component serves. */
export type Endpoint = DeepReadonly<Static<typeof endpoint>>;
const endpoints = listOf(Type.Unsafe<Endpoint>(endpoint), 'The ports that it serves.');

const container = Type.Object({
  image: required(text('The image to run.')),
  command: texts("Replaces the image's entry point."),
  args: texts("Replaces the image's arguments."),
  env: listOf(variable, 'Environment variables.'),
  memoryLimit: text('A quantity, such as 2Gi.'),
  memoryRequest: text('A quantity, such as 512Mi.'),
  cpuLimit: text('A quantity, such as 2.'),
  cpuRequest: text('A quantity, such as 500m.'),
  mountSources: flag('Whether the projects are mounted. Default: true.'),
  sourceMapping: text('Where the projects are mounted.', { default: '/projects' }),
  volumeMounts: listOf(
    Type.Object({ name: identifier('A volume component.'), path: text('Default: /<name>.') }),
    'The volumes that it mounts.',
  ),
  endpoints,
  annotation: Type.Optional(
    Type.Object({
      deployment: textMap('Annotations for the Deployment.'),
      service: textMap('Has no effect.'),
    }),
  ),
  dedicatedPod: flag('Has no effect.'),
});
/** The `container` of a component. */
export type ContainerComponent = DeepReadonly<Static<typeof container>>;

const manifest = Type.Object(
  {
    inlined: text('One object, as YAML.'),
    uri: text('Where the object is. It is not fetched.'),
    locationType: discriminator('Uri', 'Inlined'),
    deployByDefault: flag('Whether the object is created when the workspace starts.'),
    endpoints,
  },
  exactlyOneOf('uri', 'inlined'),
);
export type ManifestComponent = DeepReadonly<Static<typeof manifest>>;

const dockerfile = Type.Object(
  {
    uri: text('Where the Dockerfile is.'),
    devfileRegistry: Type.Optional(
      Type.Object({ id: Type.String(), registryUrl: text('The registry that has it.') }),
    ),
    git: Type.Optional(Type.Object({ ...gitFields, fileLocation: text('Its path in the repository.') })),
    srcType: discriminator('Uri', 'DevfileRegistry', 'Git'),
    buildContext: text('The directory to build.'),
    args: texts('Arguments for the build.'),
    rootRequired: flag('Whether the build needs privileges.'),
  },
  exactlyOneOf('uri', 'devfileRegistry', 'git'),
);

const image = Type.Object(
  {
    imageName: required(text('The name of the result.')),
    dockerfile: Type.Optional(dockerfile),
    autoBuild: flag('Whether tools build it unasked.'),
    imageType: discriminator('Dockerfile', 'AutoBuild'),
  },
  { description: 'An image for tools to build. The controller ignores it.' },
);

/** The fields of a component, less `plugin`, whose overrides are derived from them. */
export const componentFields = {
  name: identifier('Unique among the components.'),
  attributes,
  componentType: discriminator('Container', 'Kubernetes', 'Openshift', 'Volume', 'Image', 'Plugin', 'Custom'),
  container: Type.Optional(Type.Unsafe<ContainerComponent>(container)),
  kubernetes: Type.Optional(Type.Unsafe<ManifestComponent>(manifest)),
  openshift: Type.Optional(Type.Unsafe<ManifestComponent>(manifest)),
  volume: Type.Optional(
    Type.Object({
      size: text('A quantity, such as 5Gi.'),
      ephemeral: flag('Whether its content is dropped when the workspace stops.'),
    }),
  ),
  image: Type.Optional(image),
  custom: Type.Optional(Type.Object({ componentClass: Type.String(), embeddedResource })),
};

export const COMPONENT_MEMBERS = ['container', 'kubernetes', 'openshift', 'volume', 'image', 'custom'];
