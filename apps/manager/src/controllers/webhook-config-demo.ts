import { setTimeout as delay } from 'node:timers/promises';
import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { AdmissionAnnotation } from '@evenkeel/devworkspace-api/internal';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { issueCertificate, type Stage } from '@evenkeel/operator/internal';
import {
  type Client,
  createManager,
  defineController,
  defineView,
  Deployment,
  isRolledOut,
} from '@evenkeel/runtime';
import {
  webhookConfigController,
  type WebhookConfigOptions,
  workspaceWebhooks,
} from '@evenkeel/webhook-config-controller';
import type { Demo, Wiring } from './entry';

const SERVER = 'devworkspace-webhook-server';
const ROW = 'webhook-server';
const PATIENCE_MS = 60_000;
const POLL_MS = 50;

/** The API server takes a moment to load a registration, and a workspace made before that would have no creator. */
async function untilAdmitting(client: Client, signal: AbortSignal): Promise<void> {
  const probe = DevWorkspace.manifest({
    metadata: { namespace: 'default', name: 'probe' },
    spec: { started: false },
  });
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const { metadata } = await client.create(probe, { dryRun: true, signal });
    if (metadata.annotations?.[AdmissionAnnotation.editor]) return;
    await delay(POLL_MS, undefined, { signal });
  }
  throw new Error('the admission webhooks did not come into effect');
}

/** No container runs under `dev`, so this process serves admission in place of the server's pods. */
async function serveAdmission(
  { kubeConfig }: LocalCluster,
  options: WebhookConfigOptions,
  { logger, keep }: Stage,
): Promise<void> {
  const pair = await issueCertificate(['127.0.0.1']);
  const admission = {
    webhooks: workspaceWebhooks(options),
    address: '127.0.0.1:0',
    tls: () => Promise.resolve(pair),
  };
  const server = keep(createManager({ controllers: [], kubeConfig, logger, admission }));
  await server.start();

  const endpoint = { url: `https://127.0.0.1:${server.ports.admission ?? 0}`, ca: pair.ca };
  await keep(
    createManager({ controllers: [webhookConfigController({ ...options, endpoint })], kubeConfig, logger }),
  ).start();
}

export const webhookConfigDemo = (optionsOf: (wiring: Wiring) => WebhookConfigOptions): Demo => ({
  async prepare(cluster, wiring, stage) {
    await serveAdmission(cluster, optionsOf(wiring), stage);
    await untilAdmitting(cluster.client, stage.signal);
  },

  apply: () => Promise.resolve([{ name: ROW, state: 'Ready', message: '' }]),

  observer: (report) =>
    defineController({
      name: 'webhook-observer',
      for: defineView(Deployment, { fields: { 'metadata.name': SERVER } }),
      writesStatus: false,
      reconcile(deployment) {
        const [ready, wanted] = [deployment.status?.readyReplicas ?? 0, deployment.spec?.replicas ?? 0];
        const isFinal = isRolledOut(deployment) && ready === wanted;
        report({
          name: ROW,
          state: isFinal ? 'Ready' : 'Starting',
          message: `${ready} of ${wanted} replicas`,
          isFinal,
        });
      },
    }),

  suggestions: [
    `kubectl patch dwoc/devworkspace-operator-config -n devworkspace-controller --type merge -p '{"config":{"webhook":{"replicas":3}}}'`,
  ],
});
