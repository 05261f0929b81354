// What surrounds the manager: CRDs, its account, its configuration, users, and a stand-in for pods.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const api = require('@evenkeel/devworkspace-api');
const { GLOBAL_CONFIG_NAME } = require('@evenkeel/devworkspace-api/internal');
const runtime = require('@evenkeel/runtime');
const { workspaceController } = require('@evenkeel/workspace-controller');
const { parse } = require('yaml');
const { times } = require('../harness/flow');

const { DevWorkspace, DevWorkspaceOperatorConfig } = api;
const { ClusterRole, ClusterRoleBinding, defineController, Deployment, Namespace, Role, RoleBinding } =
  runtime;

const ACCOUNT = { namespace: 'devworkspace-controller', name: 'manager' };
const USER = `system:serviceaccount:${ACCOUNT.namespace}:${ACCOUNT.name}`;
const PER_NAMESPACE = 5;

/** Nothing serves the conversion webhook here, and no object needs it. */
function upstreamCrds(data) {
  const folder = join(data, 'upstream/crds');
  return readdirSync(folder)
    .filter((file) => file.startsWith('devworkspace'))
    .map((file) => parse(readFileSync(join(folder, file), 'utf8')))
    .map((crd) => ({ ...crd, spec: { ...crd.spec, conversion: { strategy: 'None' } } }));
}

function chooseCrds() {
  const data = process.env.CONFORMANCE_DATA;
  if (data) return { crds: upstreamCrds(data), whose: "the DevWorkspace Operator's CRDs" };
  return { crds: api.devWorkspaceCrds(), whose: "evenkeel's CRDs, since CONFORMANCE_DATA is unset" };
}

function configure({ client }, workspace) {
  const metadata = { namespace: ACCOUNT.namespace, name: GLOBAL_CONFIG_NAME };
  const config = { routing: { clusterHostSuffix: 'example.test' }, workspace };
  return client.apply(DevWorkspaceOperatorConfig.manifest({ metadata, config }));
}

/** Not an administrator, whom the API server would spare authorization and fair queuing. */
async function managerAccount(cluster) {
  const access = await cluster.serviceAccount(ACCOUNT);
  const rbac = runtime.rbacFor([workspaceController()]);
  const grant = async (role, binding, namespace, rules) => {
    const metadata = { name: ACCOUNT.name, namespace };
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: role.kind, name: ACCOUNT.name };
    await cluster.client.apply(role.manifest({ metadata, rules }));
    await cluster.client.apply(
      binding.manifest({ metadata, roleRef, subjects: [{ kind: 'ServiceAccount', ...ACCOUNT }] }),
    );
  };
  await grant(ClusterRole, ClusterRoleBinding, undefined, rbac.cluster);
  for (const [namespace, rules] of Object.entries(rbac.namespaces))
    await grant(Role, RoleBinding, namespace, rules);
  return access;
}

/** Marks each Deployment ready at once, and notes when each workspace was first seen Running. */
async function startStandIn({ kubeConfig }) {
  const runningSince = new Map();
  const readiness = defineController({
    name: 'stand-in',
    for: Deployment,
    workers: 10,
    reconcile({ metadata, spec: { replicas } }) {
      const counts = {
        replicas,
        updatedReplicas: replicas,
        readyReplicas: replicas,
        availableReplicas: replicas,
      };
      return { status: { observedGeneration: metadata.generation, ...counts } };
    },
  });
  const observer = defineController({
    name: 'observer',
    for: DevWorkspace,
    reconcile({ metadata: { uid }, status }) {
      if (status?.phase === 'Running' && !runningSince.has(uid)) runningSince.set(uid, performance.now());
    },
  });
  const logger = runtime.createLogger({ level: 'error' });
  const manager = runtime.createManager({ controllers: [readiness, observer], kubeConfig, logger });
  await manager.start();
  return { runningSince, stop: () => manager.stop() };
}

/** Makes their namespaces, and returns a function that creates the workspaces and resolves to their uids. */
async function prepareWorkspaces({ client }, prefix, count) {
  const namespaceAt = (index) => `${prefix}-${Math.floor(index / PER_NAMESPACE)}`;
  await times(Math.ceil(count / PER_NAMESPACE), (index) =>
    client.create(Namespace.manifest({ metadata: { name: namespaceAt(index * PER_NAMESPACE) } })),
  );
  const endpoints = [{ name: 'web', targetPort: 8080, exposure: 'public' }];
  const template = {
    attributes: { 'controller.devfile.io/storage-type': 'per-user' },
    components: [{ name: 'tools', container: { image: 'example.test/tools:1', endpoints } }],
  };
  return async () => {
    const uids = [];
    await times(count, async (index) => {
      const metadata = { namespace: namespaceAt(index), name: `workspace-${index}` };
      const created = await client.create(
        DevWorkspace.manifest({ metadata, spec: { started: true, template } }),
      );
      uids.push(created.metadata.uid);
    });
    return uids;
  };
}

module.exports = { chooseCrds, configure, managerAccount, prepareWorkspaces, startStandIn, USER };
