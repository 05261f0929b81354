export { webhookConfigController } from './webhook-config-controller';
export type { WebhookConfigOptions } from './setup/options';
export { workspaceWebhooks, type WorkspaceWebhooksOptions } from './rules/webhooks';
