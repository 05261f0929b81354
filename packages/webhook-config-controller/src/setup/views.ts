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
import { SERVER_LABELS, SERVER_NAME, SERVICE_NAME } from './names';

const nothing = (): object => ({});

/** A single object, chosen by name so that a lost label does not hide it. */
function named<T extends KubeObject>(kind: Kind<T>, name: string, namespace?: string): View<T> {
  return defineView(kind, {
    fields: { 'metadata.name': name },
    ...(namespace && { namespaces: [namespace] }),
  });
}

/** Everything that the controllers cache. */
export class Views {
  readonly role = named(ClusterRole, SERVER_NAME);
  readonly binding = named(ClusterRoleBinding, SERVER_NAME);
  readonly mutating = named(MutatingWebhookConfiguration, WEBHOOK_CONFIGURATION_NAME);
  readonly validating = named(ValidatingWebhookConfiguration, WEBHOOK_CONFIGURATION_NAME);
  /** Only where these exist matters, so no change to one wakes anything. */
  readonly workspaces = defineView(DevWorkspace, { metadataOnly: true, project: nothing, optional: true });
  readonly workspacePods = defineView(Pod, { labels: Label.id, metadataOnly: true, project: nothing });
  readonly namespace: View;
  readonly deployment: View<Deployment>;
  /** The server's other objects in the namespace. */
  readonly supporting: readonly View[];
  readonly secrets: View<Secret>;
  readonly serverPods: View<Pod>;
  readonly config: ReturnType<typeof globalConfigView>;

  constructor(namespace: string, secretNames: readonly string[]) {
    const namespaces = [namespace];
    this.namespace = named(Namespace, namespace);
    this.deployment = named(Deployment, SERVER_NAME, namespace);
    this.supporting = [
      named(Service, SERVICE_NAME, namespace),
      named(ServiceAccount, SERVER_NAME, namespace),
      named(PodDisruptionBudget, SERVER_NAME, namespace),
    ];
    this.secrets = defineView(Secret, {
      namespaces,
      where: ({ metadata }) => secretNames.includes(metadata.name),
    });
    this.serverPods = defineView(Pod, { namespaces, labels: SERVER_LABELS });
    this.config = globalConfigView(namespace);
  }
}
