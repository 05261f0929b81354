import { type Manifest, type ManifestsOptions, Namespace, type PodTemplate } from '@evenkeel/runtime';
import { labelsOf, objectsFor } from '@evenkeel/runtime/internal';
import type { Static, TObject } from '@sinclair/typebox';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import type { Settings } from '../settings/settings';
import { finalCrds } from '../versions/versions';
import { webhookNames } from '../webhooks/names';
import { WebhookServer } from '../webhooks/webhook-server';
import { withContainer, withHeapLimit, withSecrets } from './pod';
import { type UserResources, userResourcesOf, userRoles } from './user-roles';
import {
  certManagerObjects,
  servingWebhooks,
  webhookConfigurations,
  webhookService,
} from './webhook-objects';

/** What decides an installation, besides the settings of its pods. */
export interface InstallationOptions extends Partial<
  Pick<
    ManifestsOptions,
    'name' | 'serviceAccountName' | 'labels' | 'args' | 'env' | 'imagePullSecrets' | 'replicas'
  >
> {
  readonly image: string;
  readonly createNamespace?: boolean | undefined;
  readonly certManager?: boolean | undefined;
  /** Prints empty configurations if it has no webhook. An earlier release's would stay, and refuse every write. */
  readonly clearsWebhooks?: boolean;
  /** Default: the kinds that it ships. */
  readonly userResources?: readonly UserResources[];
}

/** As the pod will see them: with a pod's defaults, and with none of this shell's variables. */
export function podSettings<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  flags: Flags,
): Settings<Static<Schema>> {
  const { namespace, given } = operator.settings(flags, {}, undefined, 'manifests');
  const exposed = operator.secrets.find(({ key }) => given[key] !== undefined)?.key;
  if (exposed)
    throw new Error(
      `${exposed} would show in the Deployment; leave it out, and put it under that key in the Secret ${namespace}/${operator.name}`,
    );
  return operator.settings(flags, {}, namespace, 'manifests');
}

/** Every object of an installation, in the order to apply them. */
export function installationOf<Schema extends TObject>(
  operator: DefinedOperator<Schema>,
  settings: Settings<Static<Schema>>,
  { createNamespace, certManager, clearsWebhooks, userResources, ...options }: InstallationOptions,
  parts = operator.partsOf(settings),
): Manifest[] {
  const { namespace, watchNamespaces, leaderElection, health, metrics, timing } = settings;
  const { name = operator.name, serviceAccountName = name } = options;
  const server = WebhookServer.of(operator.name, settings, parts);
  const [webhooks, names] = [server?.admission.webhooks ?? [], webhookNames(operator.name, namespace)];
  const labels = labelsOf({ ...options, name });
  if (metrics?.files && !operator.definition.pod)
    throw new Error('the Deployment mounts no certificate; leave --metrics-cert-file out, and patch it in');
  if (certManager && !server) throw new Error('--cert-manager is for webhooks, and this operator has none');

  const pod = (plain: PodTemplate): PodTemplate => {
    // A Service's variables could pass for settings.
    const quiet = { ...plain, spec: { ...plain.spec, enableServiceLinks: false } };
    const serving = server ? servingWebhooks(quiet, settings.webhookAddress) : quiet;
    const ours = withContainer(serving, (container) => withSecrets(container, operator));
    const theirs = operator.definition.pod?.(ours, settings.options) ?? ours;
    return withContainer(server?.versions.mark(theirs) ?? theirs, withHeapLimit);
  };
  // In the pod's template, so that a change rolls the pods and a rollback brings the old settings back.
  const config = JSON.stringify({ ...settings.given, namespace: undefined });
  const objects = objectsFor([parts.controllers, server?.controllers ?? []], {
    ...{ namespace, watchNamespaces, leaderElection, health, timing, pod },
    ...{ args: ['run'], env: { [operator.configVariable]: config }, ...options, name },
    metrics: metrics && { address: metrics.address, authorize: metrics.secure },
    admission: server?.admission,
    crds: server ? finalCrds(parts, { operator: operator.name, namespace }, names.service) : parts.crds,
  });
  return [
    ...objects.filter(({ kind }) => createNamespace === true || kind !== Namespace.kind),
    ...userRoles(
      `${serviceAccountName}:${namespace}`,
      userResources ?? userResourcesOf(parts),
      userResources ? {} : labels,
    ),
    ...(server ? [webhookService(names, labels)] : []),
    ...(server || clearsWebhooks ? webhookConfigurations(webhooks, names, labels, watchNamespaces) : []),
    ...(server && certManager ? certManagerObjects(names, labels) : []),
  ];
}
