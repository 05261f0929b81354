import {
  type Controller,
  defineController,
  defineView,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
  type View,
  type Webhook,
} from '@evenkeel/runtime';

/**
 * A release's webhooks are registered before its pods run, and for as long as its rollout stalls. The old pods
 * admit what only those would judge, as they did before. They do not if one of their own has left the
 * registration, since its rule may now go by the new name.
 */
export class LaterRelease {
  readonly controller: Controller;
  private paths: readonly unknown[] = [];

  constructor(subject: View, name: string, own: readonly Webhook[]) {
    const mutating = defineView(MutatingWebhookConfiguration, { name });
    const validating = defineView(ValidatingWebhookConfiguration, { name });
    this.controller = defineController({
      name: 'webhook-paths',
      for: subject,
      writesStatus: false,
      reads: [mutating, validating],
      reconcile: (_subject, { cache }) => {
        const registered = [
          ...(cache.get(mutating, { name })?.webhooks ?? []),
          ...(cache.get(validating, { name })?.webhooks ?? []),
        ];
        const onlyAdds = own.every((ours) => registered.some((entry) => entry.name === ours.name));
        this.paths = onlyAdds ? registered.map(({ clientConfig }) => clientConfig.service?.path) : [];
      },
    });
  }

  readonly admitsUnknown = (path: string): boolean => this.paths.includes(path);
}
