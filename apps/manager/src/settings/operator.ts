import { DEFAULT_MANAGER_ACCOUNT, DEFAULT_NAMESPACE } from '@evenkeel/devworkspace-api/internal';
import { defineOperator, type OperatorContext } from '@evenkeel/operator';
import { checkName, defined, type DefinedOperator } from '@evenkeel/operator/internal';
import { chooseControllers, crdsOf, DEFAULT_CONTROLLER_NAMES } from '../controllers/catalog';
import type { CatalogEntry, Wiring } from '../controllers/entry';
import { DEVWORKSPACE_LEASE, POD_HEALTH_ADDRESS, POD_METRICS_ADDRESS } from '../controllers/pod-defaults';
import { type Options, optionsSchema } from '../options/options';
import { VERSION } from '../version';

export interface FullWiring extends Wiring {
  readonly controllers: readonly CatalogEntry[];
}

export function wiringOf(config: Options, { namespace, env }: Omit<OperatorContext, 'isDev'>): FullWiring {
  const { controllers: names = [], managerAccount = '' } = config;
  if (config.installerTemplates !== undefined && !names.includes('installer'))
    throw new Error('--installer-templates needs installer in --controllers');
  const controllers = chooseControllers(names);
  return { controllers, namespace, managerAccount: checkName(managerAccount, 'ServiceAccount'), config, env };
}

function leaseOf(chosen: readonly string[]): string {
  const names = chooseControllers(chosen).map(({ name }) => name);
  const replacesOperator = names.includes('workspace') || names.includes('webhook-config');
  return replacesOperator ? DEVWORKSPACE_LEASE : `evenkeel-${names.join('-')}`;
}

export const operator: DefinedOperator<typeof optionsSchema> = defined<typeof optionsSchema>(
  defineOperator({
    name: 'evenkeel',
    version: VERSION,
    description: 'Kubernetes controllers in TypeScript',
    options: optionsSchema,
    controllers(options, context) {
      const wiring = wiringOf(options, context);
      return wiring.controllers.map((entry) => entry.create(wiring));
    },
    // The webhook-config controller deploys a server of its own for them.
    webhooks: [],
    crds: ({ controllers = [] }) => crdsOf(chooseControllers(controllers)),
    // It can stand in the DevWorkspace Operator's Deployment, so it has that one's defaults and variables.
    defaults: ({ controllers = DEFAULT_CONTROLLER_NAMES }, { env, podNamespace }) => ({
      controllers,
      // Despite its name, WATCH_NAMESPACE never limits what is watched.
      namespace: podNamespace ?? (env.WATCH_NAMESPACE || DEFAULT_NAMESPACE),
      managerAccount: env.CONTROLLER_SERVICE_ACCOUNT_NAME || DEFAULT_MANAGER_ACCOUNT,
      leaderElect: false,
      leaderElectionId: leaseOf(controllers),
      healthProbeBindAddress: podNamespace ? POD_HEALTH_ADDRESS : '0',
      metricsBindAddress: podNamespace ? POD_METRICS_ADDRESS : '0',
      ...(env.DEVELOPMENT_MODE === 'true' && { logLevel: 'debug', logFormat: 'text' }),
    }),
  }),
);
