import {
  type Client,
  createLogger,
  createManager,
  CustomResourceDefinition,
  defineController,
  defineView,
  type Kind,
  type KubeConfigLike,
  type Manifest,
  messageOf,
  Namespace,
} from '@evenkeel/runtime';
import {
  awaitCrd,
  flattenControllers,
  labelsOf,
  type ReconcileHook,
  resourceName,
} from '@evenkeel/runtime/internal';
import type { Static, TObject } from '@sinclair/typebox';
import { issueCertificate } from '../certificates/issue';
import type { DefinedOperator } from '../definition/defined-operator';
import type { OperatorParts } from '../definition/definition';
import { ExplainedManager } from '../explain/explained-manager';
import { installationOf } from '../manifests/installation';
import { partOf } from '../manifests/parts';
import { webhookConfigurations } from '../manifests/webhook-objects';
import type { Settings } from '../settings/settings';
import { migrateObjects, migrateOwners } from '../versions/migration';
import { finalCrds } from '../versions/versions';
import { webhookNames } from '../webhooks/names';
import type { Expectation } from './board';
import { DELETED, nameInRows, READY, reportingProgress } from './progress';
import { readSamples } from './samples';
import type { Demo, Stage } from './session';

/** The local cluster, as its administrator and as the operator's ServiceAccount. */
export interface DevAccess {
  readonly client: Client;
  readonly admin: KubeConfigLike;
  readonly account: KubeConfigLike;
}

/** A right or a kind that has only just been installed is looked for again this soon. */
const TIMING = { recheckInterval: '100ms', drainTimeout: '100ms', stopTimeout: '1s' };
const CRD_PATIENCE_MS = 30_000;

/** Installs an operator as `manifests` would, but runs it in this process, under the RBAC that it generated. */
export class OperatorDemo<Schema extends TObject> implements Demo {
  readonly controllers: readonly string[];
  readonly suggestions = [];
  private readonly parts: OperatorParts;
  private readonly samples: readonly Manifest[];

  constructor(
    private readonly operator: DefinedOperator<Schema>,
    private readonly settings: Settings<Static<Schema>>,
    readonly samplesFolder: string,
    private readonly access: DevAccess,
    private readonly hooks: readonly ReconcileHook[],
  ) {
    this.parts = operator.partsOf(settings, true);
    this.controllers = flattenControllers(this.parts.controllers).map(({ name }) => name);
    this.samples = readSamples(samplesFolder);
  }

  async start(stage: Stage): Promise<Expectation[]> {
    const shown = this.shownKinds();
    await this.install(stage);
    await Promise.all([this.runOperator(stage, shown), this.followDeletions(stage, new Set(shown.values()))]);
    const expected: Expectation[] = [];
    for (const sample of this.samples) {
      const { kind, metadata } = sample;
      const name = nameInRows(sample, { ...metadata, name: metadata.name ?? '' });
      const placed = { ...sample, metadata: { namespace: 'default', ...metadata } };
      const refusal = await this.access.client
        .apply(placed, { signal: stage.signal, fieldValidation: 'Strict' })
        .then(() => undefined, messageOf);
      if (refusal) stage.report({ name, state: 'Failed', message: refusal, isFinal: true });
      if (refusal !== undefined || [...shown.values()].some((one) => one.kind === kind))
        expected.push({ name, state: READY, message: '' });
    }
    return expected;
  }

  /** By the controller that is for it: each kind that the operator ships, or that a sample has. */
  private shownKinds(): Map<string, Kind> {
    const isShown = (kind: Kind): boolean =>
      this.parts.crds.some(({ metadata }) => metadata.name === resourceName(kind)) ||
      this.samples.some((sample) => sample.kind === kind.kind);
    const all = flattenControllers(this.parts.controllers);
    return new Map(
      all
        .map(({ name, declarations }) => [name, declarations.primary.kind] as const)
        .filter(([, kind]) => isShown(kind)),
    );
  }

  private async install(stage: Stage): Promise<void> {
    const { operator, settings, parts, samples } = this;
    const { client } = this.access;
    const { signal } = stage;
    const rbac = installationOf(
      operator,
      { ...settings, health: undefined, metrics: undefined },
      { image: 'none' },
      parts,
    ).filter((object) => partOf(object) === 'rbac');
    const names = new Set([...rbac, ...samples].flatMap(({ metadata }) => metadata.namespace ?? []));
    const namespaces = [...names].map((name) => Namespace.manifest({ metadata: { name } }));
    const { configurations, crds } = await this.serveWebhooks(stage);
    // The CRDs come last, so that the server has loaded the rest by the time that it serves them.
    for (const objects of [namespaces, [...rbac, ...configurations], crds])
      await Promise.all(objects.map((object) => client.apply(object, { signal })));
    for (const { name = '' } of parts.crds.map(({ metadata }) => metadata)) {
      const obstacle = await awaitCrd(client, name, { timeoutMs: CRD_PATIENCE_MS, signal });
      if (obstacle) throw new Error(`the CRD ${name} ${obstacle}`);
      const live = await client.get(CustomResourceDefinition, { name });
      // So that the next save may drop a version, and this one may have.
      if (!live || !parts.kinds.some((kind) => resourceName(kind) === name)) continue;
      await migrateObjects(client, live, signal);
      await migrateOwners(client, live, signal);
    }
  }

  /** Resolves to what registers them. The configurations are empty if a save has removed the last one. */
  private async serveWebhooks({
    keep,
    logger,
  }: Stage): Promise<Record<'configurations' | 'crds', Manifest[]>> {
    const { name } = this.operator;
    const { webhooks, kinds: converts } = this.parts;
    const { ca, ...pair } = await issueCertificate(['127.0.0.1']);
    const admission = { webhooks, converts, address: '127.0.0.1:0', tls: () => Promise.resolve(pair) };
    const manager = keep(
      createManager({ controllers: [], kubeConfig: this.access.account, logger, admission, timing: TIMING }),
    );
    await manager.start();
    const server = `https://127.0.0.1:${manager.ports.admission ?? 0}`;
    const { namespace, watchNamespaces } = this.settings;
    const names = webhookNames(name, namespace);
    return {
      configurations: webhookConfigurations(webhooks, names, labelsOf({ name }), watchNamespaces, {
        server,
        ca,
      }),
      crds: finalCrds(this.parts, { operator: name, namespace }, { url: server, ca }),
    };
  }

  private runOperator({ keep, logger, report }: Stage, shown: ReadonlyMap<string, Kind>): Promise<void> {
    const { client, account: kubeConfig } = this.access;
    const { watchNamespaces } = this.settings;
    const options = {
      controllers: this.parts.controllers,
      kubeConfig,
      logger,
      watchNamespaces,
      timing: TIMING,
    };
    return keep(
      new ExplainedManager({ operator: this.operator.name }, options, {
        reconcileHooks: [...this.hooks, reportingProgress(shown, client, report)],
      }),
    ).start();
  }

  /** No reconcile follows the end of an object. */
  private followDeletions({ keep, report }: Stage, kinds: ReadonlySet<Kind>): Promise<void> {
    const controllers = [...kinds].map((kind, index) =>
      defineController({
        name: `observer-${index}`,
        for: defineView(kind, { metadataOnly: true }),
        writesStatus: false,
        reconcile: () => undefined,
        forget: (name) => report({ name: nameInRows(kind, name), ...DELETED }),
      }),
    );
    const logger = createLogger({ level: 'error' });
    return keep(
      createManager({ controllers, kubeConfig: this.access.admin, logger, timing: TIMING }),
    ).start();
  }
}
