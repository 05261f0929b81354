import {
  Annotation,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  Label,
  type ProxySettings,
  Route,
} from '@evenkeel/devworkspace-api';
import { WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  ConfigMap,
  declareKind,
  defineView,
  Deployment,
  Ingress,
  Job,
  MutatingWebhookConfiguration,
  Namespace,
  PersistentVolumeClaim,
  Role,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';

const local = { shardLocal: true };

/** By which Che marks its users' namespaces. */
export const COMPONENT_LABEL = 'app.kubernetes.io/component';

export const workspaces = defineView(DevWorkspace, local);
export const routings = defineView(DevWorkspaceRouting, local);
export const claims = defineView(PersistentVolumeClaim, local);

// Only labelled objects are cached: a cluster's other Secrets and Deployments cost no memory.
const ofWorkspaces = { labels: Label.id, ...local };

export const deployments = defineView(Deployment, ofWorkspaces);
export const jobs = defineView(Job, ofWorkspaces);
export const serviceAccounts = defineView(ServiceAccount, ofWorkspaces);
export const services = defineView(Service, ofWorkspaces);
export const ingresses = defineView(Ingress, ofWorkspaces);
export const configMaps = defineView(ConfigMap, { labels: { [Label.watchConfigMap]: 'true' }, ...local });
export const secrets = defineView(Secret, { labels: { [Label.watchSecret]: 'true' }, ...local });
export const roles = defineView(Role, { labels: { [Label.workspaceRbac]: 'true' }, ...local });
export const roleBindings = defineView(RoleBinding, { labels: { [Label.workspaceRbac]: 'true' }, ...local });

/** Not local: a workspace may name one in another namespace. */
export const operatorConfigs = defineView(DevWorkspaceOperatorConfig, { optional: true });

const admission = { fields: { 'metadata.name': WEBHOOK_CONFIGURATION_NAME } };
export const mutatingWebhooks = defineView(MutatingWebhookConfiguration, admission);
export const validatingWebhooks = defineView(ValidatingWebhookConfiguration, admission);

const PLACEMENT: readonly string[] = [Annotation.podTolerations, Annotation.nodeSelector];

export const namespaces = defineView(Namespace, {
  ...local,
  project: ({ metadata: { labels, annotations = {} } }) => ({
    metadata: {
      labels: { [COMPONENT_LABEL]: labels?.[COMPONENT_LABEL] ?? '' },
      annotations: Object.fromEntries(Object.entries(annotations).filter(([key]) => PLACEMENT.includes(key))),
    },
  }),
});

export const SecurityContextConstraints = declareKind<{ users?: string[] }>({
  group: 'security.openshift.io',
  version: 'v1',
  kind: 'SecurityContextConstraints',
  plural: 'securitycontextconstraints',
  scope: 'Cluster',
  hasStatus: false,
});

/** A cluster that serves Routes is OpenShift. */
export const routes = defineView(Route, { ...ofWorkspaces, optional: true });

const clusterConfig = { group: 'config.openshift.io', version: 'v1', scope: 'Cluster' } as const;

export const clusterProxies = defineView(
  declareKind<{ status?: ProxySettings }>({ ...clusterConfig, kind: 'Proxy', plural: 'proxies' }),
  { optional: true },
);

export const clusterIngresses = defineView(
  declareKind<{ spec?: { domain?: string; appsDomain?: string } }>({
    ...clusterConfig,
    kind: 'Ingress',
    plural: 'ingresses',
  }),
  { optional: true },
);
