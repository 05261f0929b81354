export { webhookConfigController } from './webhook-config-controller';
export type { WebhookConfigOptions } from './options';
export { workspaceWebhooks, type WorkspaceWebhooksOptions } from './rules/webhooks';
export { type CertificatePair, issueCertificate } from './certificate/issue';
export { planUninstall, type UninstallOptions, type UninstallStep } from './uninstall/plan';
export { SERVER_CERTIFICATE_FOLDER, SERVER_PORTS } from './server/names';
