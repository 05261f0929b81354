import {
  type Container,
  type DeepReadonly,
  defineKind,
  type ObjectOf,
  type Static,
  Type,
  type Volume,
  type VolumeMount,
} from '@evenkeel/runtime';
import { endpointFields } from '../devfile/component';
import { attributes, field, listOf, named, opaque, required, text, textMap } from '../fields';
import { columnsWithId } from './devworkspace';

const endpoint = Type.Object({
  ...endpointFields,
  annotations: textMap('Annotations for its Ingress or Route.'),
});
/** An endpoint that a DevWorkspaceRouting is asked to expose. */
export type RoutingEndpoint = DeepReadonly<Static<typeof endpoint>>;

const exposedEndpoint = Type.Object({ name: Type.String(), url: Type.String(), attributes });
/** An endpoint with the URL that its routing gave it. */
export type ExposedEndpoint = DeepReadonly<Static<typeof exposedEndpoint>>;

const podAdditions = Type.Object({
  annotations: textMap('Added to the pod.'),
  labels: textMap('Has no effect.'),
  containers: listOf(opaque<Container>(named), 'Added to the pod.'),
  initContainers: listOf(opaque<Container>(named), 'Added to the pod.'),
  volumes: listOf(opaque<Volume>(named), 'Added to the pod.'),
  volumeMounts: listOf(opaque<VolumeMount>(named), 'Added to every container.'),
  pullSecrets: listOf(Type.Object({ name: text('A Secret.', { default: '' }) }), 'Added to the pod.'),
  serviceAccountAnnotations: textMap("Added to the workspace's ServiceAccount."),
});
/** What a routing class needs in the workspace's pod, such as a proxy or a certificate. */
export type PodAdditions = DeepReadonly<Static<typeof podAdditions>>;

const status = Type.Object({
  phase: field<'Preparing' | 'Ready' | 'Stopped' | 'Failed'>(
    { type: 'string' },
    'The workspace waits for Ready.',
  ),
  message: text('What it is waiting for, or why it failed.'),
  exposedEndpoints: Type.Optional(
    Type.Record(Type.String(), Type.Array(exposedEndpoint), { description: 'URLs, by container.' }),
  ),
  podAdditions: field<PodAdditions>(podAdditions, "What the routing class needs in the workspace's pod."),
});
/** The `status` of a DevWorkspaceRouting. */
export type RoutingStatus = DeepReadonly<Static<typeof status>>;

/** A workspace's request to have its endpoints exposed, answered by the controller of its class. */
export const DevWorkspaceRouting = defineKind({
  group: 'controller.devfile.io',
  version: 'v1alpha1',
  kind: 'DevWorkspaceRouting',
  shortNames: ['dwr'],
  columns: columnsWithId('.spec.devworkspaceId'),
  schema: Type.Object(
    {
      spec: Type.Optional(
        Type.Object({
          devworkspaceId: required(text('The id of the workspace.')),
          routingClass: text('Selects the controller that answers.'),
          endpoints: Type.Record(Type.String(), Type.Array(endpoint), {
            description: 'Ports, by container.',
          }),
          podSelector: required(textMap("The labels of the workspace's pod.")),
        }),
      ),
      status,
    },
    { description: "A request to expose a workspace's endpoints." },
  ),
});
export type DevWorkspaceRouting = ObjectOf<typeof DevWorkspaceRouting>;
