import { CheClusterV1 } from '@evenkeel/installer-controller';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { type Client, defineKind, Deployment, Event, Namespace, Type } from '@evenkeel/runtime';
import { parseAllDocuments } from 'yaml';
import { eventually, spawnManager } from '../support';

export const NAMESPACE = 'devworkspace-controller';
export const MANAGER = { namespace: NAMESPACE, name: 'devworkspace-controller-manager' };
export const GLOBAL_CONFIG = { namespace: NAMESPACE, name: 'devworkspace-operator-config' };
export const OWNER = 'che.eclipse.org/namespace';
export const ON_KUBERNETES = { CHE_INFRA_KUBERNETES_ENABLE__UNSUPPORTED__K8S: 'true' };

export function standIn(apiVersion: string, kind: string) {
  const [group, version] = apiVersion.split('/');
  const spec = Type.Optional(Type.Object({}, { 'x-kubernetes-preserve-unknown-fields': true }));
  return defineKind({ group, version, kind, schema: Type.Object({ spec }) });
}
export const Route = standIn('route.openshift.io/v1', 'Route');
export const ClusterVersion = standIn('config.openshift.io/v1', 'ClusterVersion');

export async function createChe(client: Client, namespace: string, spec = {}) {
  await client.apply(Namespace.manifest({ metadata: { name: namespace } }));
  return client.create(
    CheClusterV1.manifest({
      metadata: { namespace, name: 'che' },
      spec: {
        devWorkspace: { enable: true },
        k8s: { ingressDomain: 'apps.test' },
        server: { customCheProperties: ON_KUBERNETES, cheHost: 'che.apps.test' },
        ...spec,
      },
    }),
  );
}

/** Resolves to the message of such an Event, once there is one. */
export function eventIn(client: Client, namespace: string, reason: string) {
  return eventually(async () => {
    const events = await client.list(Event, { namespace });
    expect(events.map((event) => `${event.reason}: ${event.message}`)).toContainEqual(
      expect.stringMatching(`^${reason}: `),
    );
    return events.findLast((event) => event.reason === reason).message;
  });
}

export const containersOf = async (client: Client) =>
  (await client.get(Deployment, MANAGER))?.spec.template.spec.containers;

/** Grants what `manifests` prints for these flags and no more. The result starts the binary with that. */
export async function managerWith(cluster: LocalCluster, flags: string[]) {
  const printer = spawnManager(['manifests', '--only=rbac', ...flags]);
  expect({ ...(await printer.exited), stderr: printer.stderr() }).toMatchObject({ code: 0, stderr: '' });
  const { kubeconfigPath } = await cluster.serviceAccount({ namespace: NAMESPACE, name: 'evenkeel' });
  for (const document of parseAllDocuments(printer.stdout())) await cluster.client.apply(document.toJS());
  return (...more: string[]) =>
    spawnManager(['run', `--kubeconfig=${kubeconfigPath}`, '--log-level=debug', ...flags, ...more]);
}

export const reconcilesOf = (manager) =>
  manager
    .log()
    .filter(({ message, controller }) => message === 'Reconciled' && controller.startsWith('installer'));

/** A manager that has just started finds nothing to write. */
export async function expectSettled(manager, cheClusters = 1) {
  await eventually(() => expect(reconcilesOf(manager).length).toBeGreaterThanOrEqual(cheClusters));
  for (const reconcile of reconcilesOf(manager))
    expect(reconcile).toMatchObject({ outcome: 'requeue_after', writes: [] });
}
