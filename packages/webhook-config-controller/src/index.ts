export { webhookConfigController } from './webhook-config-controller';
export type { WebhookConfigOptions } from './options';
export { workspaceWebhooks, type WorkspaceWebhooksOptions } from './rules/webhooks';
