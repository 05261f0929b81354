import { DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { type Controller, defineController, findCondition, withCondition } from '@evenkeel/runtime';
import type { Setup } from '../setup/options';

const CONDITION = 'WebhookSettingsIgnored';

/** Tells the author of any other configuration that its `webhook` section does nothing. */
export function misplacedSettingsController({ namespace }: Setup): Controller {
  const message = `config.webhook has no effect here; set it in ${GLOBAL_CONFIG_NAME} in namespace ${namespace}`;
  return defineController({
    name: 'webhook-config-scope',
    for: DevWorkspaceOperatorConfig,
    async reconcile(object, { events, clock, saveStatus }) {
      const { metadata, config } = object;
      const isGlobal = metadata.namespace === namespace && metadata.name === GLOBAL_CONFIG_NAME;
      const isMisplaced = !isGlobal && config?.webhook !== undefined;
      // The condition remembers that the Event was sent, so that a restart does not repeat it.
      if (isMisplaced === (findCondition(object, CONDITION) !== undefined)) return;

      const ignored = { type: CONDITION, status: 'True', reason: 'NotGlobal', message } as const;
      await saveStatus({
        conditions: isMisplaced
          ? withCondition([], ignored, clock.now())
          : [{ type: CONDITION, status: null }],
      });
      if (isMisplaced) events.warning(object, CONDITION, message);
    },
  });
}
