import { DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { globalConfigView, WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  ClusterRole,
  ClusterRoleBinding,
  defineView,
  Deployment,
  type Kind,
  type KubeObject,
  MutatingWebhookConfiguration,
  Namespace,
  Pod,
  PodDisruptionBudget,
  Secret,
  Service,
  ServiceAccount,
  ValidatingWebhookConfiguration,
  type View,
} from '@evenkeel/runtime';
import type { Setup } from './options';
import {
  CERT_MANAGER_SECRET_NAME,
  OPENSHIFT_SECRET_NAME,
  SERVER_LABELS,
  SERVER_NAME,
  SERVICE_NAME,
  TLS_SECRET_NAME,
} from './names';

const nothing = (): object => ({});

/** Everything that the controllers cache. Nearly all are single objects, chosen by name so that a lost label hides none. */
export class Views {
  readonly namespace: View;
  readonly deployment: View<Deployment>;
  readonly service: View<Service>;
  readonly account: View<ServiceAccount>;
  readonly budget: View<PodDisruptionBudget>;
  readonly role: View<ClusterRole>;
  readonly binding: View<ClusterRoleBinding>;
  readonly mutating: View<MutatingWebhookConfiguration>;
  readonly validating: View<ValidatingWebhookConfiguration>;
  readonly secrets: View<Secret>;
  readonly serverPods: View<Pod>;
  readonly config: ReturnType<typeof globalConfigView>;
  /** Only where these exist matters, so no change to one wakes anything. */
  readonly workspaces = defineView(DevWorkspace, { metadataOnly: true, project: nothing, optional: true });
  readonly workspacePods = defineView(Pod, { labels: Label.id, metadataOnly: true, project: nothing });
  /** In order of preference. */
  readonly providedSecretNames: readonly string[];

  constructor({ namespace, tlsSecret }: Setup) {
    const namespaces = [namespace];
    const named = <T extends KubeObject>(kind: Kind<T>, name: string): View<T> =>
      defineView(kind, {
        fields: { 'metadata.name': name },
        ...(kind.scope === 'Namespaced' && { namespaces }),
      });
    this.providedSecretNames = tlsSecret ? [tlsSecret] : [CERT_MANAGER_SECRET_NAME, OPENSHIFT_SECRET_NAME];
    const secretNames = [TLS_SECRET_NAME, ...this.providedSecretNames];

    this.namespace = named(Namespace, namespace);
    this.deployment = named(Deployment, SERVER_NAME);
    this.service = named(Service, SERVICE_NAME);
    this.account = named(ServiceAccount, SERVER_NAME);
    this.budget = named(PodDisruptionBudget, SERVER_NAME);
    this.role = named(ClusterRole, SERVER_NAME);
    this.binding = named(ClusterRoleBinding, SERVER_NAME);
    this.mutating = named(MutatingWebhookConfiguration, WEBHOOK_CONFIGURATION_NAME);
    this.validating = named(ValidatingWebhookConfiguration, WEBHOOK_CONFIGURATION_NAME);
    this.secrets = defineView(Secret, {
      namespaces,
      where: ({ metadata }) => secretNames.includes(metadata.name),
    });
    this.serverPods = defineView(Pod, { namespaces, labels: SERVER_LABELS });
    this.config = globalConfigView(namespace);
  }
}
