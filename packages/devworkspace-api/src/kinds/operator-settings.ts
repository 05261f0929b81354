import {
  type Container,
  type DeepReadonly,
  type EnvVar,
  type PodSecurityContext,
  type SecurityContext,
  type Static,
  type Toleration,
  Type,
} from '@evenkeel/runtime';
import { contentFields, type Template } from '../devfile/template';
import {
  choice,
  DNS_LABEL,
  field,
  flag,
  integer,
  listOf,
  named,
  opaque,
  required,
  text,
  textMap,
  texts,
} from '../fields';

const quantity = Type.Union([
  Type.Integer(),
  Type.String({
    pattern: String.raw`^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9.]+)?$`,
  }),
]);
const quantities = Type.Optional(
  Type.Record(Type.String(), quantity, { description: 'Only cpu and memory count.' }),
);

const resources = Type.Object({
  limits: quantities,
  requests: quantities,
  claims: listOf(Type.Object({ name: Type.String(), request: text('Has no effect.') }), 'Has no effect.'),
});
export type ResourceSettings = DeepReadonly<Static<typeof resources>>;

const helperContainer = {
  imagePullPolicy: text("Default: the workspace's."),
  env: listOf(opaque<EnvVar>(named), 'Further environment variables.'),
  resources: field<ResourceSettings>(resources, 'Zero leaves a value out.'),
};

const schedule = text('When it runs, in cron syntax.', { default: '0 0 1 * *' });

const token = Type.Object({
  name: required(text('The name of its volume.')),
  mountPath: required(text('The directory that holds it.')),
  path: required(text('Its file in that directory.')),
  audience: text('Who it is for. Default: the API server.'),
  expirationSeconds: integer('How long it is valid.', { default: 3600, minimum: 600, format: 'int64' }),
});
export type TokenSettings = DeepReadonly<Static<typeof token>>;

const pod = {
  imagePullPolicy: choice(['IfNotPresent', 'Always', 'Never'], 'For devfile containers. Default: Always.'),
  deploymentStrategy: choice(['Recreate', 'RollingUpdate'], 'How a pod is replaced. Default: Recreate.'),
  schedulerName: text('The scheduler of workspace pods.'),
  runtimeClassName: text('The RuntimeClass of workspace pods.'),
  hostUsers: flag('False runs each pod in a user namespace.'),
  podAnnotations: textMap('Added to workspace pods.'),
  podSecurityContext: field<PodSecurityContext>(opaque(), "Merged over the platform's default."),
  containerSecurityContext: field<SecurityContext>(opaque(), "Merged over the platform's default."),
  defaultContainerResources: field<ResourceSettings>(resources, 'For what a container leaves unset.'),
  containerResourceCaps: field<ResourceSettings>(resources, 'Higher values are lowered to these.'),
  initContainers: listOf(opaque<Container>(named), 'Added to every pod, or merged by name.'),
  overrides: Type.Optional(
    Type.Object({
      restrictedContainerOverrideFields: texts('What container-overrides may not set: path or path=value.'),
      restrictedPodOverrideFields: texts('What pod-overrides may not set: path or path=value.'),
    }),
  ),
  serviceAccount: Type.Optional(
    Type.Object({
      serviceAccountName: text('One account for all workspaces of a namespace.', DNS_LABEL),
      disableCreation: flag('The named account is made by someone else.'),
      serviceAccountTokens: listOf(token, 'Tokens to mount in every container.'),
    }),
  ),
};

const storage = {
  pvcName: text('The claim that the workspaces of a namespace share.', DNS_LABEL),
  storageClassName: text("Default: the cluster's."),
  storageAccessMode: texts('Default: ReadWriteOnce.'),
  defaultStorageSize: Type.Optional(
    Type.Object(
      { common: Type.Optional(quantity), perWorkspace: Type.Optional(quantity) },
      { description: 'The sizes of new claims. Default: 10Gi.' },
    ),
  ),
  persistUserHome: Type.Optional(
    Type.Object({
      enabled: flag('Keeps /home/user/ between starts.'),
      disableInitContainer: flag("Skips filling the home from the image's /home/tooling/."),
    }),
  ),
};

const lifecycle = {
  idleTimeout: text('Passed to editors, which stop idle workspaces. Default: 15m.'),
  progressTimeout: text('How long a start may make no progress. Default: 5m.'),
  postStartTimeout: text('How long postStart commands may take. Default: no limit.'),
  ignoredUnrecoverableEvents: texts('Event and container reasons that do not fail a start.'),
  cleanupOnStop: flag("Deletes a stopped workspace's objects instead of scaling it down."),
  defaultTemplate: field<Omit<Template, 'parent'>>(
    Type.Object(contentFields),
    'For workspaces without components.',
  ),
  projectClone: Type.Optional(
    Type.Object({ ...helperContainer, image: text('The image that fetches projects.') }),
  ),
  cleanupCronJob: Type.Optional(
    Type.Object({
      enable: flag('Deletes workspaces that have long been stopped.'),
      dryRun: flag('Only logs what would be deleted.'),
      retainTime: integer('Seconds since the last stop.', {
        default: 2_592_000,
        minimum: 0,
        format: 'int32',
      }),
      schedule,
    }),
  ),
};

const backup = {
  restore: Type.Optional(
    Type.Object(helperContainer, { description: 'The container that restores a backup.' }),
  ),
  backupCronJob: Type.Optional(
    Type.Object({
      enable: flag('Saves the projects of stopped workspaces to a registry.'),
      schedule,
      backoffLimit: integer('How often a Job retries.', { default: 1, minimum: 0, format: 'int32' }),
      registry: Type.Object({
        path: required(text('Backups go to PATH/NAMESPACE/WORKSPACE.')),
        authSecret: text("A Secret of the operator's namespace, for the namespaces that it is shared with."),
      }),
      oras: Type.Optional(Type.Object({ extraArgs: text('Further flags for oras.') })),
    }),
  ),
};

const proxy = Type.Object({
  httpProxy: text('The proxy for http URLs.'),
  httpsProxy: text('The proxy for https URLs.'),
  noProxy: text('Comma-separated hosts, domains and networks that are reached directly.'),
});
/** The HTTP proxy of workspaces and of the operator's own requests. */
export type ProxySettings = DeepReadonly<Static<typeof proxy>>;

export const settings = Type.Object({
  enableExperimentalFeatures: flag('Starts an SSH agent in workspaces whose key has a passphrase.'),
  workspace: Type.Optional(Type.Object({ ...pod, ...storage, ...lifecycle, ...backup })),
  routing: Type.Optional(
    Type.Object({
      defaultRoutingClass: text('For workspaces that name none. Default: basic.'),
      clusterHostSuffix: text('The domain under which endpoints get host names.'),
      proxyConfig: field<ProxySettings>(proxy, 'Used for imports, and passed to workspaces.'),
      tlsCertificateConfigmapRef: Type.Optional(
        Type.Object(
          { name: Type.String(), namespace: Type.String() },
          { description: 'A ConfigMap of further certificates to trust for imports.' },
        ),
      ),
    }),
  ),
  webhook: Type.Optional(
    Type.Object({
      replicas: integer('Pods of the webhook server.', { default: 2, minimum: 1, format: 'int32' }),
      nodeSelector: textMap('Places the webhook server.'),
      tolerations: listOf(opaque<Toleration>(), 'Places the webhook server.'),
    }),
  ),
});
/** The `config` of a DevWorkspaceOperatorConfig, as it was written. */
export type OperatorSettings = DeepReadonly<Static<typeof settings>>;
