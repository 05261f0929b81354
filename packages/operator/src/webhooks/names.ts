import type { ObjectName } from '@evenkeel/runtime';

/** The objects through which the API server reaches and trusts one operator's webhooks. */
export interface WebhookNames {
  readonly service: Required<ObjectName>;
  /** The certificate that is served, and the next one while it is staged. */
  readonly secret: Required<ObjectName>;
  /** A certificate that something else renews, such as cert-manager. It is preferred if it exists. */
  readonly providedSecret: Required<ObjectName>;
  /** Of both configurations. It has the namespace, so that two installations do not share them. */
  readonly configuration: string;
  /** The operator, as admission requests name it. */
  readonly username: string;
  /** The API server dials the first. */
  readonly hosts: readonly [string, ...string[]];
}

export function webhookNames(operator: string, namespace: string): WebhookNames {
  const name = `${operator}-webhooks`;
  return {
    service: { namespace, name },
    secret: { namespace, name: `${name}-tls` },
    providedSecret: { namespace, name: `${name}-cert` },
    configuration: `${operator}.${namespace}`,
    username: `system:serviceaccount:${namespace}:${operator}`,
    hosts: [`${name}.${namespace}.svc`, `${name}.${namespace}.svc.cluster.local`],
  };
}
