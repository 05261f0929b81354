import { DeclaredAccess, grantOf, type KindAccess, type SubresourceAccess } from '../access/declared-access';
import type { Kind } from '../kind/kind';
import type { KubeObject, Manifest } from '../object/object';
import { type LabelRequirement, type LabelSelector, parseLabelSelector } from '../selector/labels';
import { type Duration, parseDuration } from '../value/duration';
import type { Returns } from '../value/returns';
import type { AdmissionContext, AdmissionRequest, Operation } from './request';

/** Throw it from a handler to refuse the request. The user sees the message. */
export class DeniedError extends Error {
  override readonly name = 'DeniedError';

  constructor(
    message: string,
    readonly code = 403,
  ) {
    super(message);
  }
}

interface WebhookDefinition<T extends KubeObject, Op extends Operation> {
  /** A domain with at least three parts: `validate.website.example.dev`. */
  readonly name: string;
  readonly for: Kind<T> | readonly Kind<T>[];
  /** Default: `CREATE` and `UPDATE`. */
  readonly operations?: readonly Op[];
  /** In place of the resource itself, such as `exec`. `''` is the resource itself, and `'*'` is it and every subresource. */
  readonly subresources?: readonly string[];
  readonly objectSelector?: LabelSelector;
  readonly namespaceSelector?: LabelSelector;
  /** What the API server does when it gets no answer. Default: `Fail`. */
  readonly failurePolicy?: 'Fail' | 'Ignore';
  /** From 1 to 30 s. Default: 10 s. */
  readonly timeout?: Duration;
  /** Default: `/NAME`. Webhooks may share one if no request matches two of them. */
  readonly path?: string;
  /** What its client may do. */
  readonly access?: readonly (KindAccess | SubresourceAccess)[];
}

/** Which requests a validating webhook sees, and how it judges them. */
export interface ValidatorDefinition<T extends KubeObject, Op extends Operation> extends WebhookDefinition<
  T,
  Op
> {
  /** Returns to allow. Any error refuses; only a DeniedError's message reaches the user. */
  readonly validate: (
    request: AdmissionRequest<NoInfer<T>, NoInfer<Op>>,
    context: AdmissionContext,
  ) => Returns<undefined>;
}

/** Which requests a mutating webhook sees, and how it changes them. */
export interface MutatorDefinition<
  T extends KubeObject,
  Op extends 'CREATE' | 'UPDATE',
> extends WebhookDefinition<T, Op> {
  /**
   * Returns a changed copy, or nothing to leave the object as it is. It may be called again on its own result.
   * It runs before validation: if it throws on an invalid object, the user is told what is wrong with the object.
   */
  readonly mutate: (
    request: AdmissionRequest<NoInfer<T>, NoInfer<Op>>,
    context: AdmissionContext,
  ) => Returns<Manifest<NoInfer<T>>>;
}

/** Give it to `createManager`, and to `webhookConfigurationsFor`. */
export interface Webhook {
  readonly name: string;
}

/** The core subresources that are reached only by `CONNECT`. */
const CONNECTED = ['exec', 'attach', 'portforward', 'proxy'];

type AnyRequest = AdmissionRequest<KubeObject, Operation>;

/** A definition that has been checked, with its object type erased. */
export class DefinedWebhook implements Webhook {
  readonly name: string;
  readonly path: string;
  readonly kinds: readonly Kind[];
  readonly operations: readonly Operation[];
  /** The empty string stands for the resource itself. */
  readonly subresources: readonly string[];
  readonly objectSelector: readonly LabelRequirement[];
  readonly namespaceSelector: readonly LabelRequirement[];
  readonly failurePolicy: 'Fail' | 'Ignore';
  readonly timeoutMs: number;
  readonly access: DeclaredAccess;

  constructor(
    readonly type: 'mutating' | 'validating',
    definition: WebhookDefinition<KubeObject, Operation>,
    readonly handle: (request: AnyRequest, context: AdmissionContext) => unknown,
  ) {
    const { name, path = `/${name}`, access = [] } = definition;
    if (!/^[a-z0-9-]+(\.[a-z0-9-]+){2,}$/.test(name)) {
      throw new TypeError(
        `A webhook's name is a domain with at least three parts, not ${JSON.stringify(name)}`,
      );
    }
    this.timeoutMs = parseDuration(definition.timeout ?? '10s');
    if (this.timeoutMs < 1000 || this.timeoutMs > 30_000)
      throw new RangeError(`The timeout of webhook "${name}" must be from 1s to 30s`);
    this.name = name;
    this.path = path;
    this.kinds = [definition.for].flat();
    this.operations = definition.operations ?? ['CREATE', 'UPDATE'];
    const { subresources = [''] } = definition;
    // The server refuses a rule that names a subresource beside the wildcard.
    this.subresources = subresources.includes('*') ? ['*'] : subresources;
    const stream = subresources.find((subresource) => CONNECTED.includes(subresource));
    if (stream && this.kinds.every(({ group }) => group === '') && !this.operations.includes('CONNECT'))
      throw new TypeError(
        `Webhook "${name}" would never see ${stream}: add 'CONNECT' to a validator's operations`,
      );
    this.objectSelector = parseLabelSelector(definition.objectSelector);
    this.namespaceSelector = parseLabelSelector(definition.namespaceSelector);
    this.failurePolicy = definition.failurePolicy ?? 'Fail';
    this.access = new DeclaredAccess({ role: 'webhook', name }, access.map(grantOf));
  }
}

/** Only requests that match the definition get this far, and that is what gives them their type. */
function erased<T extends KubeObject, Op extends Operation>(
  { for: kinds }: WebhookDefinition<T, Op>,
  handler: (request: AdmissionRequest<T, Op>, context: AdmissionContext) => unknown,
): DefinedWebhook['handle'] {
  const isOurs = (request: { readonly kind: Kind }): request is AdmissionRequest<T, Op> =>
    [kinds].flat().some((kind) => kind === request.kind);
  return (request: { readonly kind: Kind }, context) =>
    isOurs(request) ? handler(request, context) : undefined;
}

/** A webhook that allows or refuses. */
export function defineValidator<T extends KubeObject, const Op extends Operation = 'CREATE' | 'UPDATE'>(
  definition: ValidatorDefinition<T, Op>,
): Webhook {
  return new DefinedWebhook('validating', definition, erased(definition, definition.validate));
}

/** A webhook that may change the object. The patch is computed, and touches only what the handler changed. */
export function defineMutator<
  T extends KubeObject,
  const Op extends 'CREATE' | 'UPDATE' = 'CREATE' | 'UPDATE',
>(definition: MutatorDefinition<T, Op>): Webhook {
  return new DefinedWebhook('mutating', definition, erased(definition, definition.mutate));
}

export function definedWebhooks(webhooks: readonly Webhook[]): DefinedWebhook[] {
  return webhooks.map((webhook) => {
    if (webhook instanceof DefinedWebhook) return webhook;
    throw new TypeError(`"${webhook.name}" is not a webhook; make one with defineValidator or defineMutator`);
  });
}
