import { type JsonRecord, type KubeObject, Namespace, valueAt, type Webhook } from '@evenkeel/runtime';
import {
  admit,
  type Connection,
  definedWebhooks,
  isKubeObject,
  mergePatch,
  satisfiesLabels,
  tryParseJson,
} from '@evenkeel/runtime/internal';
import { jsonPatch } from '../patch/json-patch';
import type { ResourceRequest } from '../api/request';
import { StatusError } from '../api/status-error';
import type { Store } from '../storage/store';
import type { User } from './reviews';
import type { Checkpoint, Steps } from './steps';

type DefinedWebhook = ReturnType<typeof definedWebhooks>[number];

interface Call {
  readonly request: ResourceRequest;
  readonly user: User;
}

function reviewOf({ request, user }: Call, { operation, object, oldObject }: Checkpoint): JsonRecord {
  const { resource, name, namespace, subresource, query, body } = request;
  const { group, version, plural } = resource.kind;
  return {
    ...{ operation, name, namespace, oldObject, subResource: subresource, userInfo: user },
    resource: { group, version, resource: plural },
    // A name that is yet to be generated is absent, not empty.
    object: object?.metadata.name === '' ? mergePatch(object, { metadata: { name: null } }) : object,
    dryRun: query.has('dryRun') || valueAt(body, 'dryRun') !== undefined,
  };
}

/** Calls webhook handlers the way that the API server calls their endpoints. */
export class WebhookChain {
  private readonly webhooks: readonly DefinedWebhook[];

  constructor(
    webhooks: readonly Webhook[],
    private readonly store: Store,
    /** For the handlers' own requests. */
    private readonly connect: () => Connection,
  ) {
    this.webhooks = definedWebhooks(webhooks);
  }

  /** Starts the write again if its object changed while a webhook was thinking. */
  async run<Result>(call: Call, start: () => Steps<Result>): Promise<Result> {
    const { resource, name = '', namespace } = call.request;
    const version = (): string | undefined =>
      this.store.get(resource.kind, { name, namespace })?.metadata.resourceVersion;
    const [steps, startedAt] = [start(), version()];
    let step = steps.next(undefined);
    while (!step.done) {
      const mutated = this.webhooks.length > 0 ? await this.consult(call, step.value) : undefined;
      if (version() !== startedAt) return this.run(call, start);
      step = steps.next(mutated);
    }
    return step.value;
  }

  /** A mutator is called once more if a later one has changed the object. */
  private async consult(call: Call, checkpoint: Checkpoint): Promise<JsonRecord | undefined> {
    let { object } = checkpoint;
    const results = new Map<DefinedWebhook, KubeObject | undefined>();
    const webhooks = this.webhooks.filter(({ type }) => type === checkpoint.type);
    for (const webhook of [...webhooks, ...webhooks]) {
      if (results.has(webhook) && results.get(webhook) === object) continue;
      object = await this.ask(webhook, call, { ...checkpoint, object });
      results.set(webhook, object);
    }
    return object === checkpoint.object ? undefined : { ...object };
  }

  private async ask(
    webhook: DefinedWebhook,
    call: Call,
    checkpoint: Checkpoint,
  ): Promise<KubeObject | undefined> {
    const { object } = checkpoint;
    if (!this.selects(webhook, call.request, checkpoint)) return object;
    const verdict = await admit(webhook, reviewOf(call, checkpoint), this.connect());
    if (!verdict) return object;
    call.request.warnings.push(...(verdict.warnings ?? []));
    if (!verdict.allowed) {
      const { code = 400, message = '' } = verdict.status ?? {};
      throw new StatusError(
        Math.max(code, 400),
        '',
        `admission webhook "${webhook.name}" denied the request: ${message}`,
      );
    }
    if (!verdict.patch) return object;
    const patched = jsonPatch({ ...object }, tryParseJson(Buffer.from(verdict.patch, 'base64').toString()));
    if (isKubeObject(patched)) return patched;
    throw new StatusError(
      500,
      'InternalError',
      `admission webhook "${webhook.name}" removed the object's name`,
    );
  }

  /** The object selector may match the old object or the new. A cluster-scoped object passes any namespace selector. */
  private selects(
    webhook: DefinedWebhook,
    { namespace }: ResourceRequest,
    { object, oldObject }: Checkpoint,
  ): boolean {
    const objects = [object, oldObject].filter((candidate) => candidate !== undefined);
    const home = namespace
      ? this.store.get(Namespace, { name: namespace })
      : objects.find((candidate) => Namespace.is(candidate));
    return (
      objects.some(({ metadata }) => satisfiesLabels(webhook.objectSelector, metadata.labels)) &&
      (!home || satisfiesLabels(webhook.namespaceSelector, home.metadata.labels))
    );
  }
}
