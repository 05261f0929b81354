import { DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import { globalConfigView, WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  ClusterRole,
  ClusterRoleBinding,
  defineView,
  Deployment,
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

/** Everything that the controllers cache. */
export class Views {
  readonly role = defineView(ClusterRole, { name: SERVER_NAME });
  readonly binding = defineView(ClusterRoleBinding, { name: SERVER_NAME });
  readonly mutating = defineView(MutatingWebhookConfiguration, { name: WEBHOOK_CONFIGURATION_NAME });
  readonly validating = defineView(ValidatingWebhookConfiguration, { name: WEBHOOK_CONFIGURATION_NAME });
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
    this.namespace = defineView(Namespace, { name: namespace });
    this.deployment = defineView(Deployment, { namespaces, name: SERVER_NAME });
    this.supporting = [
      defineView(Service, { namespaces, name: SERVICE_NAME }),
      defineView(ServiceAccount, { namespaces, name: SERVER_NAME }),
      defineView(PodDisruptionBudget, { namespaces, name: SERVER_NAME }),
    ];
    this.secrets = defineView(Secret, {
      namespaces,
      where: ({ metadata }) => secretNames.includes(metadata.name),
    });
    this.serverPods = defineView(Pod, { namespaces, labels: SERVER_LABELS });
    this.config = globalConfigView(namespace);
  }
}
