import {
  type Client,
  ClusterRole,
  ClusterRoleBinding,
  CustomResourceDefinition,
  Deployment,
  type Kind,
  type KubeObject,
  Lease,
  type ListOptions,
  matchesLabels,
  MutatingWebhookConfiguration,
  type ObjectName,
  Pod,
  PodDisruptionBudget,
  Role,
  RoleBinding,
  Secret,
  Service,
  ServiceAccount,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import {
  flattenControllers,
  isServed,
  labelsOf,
  resourceName,
  SHARD_GROUP_LABEL,
} from '@evenkeel/runtime/internal';
import type { OperatorParts } from '../definition/definition';
import { Certificate, Issuer } from '../manifests/webhook-objects';
import type { Settings } from '../settings/settings';
import { type Converter, converterLabel, storedKindOf } from '../versions/crd';
import { webhookNames } from '../webhooks/names';
import { type Installation, serves } from './installations';
import type { Target } from './removal';

/** An object, and those of the operator's finalizers that it may have. */
export interface Finalized extends Target {
  readonly finalizers: readonly string[];
}

/** Finds what belongs to one installation. Every answer is a live read. */
export class Inventory {
  private readonly labels: Readonly<Record<string, string>>;

  constructor(
    private readonly client: Client,
    private readonly name: string,
    private readonly settings: Settings,
    private readonly parts: OperatorParts,
    /** Of the same operator, in other namespaces. */
    private readonly others: readonly Installation[],
  ) {
    this.labels = labelsOf({ name });
  }

  deployment(): Promise<Target[]> {
    return this.ours([this.find(Deployment, { namespace: this.settings.namespace, name: this.name })]);
  }

  pods(): Promise<Target[]> {
    return this.list(Pod, { namespace: this.settings.namespace, labels: this.labels });
  }

  async crds(): Promise<Target[]> {
    const found = this.parts.crds.map(({ metadata }) =>
      this.find(CustomResourceDefinition, { name: metadata.name ?? '' }),
    );
    return (await Promise.all(found)).flat();
  }

  get converter(): Converter {
    return { operator: this.name, namespace: this.settings.namespace };
  }

  /** The CRDs that call its conversion webhook. */
  async convertedCrds(): Promise<Target[]> {
    const label = converterLabel(this.converter);
    return (await this.crds()).filter(({ object }) => matchesLabels(label, object.metadata.labels));
  }

  /** The objects of the kinds that it ships: those that it serves, or else all. */
  async customObjects({ everywhere = false } = {}): Promise<Target[]> {
    const kinds = this.parts.crds.map(storedKindOf);
    const namespaces = everywhere ? undefined : this.settings.watchNamespaces;
    return (await Promise.all(kinds.map((kind) => this.listIn(kind, namespaces)))).flat();
  }

  async unservedObjects(): Promise<Target[]> {
    const { watchNamespaces } = this.settings;
    const all = watchNamespaces ? await this.customObjects({ everywhere: true }) : [];
    return all.filter(
      ({ object: { metadata } }) => metadata.namespace && !watchNamespaces?.includes(metadata.namespace),
    );
  }

  /** Of any kind, the objects that hold one of its controllers' finalizers, and that no other installation serves. */
  async finalized(): Promise<Finalized[]> {
    const controllers = flattenControllers(this.parts.controllers);
    const found = controllers.map(async ({ finalizerNames: finalizers, declarations: { primary } }) => {
      if (finalizers.length === 0) return [];
      const targets = await this.listIn(primary.kind, primary.namespaces ?? this.settings.watchNamespaces);
      return targets
        .filter(({ object }) => holdsAny(object, finalizers))
        .filter(({ object }) => !this.others.some((other) => serves(other, object)))
        .map((target) => ({ ...target, finalizers }));
    });
    return (await Promise.all(found)).flat();
  }

  webhookConfigurations(): Promise<Target[]> {
    const { configuration: name } = webhookNames(this.name, this.settings.namespace);
    return this.ours([
      this.find(ValidatingWebhookConfiguration, { name }),
      this.find(MutatingWebhookConfiguration, { name }),
    ]);
  }

  /** Whether anything with its labels is left. A Lease has none, and may be that of a `run` outside the cluster. */
  async isInstalled(): Promise<boolean> {
    const found = await Promise.all([this.deployment(), this.webhookConfigurations(), this.labelled()]);
    return found.flat().length > 0;
  }

  /** All else but the Deployment and the CRDs. */
  async accessories(): Promise<Target[]> {
    return [...(await this.leases()), ...(await this.labelled())];
  }

  private labelled(): Promise<Target[]> {
    const { namespace } = this.settings;
    const { name } = this;
    const { service, secret, providedSecret } = webhookNames(name, namespace);
    const role = `${name}:${namespace}`;
    return this.ours([
      // The Certificate before its Secret, which cert-manager would make again.
      ...[Certificate, Issuer, Service].map((kind) => this.find(kind, service)),
      ...[secret, providedSecret].map((ref) => this.find(Secret, ref)),
      ...[PodDisruptionBudget, ServiceAccount].map((kind) => this.find(kind, { namespace, name })),
      ...[RoleBinding, Role, ClusterRoleBinding].map((kind) =>
        this.list(kind, { fields: { 'metadata.name': role } }),
      ),
      ...[role, `${role}:view`, `${role}:edit`].map((one) => this.find(ClusterRole, { name: one })),
    ]);
  }

  private async leases(): Promise<Target[]> {
    const { namespace, leaderElection } = this.settings;
    if (!leaderElection) return [];
    const labels = { [SHARD_GROUP_LABEL]: leaderElection.name };
    const shards = await this.list(Lease, { namespace, labels });
    return [
      ...(await this.find(Lease, leaderElection)),
      ...shards.filter(({ object }) => object.metadata.name !== leaderElection.name),
    ];
  }

  /** A name alone is no proof. */
  private async ours(candidates: readonly Promise<Target[]>[]): Promise<Target[]> {
    const found = (await Promise.all(candidates)).flat();
    return found.filter(({ object }) => matchesLabels(this.labels, object.metadata.labels));
  }

  private async find(kind: Kind, { namespace, name }: ObjectName): Promise<Target[]> {
    const object = await this.client.get(kind, { namespace, name });
    return object ? [{ kind, object }] : [];
  }

  /** The installed release may store a kind at another version than this one does. */
  private async asStored(kind: Kind): Promise<Kind> {
    const name = resourceName(kind);
    const isShipped = this.parts.crds.some(({ metadata }) => metadata.name === name);
    const crd = isShipped && (await this.client.get(CustomResourceDefinition, { name }));
    return crd ? storedKindOf(crd) : kind;
  }

  private async listIn(declared: Kind, namespaces: readonly string[] | undefined): Promise<Target[]> {
    const kind = await this.asStored(declared);
    if (!kind.builtIn && !(await isServed(this.client, kind))) return [];
    const scopes = (kind.scope === 'Namespaced' ? namespaces : undefined) ?? [undefined];
    return (await Promise.all(scopes.map((namespace) => this.list(kind, { namespace })))).flat();
  }

  private list(kind: Kind, options: ListOptions): Promise<Target[]> {
    const project = ({ apiVersion, kind: type, metadata }: KubeObject): Target => ({
      kind,
      object: { apiVersion, kind: type, metadata },
    });
    return this.client.list(kind, { ...options, project });
  }
}

export function holdsAny({ metadata }: KubeObject, finalizers: readonly string[]): boolean {
  return finalizers.some((name) => metadata.finalizers?.includes(name));
}
