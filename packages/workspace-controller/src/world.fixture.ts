import {
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  DevWorkspaceTemplate,
  Label,
  Route,
} from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { declareKind, Deployment, Event, formatTime, Pod, Secret } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { workspaceController } from './index';

export const namespace = 'team';
export const named = (name) => ({ name, namespace });

export const tools = (container = {}) => ({ name: 'tools', container: { image: 'tools:1', ...container } });
export const editor = (endpoint = {}) =>
  tools({ endpoints: [{ name: 'ide', targetPort: 3100, attributes: { type: 'main' }, ...endpoint }] });

export const base64 = (text) => Buffer.from(text).toString('base64');
export const secret = (name, label, { annotations = {}, ...fields } = {}) =>
  Secret.manifest({
    metadata: { ...named(name), labels: { [Label.watchSecret]: 'true', [label]: 'true' }, annotations },
    data: { key: base64('value') },
    ...fields,
  });

export function workspace(name, { metadata = {}, spec = {}, ...template } = {}) {
  return DevWorkspace.manifest({
    metadata: { name, namespace, ...metadata },
    spec: { started: true, template: { components: [tools()], ...template }, ...spec },
  });
}

const CheCluster = declareKind({ group: 'org.eclipse.che', version: 'v2', kind: 'CheCluster' });
export const addChe = ({ cluster }, home) =>
  cluster.seed(CheCluster.manifest({ metadata: { name: 'eclipse-che', namespace: home } }));

/** A test cluster with the controllers in it, and the moves that the tests have in common. */
export function createWorld({
  options = {},
  config = {},
  openShift = false,
  che = false,
  others = [],
  create = createTestCluster,
  ...clusterOptions
} = {}) {
  const cluster = create({
    ...clusterOptions,
    controllers: () => [workspaceController({ probe: async () => 200, ...options }), ...others],
    kinds: [
      DevWorkspaceOperatorConfig,
      DevWorkspaceTemplate,
      ...(openShift ? [Route] : []),
      ...(che ? [CheCluster] : []),
    ],
  });
  const globalConfig = { name: GLOBAL_CONFIG_NAME, namespace: 'devworkspace-controller' };
  cluster.seed(
    DevWorkspaceOperatorConfig.manifest({
      metadata: globalConfig,
      config: { routing: { clusterHostSuffix: 'example.test' }, ...config },
    }),
  );
  let events = 0;

  const world = {
    cluster,
    get: (name) => cluster.get(DevWorkspace, named(name)),
    status: (name) => world.get(name).status,
    id: (name) => world.status(name).devworkspaceId,
    deployment: (name) => cluster.get(Deployment, named(world.id(name))),
    podSpec: (name) => world.deployment(name).spec.template.spec,
    routing: (name) => cluster.get(DevWorkspaceRouting, named(`routing-${world.id(name)}`)),
    names: (kind) => cluster.list(kind, { namespace }).map(({ metadata }) => metadata.name),

    async add(manifest) {
      await cluster.create(manifest);
      await cluster.settle();
    },
    /** Plays the Deployment controller: every replica that is wanted is ready. */
    async rollOut(name) {
      cluster.markReady(Deployment, world.deployment(name));
      await cluster.settle();
    },
    async run(name, fields) {
      await world.add(workspace(name, fields));
      await world.rollOut(name);
    },
    async edit(name, patch) {
      await cluster.patch(DevWorkspace, named(name), patch);
      await cluster.settle();
    },
    async setStarted(name, started) {
      await world.edit(name, { spec: { started } });
      if (world.deployment(name)) await world.rollOut(name);
    },
    async remove(name) {
      await cluster.delete(DevWorkspace, named(name));
      await cluster.settle();
    },
    async configure(patch) {
      await cluster.patch(DevWorkspaceOperatorConfig, globalConfig, { config: patch });
      await cluster.settle();
    },
    /** The pod that the Deployment would have made. */
    addPod(name, { nodeName, status = { phase: 'Pending' }, metadata = {} } = {}) {
      const { template } = world.deployment(name).spec;
      return cluster.seed(
        Pod.manifest({
          metadata: {
            ...named(`${template.metadata.labels[Label.id]}-pod`),
            labels: template.metadata.labels,
            ...metadata,
          },
          spec: { ...template.spec, nodeName },
          status,
        }),
      );
    },
    async report({ metadata: { name, uid } }, reason, message, fields = {}) {
      const event = cluster.seed(
        Event.manifest({
          metadata: named(`${name}.${events++}`),
          involvedObject: { kind: 'Pod', name, namespace, uid },
          eventTime: formatTime(cluster.clock.now()).replace('Z', '.000000Z'),
          ...{ type: 'Warning', reason, message, ...fields },
        }),
      );
      await cluster.settle();
      return event;
    },
  };
  return world;
}
