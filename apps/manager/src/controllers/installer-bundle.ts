import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { bundleOf, type PlatformBundles } from '@evenkeel/installer-controller';
import { userRoles } from '@evenkeel/operator/internal';
import { type Manifest, manifestsFor } from '@evenkeel/runtime';
import { DEFAULT_IMAGE, projectCloneImageOf } from './images';
import { DEVWORKSPACE_LEASE, POD_HEALTH_ADDRESS, POD_METRICS_ADDRESS } from './pod-defaults';
import { USER_RESOURCES } from './user-roles';
import type { Wiring } from './entry';
import { webhookConfig } from './webhook-config';
import { workspace } from './workspace';

/** Upstream's name for its Deployment, so that the two can never run side by side. */
const NAME = 'devworkspace-controller-manager';

/** The variables that name the images which a manager starts. */
function helperImages({ config, env }: Wiring, image: string): Record<string, string> {
  const { projectClone: given, cleanupJob } = config.workspace?.images ?? {};
  const projectClone = given ?? (env.RELATED_IMAGE_project_clone || projectCloneImageOf(image));
  return {
    RELATED_IMAGE_devworkspace_webhook_server: config.webhookConfig?.image ?? image,
    RELATED_IMAGE_project_clone: projectClone,
    RELATED_IMAGE_pvc_cleanup_job: cleanupJob ?? projectClone,
  };
}

/** A manager of its own for `workspace` and `webhook-config`, with the RBAC that they declare. */
function separateManager(
  { namespace, config }: Wiring,
  image: string,
  helpers: Record<string, string>,
): Manifest[] {
  const { imagePullSecrets } = config.webhookConfig ?? {};
  const entries = [workspace, webhookConfig];
  const wiring = { namespace, managerAccount: NAME, config: {}, env: {} };
  const { secureEndpoints } = config.workspace ?? {};
  const handedOn = JSON.stringify({
    webhookConfig: imagePullSecrets && { imagePullSecrets },
    workspace: secureEndpoints && { secureEndpoints },
    trustWorkspaceAuthors: config.trustWorkspaceAuthors,
    publishSecureEndpoints: config.publishSecureEndpoints,
  });
  const objects = manifestsFor(
    entries.map((entry) => entry.create(wiring)),
    {
      ...{ name: NAME, namespace, image, imagePullSecrets, crds: devWorkspaceCrds() },
      env: {
        ...helpers,
        ...(handedOn !== '{}' && { EVENKEEL_CONFIG: handedOn }),
      },
      args: [
        'run',
        `--controllers=${entries.map(({ name }) => name).join(',')}`,
        `--manager-account=${NAME}`,
        '--leader-elect',
      ],
      leaderElection: { name: DEVWORKSPACE_LEASE, namespace },
      health: { address: POD_HEALTH_ADDRESS },
      metrics: { address: POD_METRICS_ADDRESS, authorize: true },
    },
  );
  return [...objects, ...userRoles(`${NAME}:${namespace}`, USER_RESOURCES)];
}

/** evenkeel's own bundle. If this process serves workspaces, it lacks nothing but their CRDs. */
export function defaultBundle(
  wiring: Wiring,
  servesWorkspaces: boolean,
  image: string = DEFAULT_IMAGE,
): PlatformBundles {
  const helpers = servesWorkspaces ? {} : helperImages(wiring, image);
  const bundle = bundleOf(servesWorkspaces ? devWorkspaceCrds() : separateManager(wiring, image, helpers));
  return {
    kubernetes: bundle,
    openshift: bundle,
    keepNamespaces: true,
    imageVariables: Object.keys(helpers),
  };
}
