import { REGISTRATION } from '@evenkeel/devworkspace-api/internal';
import { bundlesIn, isTrusted, type Registration, trusting } from '@evenkeel/operator/internal';
import {
  type Client,
  type Kind,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';

/** Adds a CA to each registered webhook that lacks it. */
export async function alsoTrust(ca: string, client: Client): Promise<void> {
  const kinds: Kind<Registration>[] = [ValidatingWebhookConfiguration, MutatingWebhookConfiguration];
  for (const kind of kinds) {
    await client.modify(kind, REGISTRATION, (live) => {
      if (!live || isTrusted(ca, [live])) return undefined;
      return trusting([...new Set([...bundlesIn([live]).flat(), ca])].join(''), live);
    });
  }
}
