import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { Lease, MutatingWebhookConfiguration, Namespace, Pod } from '@evenkeel/runtime';
import { CHART, eventually, helm, kubectl } from '../support';
import { addChartImages } from './images';
import { startRealNode } from './real-node';

export const OPERATOR = 'devworkspace-controller';
export const MANAGER = 'evenkeel';
export const WEBHOOK_SERVER = 'devworkspace-webhook-server';
export const REGISTRATION = { name: 'controller.devfile.io' };
export const PATIENCE = { timeoutMs: 120_000, intervalMs: 250 };

export let cluster: LocalCluster;

export const release = (command: string, ...args: string[]) =>
  helm(cluster.kubeconfigPath, [command, MANAGER, ...args, `--namespace=${OPERATOR}`, '--wait']);

/** Those that are not on their way out. */
export async function podsOf(name: string) {
  const labels = { 'app.kubernetes.io/name': name };
  const pods = await cluster.client.list(Pod, { namespace: OPERATOR, labels });
  return pods.filter(({ metadata }) => !metadata.deletionTimestamp);
}

/** Waits until one of the manager's present pods holds the Lease. */
export const leader = () =>
  eventually(async () => {
    const lease = await cluster.client.get(Lease, { namespace: OPERATOR, name: '8d217f93.devfile.io' });
    const holder = lease?.spec?.holderIdentity;
    const pod = (await podsOf(MANAGER)).find(({ metadata }) => holder?.startsWith(`${metadata.name}_`));
    if (!pod) throw new Error(`The Lease is with ${holder}`);
    return pod;
  }, PATIENCE);

export async function installChart() {
  await release('install', CHART);
  try {
    await eventually(async () => {
      expect(await cluster.client.get(MutatingWebhookConfiguration, REGISTRATION)).toBeDefined();
    }, PATIENCE);
  } catch (error) {
    const inOperator = (...args: string[]) => kubectl(cluster.kubeconfigPath, ['-n', OPERATOR, ...args]);
    const state =
      (await inOperator('get', 'pods,events')) + (await inOperator('logs', (await leader()).metadata.name));
    throw new Error(`The webhooks were not registered:\n${state}`, { cause: error });
  }
}

/** A real node, and the chart with its default values, in a namespace that admits only `restricted` pods. */
export async function startInstallation() {
  cluster = await startRealNode();
  await addChartImages();
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await cluster.client.create(Namespace.manifest({ metadata: { name: OPERATOR, labels } }));
  await installChart();
  await cluster.client.create(
    DevWorkspaceOperatorConfig.manifest({
      metadata: { name: GLOBAL_CONFIG_NAME, namespace: OPERATOR },
      config: { routing: { defaultRoutingClass: 'cluster' }, workspace: { imagePullPolicy: 'IfNotPresent' } },
    }),
  );
}
