import { DevWorkspaceOperatorConfig, effectiveConfig } from '@evenkeel/devworkspace-api';
import { describeConfig, GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  ClusterRole,
  ClusterRoleBinding,
  type Controller,
  defineController,
  Deployment,
  Event,
  InvalidError,
  type ReconcileContext,
} from '@evenkeel/runtime';
import { Noticeboard } from '@evenkeel/runtime/internal';
import { SERVER_NAME } from '../setup/names';
import type { Setup } from '../setup/options';
import {
  deploymentFor,
  OPENSHIFT_UID_RANGE,
  type Placement,
  serverRules,
  supportingObjects,
} from './objects';
import { conditionOf, isProblem, type Outcome, report } from './report';

/** More can only be a typing error, and would crowd the workspaces out. */
const MAX_REPLICAS = 100;

/** The API server judges the settings. While it rejects them, the Deployment is still repaired, with the last good ones. */
async function applyDeployment(
  setup: Setup,
  wanted: Placement,
  isOpenShift: boolean,
  { client, cache }: Pick<ReconcileContext, 'client' | 'cache'>,
): Promise<Outcome> {
  async function apply(placement: Placement): Promise<Deployment> {
    const applied = await client.apply(deploymentFor(setup, placement, isOpenShift), { takeOver: true });
    // An apply leaves alone what others added, but placement comes from the configuration only.
    const isSet = (value: object = {}): boolean => Object.keys(value).length > 0;
    const removals = (['nodeSelector', 'tolerations'] as const)
      .filter((field) => isSet(applied.spec?.template.spec?.[field]) && !isSet(placement[field]))
      .map((field) => ({ op: 'remove', path: `/spec/template/spec/${field}` }) as const);
    return removals.length > 0 ? client.patch(Deployment, applied, removals) : applied;
  }
  let rejection = `webhook.replicas must be from 1 to ${MAX_REPLICAS}`;
  try {
    const { replicas = 1 } = wanted;
    if (replicas >= 1 && replicas <= MAX_REPLICAS) return { deployment: await apply(wanted) };
  } catch (error) {
    if (!(error instanceof InvalidError)) throw error;
    rejection = error.message;
  }
  const live = cache.get(setup.views.deployment, { namespace: setup.namespace, name: SERVER_NAME })?.spec;
  const { nodeSelector, tolerations } = live?.template.spec ?? {};
  const replicas = live?.replicas === 0 ? undefined : live?.replicas;
  return { rejection, deployment: await apply({ replicas, nodeSelector, tolerations }) };
}

/** It reconciles the operator's namespace, the one object that exists whether or not there is a configuration. */
export function serverController(setup: Setup): Controller {
  const { namespace, views } = setup;
  const namespaces = [namespace];
  const [configLog, serverLog] = [new Noticeboard(), new Noticeboard()];
  return defineController({
    name: 'webhook-config',
    for: views.namespace,
    writesStatus: false,
    writes: [views.deployment, ...views.supporting],
    reads: [views.role, views.binding, views.config, views.serverPods],
    access: [
      // By name, where `writes` would grant every one in the cluster. An apply names what it creates.
      { kind: ClusterRole, verbs: ['create', 'patch'], names: [SERVER_NAME] },
      { kind: ClusterRoleBinding, verbs: ['create', 'patch'], names: [SERVER_NAME] },
      { kind: DevWorkspaceOperatorConfig, verbs: ['patch'], subresource: 'status', namespaces },
      { kind: Event, verbs: ['create', 'patch'], namespaces },
    ],
    rules: serverRules(setup).map((rule) => ({ ...rule, clusterWide: true })),
    forget: (home) => [configLog, serverLog].forEach((board) => board.forget(home)),
    async reconcile(home, context) {
      const { cache, client, log } = context;
      const isOpenShift = home.metadata.annotations?.[OPENSHIFT_UID_RANGE] !== undefined;
      const global = cache.get(views.config, { namespace, name: GLOBAL_CONFIG_NAME });
      const platform = isOpenShift ? 'openshift' : 'kubernetes';
      const settings = describeConfig(effectiveConfig({ platform, global: global?.config }));
      if (configLog.isNews(home, settings)) log.info(settings);

      for (const object of supportingObjects(setup)) await client.apply(object, { takeOver: true });
      const outcome = await applyDeployment(setup, global?.config?.webhook ?? {}, isOpenShift, context);

      const condition = conditionOf(outcome, cache.list(views.serverPods));
      if (serverLog.isNews(home, condition.message))
        log[isProblem(condition) ? 'warn' : 'info'](condition.message);
      if (global) await report(global, condition, context);
    },
  });
}
