import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import type { ResourceRequirements } from '@evenkeel/runtime';
import { webhookConfigController, type WebhookConfigOptions } from '@evenkeel/webhook-config-controller';
import type { CatalogEntry, Wiring } from './entry';
import { webhookConfigDemo } from './webhook-config-demo';

function resourcesOf(env: Wiring['env']): ResourceRequirements | undefined {
  const read = (bound: string): Record<string, string> =>
    Object.fromEntries(
      ['cpu', 'memory'].flatMap((resource) => {
        const value = env[`WEBHOOKS_SERVER_${resource.toUpperCase()}_${bound}`];
        return value ? [[resource, value]] : [];
      }),
    );
  const [requests, limits] = [read('REQUEST'), read('LIMIT')];
  return Object.keys({ ...requests, ...limits }).length > 0 ? { requests, limits } : undefined;
}

/** The config file over the DevWorkspace Operator's variables, of which an empty one counts as unset. */
function optionsOf({ namespace, managerAccount, config, env }: Wiring): WebhookConfigOptions {
  return {
    namespace,
    managerAccount,
    image: env.RELATED_IMAGE_devworkspace_webhook_server || undefined,
    tlsSecret: env.WEBHOOK_SECRET_NAME || undefined,
    resources: resourcesOf(env),
    ...config.webhookConfig,
  };
}

export const webhookConfig: CatalogEntry = {
  name: 'webhook-config',
  // Under `dev` the demo runs it, once it knows where its own admission server listens.
  create: (wiring) => (wiring.isSimulated ? [] : webhookConfigController(optionsOf(wiring))),
  crds: devWorkspaceCrds,
  demo: webhookConfigDemo(optionsOf),
};
