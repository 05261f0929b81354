import { certificateController } from '@evenkeel/operator/internal';
import type { Controllers } from '@evenkeel/runtime';
import { certificateOf } from './certificate/certificate';
import { registrationController } from './registration/registration-controller';
import { misplacedSettingsController } from './server/misplaced-settings';
import { serverController } from './server/server-controller';
import { setUp, type WebhookConfigOptions } from './setup/options';

/**
 * Keeps the admission server for workspaces running, certified and registered. Each of those is a
 * controller of its own, so that a bad setting holds up neither a renewal nor a new namespace.
 */
export function webhookConfigController(options: WebhookConfigOptions = {}): Controllers {
  const setup = setUp(options);
  return [
    serverController(setup),
    certificateController(certificateOf(setup)),
    registrationController(setup),
    misplacedSettingsController(setup),
  ];
}
