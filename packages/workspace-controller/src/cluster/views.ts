import {
  Annotation,
  DevWorkspaceOperatorConfig,
  Label,
  WEBHOOK_CONFIGURATION_NAME,
} from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  defineView,
  Deployment,
  Ingress,
  Job,
  MutatingWebhookConfiguration,
  Namespace,
  Role,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';

// Only labelled objects are cached: a cluster's other Secrets and Deployments cost no memory.

export const deployments = defineView(Deployment, { labels: Label.id });
export const jobs = defineView(Job, { labels: Label.id });
export const serviceAccounts = defineView(ServiceAccount, { labels: Label.id });
export const services = defineView(Service, { labels: Label.id });
export const ingresses = defineView(Ingress, { labels: Label.id });
export const configMaps = defineView(ConfigMap, { labels: { [Label.watchConfigMap]: 'true' } });
export const secrets = defineView(Secret, { labels: { [Label.watchSecret]: 'true' } });
export const roles = defineView(Role, { labels: { [Label.workspaceRbac]: 'true' } });
export const roleBindings = defineView(RoleBinding, { labels: { [Label.workspaceRbac]: 'true' } });
export const operatorConfigs = defineView(DevWorkspaceOperatorConfig, { optional: true });

const admission = { fields: { 'metadata.name': WEBHOOK_CONFIGURATION_NAME } };
export const mutatingWebhooks = defineView(MutatingWebhookConfiguration, admission);
export const validatingWebhooks = defineView(ValidatingWebhookConfiguration, admission);

const PLACEMENT: readonly string[] = [Annotation.podTolerations, Annotation.nodeSelector];

export const namespaces = defineView(Namespace, {
  project: ({ metadata: { annotations = {} } }) => ({
    metadata: {
      annotations: Object.fromEntries(Object.entries(annotations).filter(([key]) => PLACEMENT.includes(key))),
    },
  }),
});
